package text

import (
	_ "embed"
	"strings"
	"unsafe"

	"github.com/perceptron/perceptron/internal/memory"
)

var (
	//go:embed vocabulary.go
	vocabularySource string
	//go:embed words.go
	wordsSource string
	//go:embed unicode.go
	unicodeSource string
	//go:embed unicode.txt
	unicodeText string
)

// Source returns the declarations that predicting needs, for generated code. Their names are unexported there.
// They may import only the standard library, so they take large slices by two calls that become make.
func Source() string {
	all := ""
	for _, source := range []string{vocabularySource, wordsSource, unicodeSource} {
		_, declarations, _ := strings.Cut(strings.ReplaceAll(source, "\r", ""), "\n)\n")
		all += declarations
	}
	return strings.NewReplacer(
		"Vocabulary", "vocabulary", "Splitter", "splitter", "Log", "logarithm", "Compose", "compose",
		"claimValues(", "make([]float64, 0, ", "claimSlots(2 << ", "make([]slot, 2<<",
	).Replace(all) + "\nconst unicodeText = `" + strings.ReplaceAll(unicodeText, "\r", "") + "`\n"
}

func claimValues(room int) []float64 { return memory.Floats(room)[:0] }

func claimSlots(n int) []slot {
	words := memory.Sums[uint64](n * int(unsafe.Sizeof(slot{})) / 8)
	return unsafe.Slice((*slot)(unsafe.Pointer(&words[0])), n)
}

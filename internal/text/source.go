package text

import (
	_ "embed"
	"strings"

	"github.com/perceptron/perceptron/internal/memory"
)

//go:embed vocabulary.go
var source string

// Source returns the declarations of vocabulary.go, for generated code. Their names are unexported there.
// That file may import only the standard library, so it takes large slices by two calls that become make.
func Source() string {
	_, declarations, _ := strings.Cut(strings.ReplaceAll(source, "\r", ""), "\n)\n")
	return strings.NewReplacer(
		"Vocabulary", "vocabulary", "Splitter", "splitter", "Log", "logarithm",
		"claimValues(", "make([]float64, 0, ", "claimSlots(2 << ", "make([]slot, 2<<",
	).Replace(declarations)
}

func claimValues(room int) []float64 { return memory.Floats(room)[:0] }

func claimSlots(n int) (slots []slot) {
	const slotSize = 16
	memory.Claim(slotSize*int64(n), func() { slots = make([]slot, n) })
	return slots
}

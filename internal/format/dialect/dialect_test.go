package dialect

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The quick answer for the end of a block must be that of the plain way.
func TestTheShortcutToWholeRowsChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	parts := []string{`"`, `"`, "\t", "\t", "\n", "a", " ", "# ", `\`}
	for range 20_000 {
		lines := ""
		for range r.IntN(14) {
			lines += parts[r.IntN(len(parts))]
		}
		d, tabs := Dialect{Delimiter: "\t", Quoting: Quoting(r.IntN(2))}, r.IntN(3)
		d.IsRow = func(line string) bool { return tabs > 0 && strings.Count(line, "\t") == tabs }
		if lines += "\n"; d.WholeRows(lines) != d.followQuotes(lines) {
			t.Fatalf("%+v cuts %q at %d, want %d", d, lines, d.WholeRows(lines), d.followQuotes(lines))
		}
	}
}

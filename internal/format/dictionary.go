package format

import (
	"strings"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A dictionary gives each distinct text a code.
type dictionary struct {
	levels  []string
	codes   map[string]int32
	crowded bool
}

// code returns the code of text, and the memory that adding it took. A capped dictionary stops at [table.MaxLevels].
func (d *dictionary) code(text string, capped bool) (code int32, size int) {
	const overhead = 64
	if code, known := d.codes[text]; known {
		return code, 0
	}
	if capped && len(d.levels) == table.MaxLevels {
		d.crowded = true
		return table.MaxLevels - 1, 0
	}
	if d.codes == nil {
		d.codes = map[string]int32{}
	}
	code, text = int32(len(d.levels)), strings.Clone(text)
	if composed := spelling.Composed(spelling.Unguarded(text)); composed != text {
		code, size = d.code(composed, capped)
	} else {
		d.levels = append(d.levels, text)
	}
	d.codes[text] = code
	return code, size + len(text) + overhead
}

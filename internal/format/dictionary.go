package format

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A dictionary gives each distinct text a code.
type dictionary struct {
	levels  []string
	codes   map[string]int32
	crowded bool

	// recent answers for short texts that recur, in a fifth of the time that the map takes.
	recent []recentText // as many as a power of two
	hits   int          // in the map; recent is made, or made larger, each time there are enough
}

type recentText struct {
	head, tail uint64
	length     int32 // plus one
	code       int32
}

// code returns the code of text, and the memory that adding it took. A capped dictionary stops at [table.MaxLevels].
func (d *dictionary) code(text string, capped bool) (code int32, size int) {
	if d.recent == nil || len(text) > 16 {
		return d.lookUp(text, capped)
	}
	// Two words, which may overlap, hold all of a text.
	var head, tail uint64
	switch n, data := len(text), unsafe.Slice(unsafe.StringData(text), len(text)); {
	case n >= 8:
		head, tail = binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[n-8:])
	case n >= 4:
		head, tail = uint64(binary.LittleEndian.Uint32(data)), uint64(binary.LittleEndian.Uint32(data[n-4:]))
	case n > 0:
		head = uint64(data[0]) | uint64(data[n/2])<<8 | uint64(data[n-1])<<16
	}
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(head^golden, tail^golden>>1)
	slot := &d.recent[int((high^low)*golden>>48)&(len(d.recent)-1)]
	if slot.head == head && slot.tail == tail && int(slot.length) == len(text)+1 {
		return slot.code, 0
	}
	code, size = d.lookUp(text, capped)
	*slot = recentText{head, tail, int32(len(text) + 1), code}
	return code, size
}

func (d *dictionary) lookUp(text string, capped bool) (code int32, size int) {
	const overhead = 64
	if code, known := d.codes[text]; known {
		if d.hits++; d.hits >= max(1000, 4*len(d.recent)) && len(d.recent) < 1<<14 {
			d.recent, d.hits = make([]recentText, max(256, 4*len(d.recent))), 0
		}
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
		code, size = d.lookUp(composed, capped)
	} else {
		d.levels = append(d.levels, text)
	}
	d.codes[text] = code
	return code, size + len(text) + overhead
}

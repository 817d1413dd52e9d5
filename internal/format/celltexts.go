package format

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"unsafe"
)

// cellTexts are the Text cells of a batch. A text that recurs in its column is seldom listed twice, so the threads
// that parse leave few for the one that adds their batches to look up.
type cellTexts struct {
	places []int32 // of each cell in listed, row by row
	listed []listedText

	// A hash table of places, from 1. It gives up after a few slots, so that no choice of texts can make it slow.
	slots *[1 << slotBits]uint16
}

const slotBits = 15

var textSeed = maphash.MakeSeed()

type listedText struct {
	first, last uint64 // with its length, all the bytes of a short text; or the hash of a long one
	column      int
	text        string
}

func (t *cellTexts) reset() {
	if t.slots == nil {
		t.slots = new([1 << slotBits]uint16)
	} else if len(t.listed) > 0 {
		clear(t.slots[:])
	}
	t.places, t.listed = t.places[:0], t.listed[:0]
}

// at returns the text of cell k.
func (t *cellTexts) at(k int) string { return t.listed[t.places[k]].text }

// add appends a cell of that column.
func (t *cellTexts) add(column int, text string) {
	const short, tried = 16, 4
	var first, last uint64
	data, n := unsafe.Slice(unsafe.StringData(text), len(text)), len(text)
	switch {
	case n > short:
		first = maphash.String(textSeed, text)
	case n >= 4: // The words overlap, so that the length of a text seldom costs a branch.
		inner := (7 - n) >> 31 & 4 // 4 from a length of 8
		first = uint64(binary.LittleEndian.Uint32(data))<<32 | uint64(binary.LittleEndian.Uint32(data[inner:]))
		last = uint64(binary.LittleEndian.Uint32(data[n-4:]))<<32 | uint64(binary.LittleEndian.Uint32(data[n-4-inner:]))
	case n > 0:
		first = uint64(data[0])<<16 | uint64(data[n/2])<<8 | uint64(data[n-1])
	}
	slot := ((first+uint64(column+n<<20))*0x9e3779b97f4a7c15 + last*0xc2b2ae3d27d4eb4f) >> (64 - slotBits)
	for k := 1; t.slots[slot] != 0; k++ {
		place := t.slots[slot] - 1
		l := &t.listed[place]
		alike := l.first == first && l.last == last && l.column == column && len(l.text) == n
		if alike && (n <= short || l.text == text) {
			t.places = append(t.places, int32(place))
			return
		}
		if k == tried {
			break
		}
		slot = (slot + 1) % (1 << slotBits)
	}
	t.places, t.listed = append(t.places, int32(len(t.listed))), append(t.listed, listedText{first, last, column, text})
	if len(t.listed) <= math.MaxUint16 {
		t.slots[slot] = uint16(len(t.listed))
	}
}

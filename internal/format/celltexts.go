package format

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// cellTexts are the Text cells of a batch. A text that recurs in its column is seldom listed twice, so the threads
// that parse leave few for the one that adds their batches to look up.
type cellTexts struct {
	places []int32 // of each cell in listed, row by row
	listed []string

	// A hash table that gives up after a few slots, so that no choice of texts can make it slow.
	slots []textSlot
}

type textSlot struct {
	first, last uint64 // bytes of the text; with its length, they are all of a short one
	column      int32
	length      int32
	place       int32 // from 1; 0 in an empty slot
}

// reset empties t for rows of so many Text columns.
func (t *cellTexts) reset(columns int) {
	const slotsEach, mostSlots = 1 << 9, 1 << 13
	if t.slots == nil {
		t.slots = make([]textSlot, min(slotsEach<<bits.Len(uint(columns)), mostSlots))
	} else if len(t.listed) > 0 {
		clear(t.slots)
	}
	t.places, t.listed = t.places[:0], t.listed[:0]
}

// at returns the text of cell k.
func (t *cellTexts) at(k int) string { return t.listed[t.places[k]] }

// add appends a cell of that column.
func (t *cellTexts) add(column int, text string) {
	const short, tried = 16, 4
	var first, last uint64
	data, n := unsafe.Slice(unsafe.StringData(text), len(text)), len(text)
	if n >= 4 { // The words overlap, so that the length of a text seldom costs a branch.
		inner := (7 - n) >> 63 & 4 // 4 from a length of 8
		first = uint64(binary.LittleEndian.Uint32(data))<<32 | uint64(binary.LittleEndian.Uint32(data[inner:]))
		last = uint64(binary.LittleEndian.Uint32(data[n-4:]))<<32 | uint64(binary.LittleEndian.Uint32(data[n-4-inner:]))
	} else if n > 0 {
		first = uint64(data[0])<<16 | uint64(data[n/2])<<8 | uint64(data[n-1])
	}
	high, low := bits.Mul64(first^0x9e3779b97f4a7c15, last^0xc2b2ae3d27d4eb4f+uint64(column))
	var slot *textSlot
	for k := range uint64(tried) {
		slot = &t.slots[(high^low+k)&uint64(len(t.slots)-1)]
		alike := slot.first == first && slot.last == last && slot.column == int32(column) && slot.length == int32(n)
		if slot.place == 0 {
			break
		}
		if alike && (n <= short || t.listed[slot.place-1] == text) {
			t.places = append(t.places, slot.place-1)
			return
		}
	}
	t.places, t.listed = append(t.places, int32(len(t.listed))), append(t.listed, text)
	*slot = textSlot{first, last, int32(column), int32(n), int32(len(t.listed))}
}

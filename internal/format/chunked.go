package format

import (
	"unsafe"

	"github.com/perceptron/perceptron/internal/memory"
)

// A chunkedSlice gathers a long slice without growing it, which would hold it twice.
type chunkedSlice[T memory.Plain] struct {
	parts [][]T
	size  int
}

// chunkStep is the most values in a part whose size is a guess.
const chunkStep = 1 << 20

// add appends values. If it needs room, it takes enough for all that it holds to grow by the factor growth.
func (p *chunkedSlice[T]) add(values []T, growth float64) {
	held := p.size
	p.size += len(values)
	if len(p.parts) > 0 {
		last := &p.parts[len(p.parts)-1]
		n := min(len(values), cap(*last)-len(*last))
		prepareAhead(*last, n)
		*last, values = append(*last, values[:n]...), values[n:]
	}
	if len(values) > 0 {
		room := max(len(values), min(held, chunkStep))
		if held == 0 {
			room = max(room, int(float64(room)*growth))
		}
		p.parts = append(p.parts, append(allocate[T](room)[:0], values...))
	}
}

// prepareAhead has another thread map a later stretch of part, each time that n more values reach a new one.
// Values are added by one thread at a time, and the others would wait while it took the page faults,
// which are slow where a virtual machine has lent its idle memory back to the host.
// The last fifth of a part may never be written, and is left alone.
func prepareAhead[T memory.Plain](part []T, n int) {
	const stretch, ahead = 1 << 18, 2
	if next := (len(part) + n) / stretch; next > len(part)/stretch && (next+ahead+1)*stretch <= cap(part)*4/5 {
		go memory.Populate(part[(next+ahead)*stretch : (next+ahead+1)*stretch])
	}
}

// copied returns how many bytes join will allocate.
func (p *chunkedSlice[T]) copied() int64 {
	if len(p.parts) < 2 {
		return 0
	}
	return int64(p.size) * int64(unsafe.Sizeof(p.parts[0][0]))
}

// join returns all the values, and empties p.
func (p *chunkedSlice[T]) join() []T {
	parts := p.parts
	p.parts = nil
	if len(parts) == 1 {
		return parts[0]
	}
	// Fresh memory is not resident until it is written, so handing each part
	// back to the system once it is copied keeps the peak near one copy.
	all := allocate[T](p.size)[:0]
	for i, part := range parts {
		all = append(all, part...)
		memory.Release(part)
		parts[i] = nil
	}
	return all
}

// allocate returns room for n values. For numbers it may be that of an earlier table.
func allocate[T memory.Plain](n int) []T {
	if reused, isNumbers := any(memory.Reused).(func(int) []T); isNumbers {
		return reused(n)
	}
	return memory.Make[T](n)
}

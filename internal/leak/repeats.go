// Package leak finds what makes a score look better than the model is: scored rows that repeat training rows,
// and columns that give the label away.
package leak

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A Set knows rows by a 64-bit hash of their inputs, as they were read. Labels do not count:
// a model answers alike for equal inputs, so only a row with new ones tests it.
type Set struct {
	slots   []uint64 // an open hash table, in which 0 is empty
	threads int
}

// NewSet returns an empty set for up to n rows, which hashes them on that many threads.
func NewSet(n, threads int) *Set { return &Set{memory.Make[uint64](n + n/2 + 1), threads} }

// Add adds the rows of t, whose inputs are those columns and any sparse ones.
func (s *Set) Add(t *table.Table, inputs []int) {
	s.eachHash(t, inputs, func(_ int, hash uint64) { *s.slot(hash) = hash })
}

// Has reports, for each row of t, whether it is in the set.
func (s *Set) Has(t *table.Table, inputs []int) []bool {
	has := make([]bool, t.Rows)
	s.eachHash(t, inputs, func(i int, hash uint64) { has[i] = *s.slot(hash) == hash })
	return has
}

// home returns the place from which a hash is sought.
func (s *Set) home(hash uint64) int {
	at, _ := bits.Mul64(hash, uint64(len(s.slots)))
	return int(at)
}

// slot returns where a hash is, or where it would go.
func (s *Set) slot(hash uint64) *uint64 {
	at := s.home(hash)
	for s.slots[at] != 0 && s.slots[at] != hash {
		if at++; at == len(s.slots) {
			at = 0
		}
	}
	return &s.slots[at]
}

var textSeed = maphash.MakeSeed()

// A textColumn is one input column of texts, on its way into the hashes.
type textColumn struct {
	codes  []int32
	hashes []uint64 // of each level
}

// eachHash visits the hash of each row, which is a sum over its cells and is never 0.
func (s *Set) eachHash(t *table.Table, inputs []int, visit func(row int, hash uint64)) {
	var texts []textColumn
	keys := make([]uint64, t.Numbers.Cols) // A column that is no input keeps 0, and so adds nothing.
	for k, j := range inputs {
		c := &t.Columns[j]
		if c.Kind != table.Text {
			keys[c.At] = keyOf(k)
			continue
		}
		hashes := make([]uint64, len(c.Levels))
		for level, text := range c.Levels {
			hashes[level] = mix(maphash.String(textSeed, text), keyOf(k))
		}
		texts = append(texts, textColumn{c.Codes, hashes})
	}
	const rowsAJob, jobs, ahead = 1 << 11, 16, 32
	room := make([]uint64, min(t.Rows, jobs*rowsAJob))
	for first := 0; first < t.Rows; first += len(room) {
		hashes := room[:min(len(room), t.Rows-first)]
		_ = kernel.Parallel(s.threads, (len(hashes)+rowsAJob-1)/rowsAJob, func(job int) error {
			from := job * rowsAJob
			hashRows(hashes[from:min(from+rowsAJob, len(hashes))], t, first+from, keys, texts)
			return nil
		})
		for i, hash := range hashes {
			kernel.Prefetch(s.slots[s.home(hashes[min(i+ahead, len(hashes)-1)]):][:1])
			visit(first+i, hash)
		}
	}
}

// hashRows writes the hashes of the rows of t from first on. Keys are those of its numbers.
func hashRows(sums []uint64, t *table.Table, first int, keys []uint64, texts []textColumn) {
	for i := range sums {
		sums[i] = sumOfNumbers(t.Numbers.Values[(first+i)*len(keys):], keys)
		if t.Sparse != nil {
			sums[i] += Hash(t.Sparse, first+i)
		}
	}
	for _, c := range texts {
		for i, code := range c.codes[first:][:len(sums)] {
			sums[i] += c.hashes[code]
		}
	}
	for i, sum := range sums {
		sums[i] = rows.Scramble(sum) | 1
	}
}

func sumOfNumbers(row []float64, keys []uint64) (sum uint64) {
	for j, value := range row[:len(keys)] {
		sum += mix(math.Float64bits(value+0), keys[j]) // -0 + 0 is 0.
	}
	return sum
}

// Hash returns that of row i, which is the same whether or not its zeros are stored.
func Hash(x *matrix.Matrix, i int) (sum uint64) {
	values, index := x.Row(i)
	for j, value := range values {
		if index != nil {
			j = int(index[j])
		}
		if value != 0 {
			sum += mix(math.Float64bits(value), keyOf(j))
		}
	}
	return sum
}

const golden = 0x9E3779B97F4A7C15

func keyOf(column int) uint64 { return rows.Scramble(uint64(column)+golden) | 1 }

// mix folds the product of a value and a key, as wyhash does.
func mix(value, key uint64) uint64 {
	high, low := bits.Mul64(value^golden, key)
	return high ^ low
}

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
	"github.com/perceptron/perceptron/table"
)

// A Set knows rows by a 64-bit hash of their inputs, as they were read. Labels do not count:
// a model answers alike for equal inputs, so only a row with new ones tests it.
type Set struct {
	slots []uint64 // an open hash table, in which 0 is empty
}

// NewSet returns an empty set for up to n rows.
func NewSet(n int) *Set { return &Set{memory.Make[uint64](n + n/2 + 1)} }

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

// A column is one input column, on its way into the hashes.
type column struct {
	key    uint64
	at     int      // of numbers
	codes  []int32  // of texts
	hashes []uint64 // of each level
}

// eachHash visits the hash of each row, which is a sum over its cells and is never 0.
func (s *Set) eachHash(t *table.Table, inputs []int, visit func(row int, hash uint64)) {
	var numbers, texts []column
	for k, j := range inputs {
		c := column{key: keyOf(k), at: t.Columns[j].At, codes: t.Columns[j].Codes}
		for _, level := range t.Columns[j].Levels {
			c.hashes = append(c.hashes, mix(maphash.String(textSeed, level), c.key))
		}
		if t.Columns[j].Kind == table.Text {
			texts = append(texts, c)
		} else {
			numbers = append(numbers, c)
		}
	}
	// The table is looked into a batch at a time, so that its misses of the cache overlap.
	var batch [256]uint64
	for first := 0; first < t.Rows; first += len(batch) {
		sums := batch[:min(len(batch), t.Rows-first)]
		for i := range sums {
			sums[i] = sumOfNumbers(t, first+i, numbers)
		}
		for _, c := range texts {
			for i, code := range c.codes[first:][:len(sums)] {
				sums[i] += c.hashes[code]
			}
		}
		for i, sum := range sums {
			sums[i] = rows.Scramble(sum) | 1
			kernel.Prefetch(s.slots[s.home(sums[i]):][:1])
		}
		for i, hash := range sums {
			visit(first+i, hash)
		}
	}
}

func sumOfNumbers(t *table.Table, i int, numbers []column) (sum uint64) {
	if numbers != nil {
		row, _ := t.Numbers.Row(i)
		for k := range numbers {
			sum += mix(math.Float64bits(row[numbers[k].at]+0), numbers[k].key) // -0 + 0 is 0.
		}
	}
	if t.Sparse != nil {
		values, index := t.Sparse.Row(i)
		for k, value := range values {
			if value != 0 {
				sum += mix(math.Float64bits(value), keyOf(int(index[k])))
			}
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

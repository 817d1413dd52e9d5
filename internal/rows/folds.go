package rows

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
)

// Stratify returns the rows grouped by class, and shuffled within each class.
func Stratify(class []int32, rng *rand.Rand) []int32 {
	mixed, next := memory.Indices(len(class)), make([]int, slices.Max(class)+2)
	for i, c := range class {
		mixed[i] = int32(i)
		next[c+1]++
	}
	rng.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
	for c := 1; c < len(next); c++ {
		next[c] += next[c-1]
	}
	rows := memory.Indices(len(class))
	for _, i := range mixed {
		rows[next[class[i]]] = i
		next[class[i]]++
	}
	return rows
}

// Fold returns the rows of fold k of n, rising. Stratified rows are dealt to the folds in turn.
func Fold(stratified []int32, k, n int) []int32 {
	held := make([]int32, 0, len(stratified)/n+1)
	for ; k < len(stratified); k += n {
		held = append(held, stratified[k])
	}
	return rising(held)
}

// HoldOut returns that share of the stratified rows, rising. It never takes the first of a class.
func HoldOut(stratified, class []int32, share float64) (held []int32) {
	for k := 1; k < len(stratified); k++ {
		if class[stratified[k]] == class[stratified[k-1]] && float64(len(held)) < math.Round(share*float64(k+1)) {
			held = append(held, stratified[k])
		}
	}
	return rising(held)
}

// rising sorts distinct rows in linear time.
func rising(rows []int32) []int32 {
	if len(rows) == 0 {
		return nil
	}
	marked := make([]bool, slices.Max(rows)+1)
	for _, i := range rows {
		marked[i] = true
	}
	rows = rows[:0]
	for i, is := range marked {
		if is {
			rows = append(rows, int32(i))
		}
	}
	return rows
}

// All returns the rows below n.
func All(n int) []int32 { return Others[int](nil, n) }

// Others returns the rows below n that are not among some rising ones.
func Others[I int | int32](rows []I, n int) []int32 {
	others := memory.Indices(n - len(rows))[:0]
	for i := range n {
		if len(rows) > 0 && int(rows[0]) == i {
			rows = rows[1:]
		} else {
			others = append(others, int32(i))
		}
	}
	return others
}

// Deal returns the part, of so many, that gets a row whose class is not known. Each run of as many rows as there
// are parts gives one to each, so sorted data is shared out evenly. Each run starts at a part of its own,
// so classes that take turns are too.
func Deal(row, parts int) int {
	return int((uint64(row) + Scramble(uint64(row/parts))>>1) % uint64(parts))
}

// Scramble is the output function of SplitMix64.
func Scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Without returns the weights of n rows, which are 1 if weights is nil, with 0 for some rows. A run passes over those.
func Without(weights []float64, n int, rows []int32) []float64 {
	rest := memory.Floats(n)
	for i := copy(rest, weights); i < n; i++ {
		rest[i] = 1
	}
	for _, i := range rows {
		rest[i] = 0
	}
	return rest
}

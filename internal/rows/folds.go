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

// Folds deals stratified rows in turn to n folds, or to as many as there are rows. The rows of each rise.
func Folds(stratified []int32, n int) [][]int32 {
	foldOf := memory.Indices(int(slices.Max(stratified)) + 1) // plus 1
	for k, i := range stratified {
		foldOf[i] = int32(k%n + 1)
	}
	folds := make([][]int32, min(n, len(stratified)))
	for k := range folds {
		folds[k] = make([]int32, 0, len(stratified)/n+1)
	}
	for i, fold := range foldOf {
		if fold > 0 {
			folds[fold-1] = append(folds[fold-1], int32(i))
		}
	}
	return folds
}

// GroupFolds cuts the groups, in order, into n folds of about as many rows, or into as many as there are groups.
// Each row has its group's place. The rows of each fold rise.
func GroupFolds(groups []int32, n int) [][]int32 {
	sizes, count := groupSizes(groups)
	folds, foldOf := make([][]int32, min(n, count)), make([]int, len(sizes))
	fold, inFold, rest := 0, 0, len(groups) // Rest counts the rows of this fold and the later ones.
	for group, size := range sizes {
		if size == 0 {
			continue
		}
		open := len(folds) - fold
		overfills, neededLater := (2*inFold+size)*open > 2*rest, count < open
		if inFold > 0 && (overfills || neededLater) {
			fold, inFold, rest = fold+1, 0, rest-inFold
		}
		foldOf[group], inFold, count = fold, inFold+size, count-1
	}
	for i, group := range groups {
		folds[foldOf[group]] = append(folds[foldOf[group]], int32(i))
	}
	return folds
}

// LastGroups returns the rising rows of the last groups, as near that share as can be: at least one, and never all.
func LastGroups(groups []int32, share float64) (held []int32) {
	sizes, count := groupSizes(groups)
	first, taken := len(sizes), 0
	for count > 1 && (taken == 0 || float64(2*taken+sizes[first-1]) <= 2*share*float64(len(groups))) {
		first--
		taken += sizes[first]
		count -= min(1, sizes[first])
	}
	for i, group := range groups {
		if int(group) >= first {
			held = append(held, int32(i))
		}
	}
	return held
}

// groupSizes returns the rows of each group, and how many groups have any.
func groupSizes(groups []int32) (sizes []int, count int) {
	sizes = make([]int, slices.Max(groups)+1)
	for _, group := range groups {
		if sizes[group]++; sizes[group] == 1 {
			count++
		}
	}
	return sizes, count
}

// HoldOut returns that share of the stratified rows, rising. It never takes the first of a class.
func HoldOut(stratified, class []int32, share float64) (held []int32) {
	for k := 1; k < len(stratified); k++ {
		if class[stratified[k]] == class[stratified[k-1]] && float64(len(held)) < math.Round(share*float64(k+1)) {
			held = append(held, stratified[k])
		}
	}
	if held == nil {
		return nil
	}
	return Folds(held, 1)[0] // which sorts them in linear time
}

// All returns the rows below n.
func All(n int) []int32 { return Others[int](nil, n) }

// Others returns the rows below n that are not among some rising ones.
func Others[I Index](rows []I, n int) []int32 {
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

// Spaced returns up to n of the rows below count, evenly spaced.
func Spaced(n, count int) []int {
	picked := make([]int, min(n, count))
	for k := range picked {
		picked[k] = int(int64(k) * int64(count) / int64(len(picked)))
	}
	return picked
}

// SpacedAmong is [Spaced] for a list of rows.
func SpacedAmong[I Index](n int, rows []I) (picked []I) {
	for _, k := range Spaced(n, len(rows)) {
		picked = append(picked, rows[k])
	}
	return picked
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

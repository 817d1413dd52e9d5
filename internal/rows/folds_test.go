package rows

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGroupsStayTogetherAndInOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 2000 {
		groups := make([]int32, 1+rng.IntN(40))
		for i, most := 0, 1+rng.Int32N(12); i < len(groups); i++ {
			groups[i] = rng.Int32N(1 + rng.Int32N(most))
		}
		distinct := len(slices.Compact(slices.Sorted(slices.Values(groups))))
		inOrder := func(parts ...[]int32) bool {
			last, rows := int32(-1), 0
			for _, part := range parts {
				var own []int32
				for _, i := range part {
					own = append(own, groups[i])
				}
				if own == nil || slices.Min(own) <= last || !slices.IsSorted(part) {
					return false
				}
				last, rows = slices.Max(own), rows+len(part)
			}
			return rows == len(groups)
		}
		n := 2 + rng.IntN(6)
		if folds := GroupFolds(groups, n); len(folds) != min(n, distinct) || !inOrder(folds...) {
			t.Fatalf("trial %d: %v make the %d folds %v", trial, groups, n, folds)
		}
		held := LastGroups(groups, rng.Float64())
		if distinct == 1 && held != nil || distinct > 1 && !inOrder(Others(held, len(groups)), held) {
			t.Fatalf("trial %d: of %v the rows %v are held out", trial, groups, held)
		}
	}
}

func TestGroupsAreSharedOutEvenly(t *testing.T) {
	groups := All(100)
	for _, fold := range GroupFolds(groups, 7) {
		if len(fold) != 14 && len(fold) != 15 {
			t.Errorf("a fold has %d rows", len(fold))
		}
	}
	if held := LastGroups(groups, 0.3); len(held) != 30 {
		t.Errorf("%d rows are held out", len(held))
	}
}

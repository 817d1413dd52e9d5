package bitset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestASetAgreesWithASortedList(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		n, longer := 1+rng.IntN(300), 1+rng.IntN(400)
		var some, want []int32
		for range rng.IntN(40) {
			some = append(some, rng.Int32N(int32(n)))
		}
		from := rng.IntN(longer)
		to := from + rng.IntN(longer-from+1)
		for j := range int32(max(n, longer)) {
			if slices.Contains(some, j) || from <= int(j) && int(j) < to {
				want = append(want, j)
			}
		}

		s, run := Set(nil).Grown(n), New(longer)
		s.Add(some)
		run.AddRange(from, to)
		s = s.Union(run)
		if !slices.Equal(s.List(), want) || s.Len() != len(want) {
			t.Fatalf("%v and %d up to %d give the %d members %v", some, from, to, s.Len(), s.List())
		}
		for j := range max(n, longer) {
			if s.Has(j) != slices.Contains(want, int32(j)) {
				t.Fatalf("%v: Has(%d) is %v", want, j, s.Has(j))
			}
		}
		for k, rank := range s.Ranks(some) {
			if want[rank] != some[k] {
				t.Fatalf("%d is not at place %d of %v", some[k], rank, want)
			}
		}
	}
}

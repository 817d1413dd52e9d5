package fitting

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheMiddleIsThatOfSorting(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for n := 1; n < 200; n++ {
		values := make([]float64, n)
		for k := range values {
			values[k] = math.Ldexp(1+float64(rng.IntN(n))/float64(1+n%7), rng.IntN(1+n%40)-20)
		}
		want := slices.Sorted(slices.Values(values))[n/2]
		if got := middle(values); got != want {
			t.Fatalf("%d values: got %v, want %v", n, got, want)
		}
	}
}

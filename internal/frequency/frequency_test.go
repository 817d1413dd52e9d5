package frequency

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

func TestDrawsAreThoseOfTheStandardLibrary(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("math/rand may fuse a product here")
	}
	factors := slices.Repeat([]float64{1, 0.3, 7}, 10_000)
	frequencies, turns := Draw(5, 40, 0.1, factors)
	rng := rand.New(rand.NewPCG(5, 0xF0))
	for k, omega := range frequencies {
		for j, got := range omega {
			if want := float64(float32(rng.NormFloat64())) * 0.1 * factors[j]; got != want {
				t.Fatalf("frequency %d, value %d: got %v, want %v", k, j, got, want)
			}
		}
		if want := rng.Float64(); turns[k] != want {
			t.Fatalf("turn %d: got %v, want %v", k, turns[k], want)
		}
	}
}

// Saved models rely on these very bits.
func TestASeedAlwaysGivesTheSameBits(t *testing.T) {
	frequencies, _ := Draw(1, 1, 1, slices.Repeat([]float64{1}, 1<<20))
	var hash uint64
	for _, v := range frequencies[0] {
		hash = (hash>>7 | hash<<57) + math.Float64bits(v)
	}
	if hash != 0xf16584539ae242cc {
		t.Errorf("the hash of the draws is %#x", hash)
	}
}

package ranking

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"
)

// naive compares every pair of rows.
func naive(scores []float64, positive []bool) (auc, averagePrecision float64) {
	var pairs, positives float64
	for i, score := range scores {
		if !positive[i] {
			continue
		}
		var called, right float64
		for j, other := range scores {
			if other >= score {
				called++
			}
			switch {
			case positive[j] && other >= score:
				right++
			case !positive[j]:
				pairs++
				if other < score {
					auc++
				} else if other == score {
					auc += 0.5
				}
			}
		}
		averagePrecision, positives = averagePrecision+right/called, positives+1
	}
	return auc / pairs, averagePrecision / positives
}

func TestAgainstEveryPair(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 24 {
		runLength := []int{7, 100, 2100, usualRun}[trial%4]
		if trial == 20 {
			t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
		}
		all := Scores{sorter{runLength: runLength}, sorter{runLength: runLength}}
		scores, positive := make([]float64, []int{30, 600, 4500}[trial%3]), []bool{}
		for i := range scores {
			positive, scores[i] = append(positive, i%3 == 0), rng.NormFloat64()*3-float64(i%3)
			if trial%8 < 4 {
				scores[i] = math.Trunc(scores[i]) // Ties, -0 with 0 among them.
			} else if trial%2 == 1 {
				scores[i] = 5 + scores[i]*1e-7 // They differ in their low bits alone.
			}
			all.Add(scores[i], positive[i])
		}
		got, err := all.Result()
		all.Close()
		if err != nil {
			t.Fatal(err)
		}
		auc, averagePrecision := naive(scores, positive)
		if math.Abs(got.AUC-auc) > 1e-12 || math.Abs(got.AveragePrecision-averagePrecision) > 1e-12 {
			t.Errorf("trial %d: %v and %v, want %v and %v", trial, got.AUC, got.AveragePrecision, auc, averagePrecision)
		}
		if last := got.Curve[len(got.Curve)-1]; last != (Point{1, 1, 1.0 / 3}) || len(got.Curve) > 1002 {
			t.Errorf("trial %d: the curve has %d points, and ends at %v", trial, len(got.Curve), last)
		}
	}
}

func TestOneKindOfRowHasNoRanking(t *testing.T) {
	var all Scores
	all.Add(1, true)
	if got, err := all.Result(); got != nil || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func BenchmarkAMillionRows(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		var all Scores
		for i := range 1_000_000 {
			all.Add(rng.Float64()-0.5, i%3 == 0)
		}
		_, _ = all.Result()
		all.Close()
	}
}

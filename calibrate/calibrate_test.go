package calibrate_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/calibrate"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func calibrated(d *perceptron.Dataset) *perceptron.Model {
	m := must(perceptron.Train(context.Background(), d, perceptron.Options{Rule: perceptron.Averaged})).Model
	must(0, calibrate.Tune(context.Background(), m, d, calibrate.Options{Probabilities: true}))
	return m
}

func probabilities(m *perceptron.Model, row ...float64) []float64 {
	var p perceptron.Prediction
	must(0, m.PredictInto(&p, row))
	return p.Probabilities
}

// Class c is normal about centres[c], so its true probability is known.
func TestProbabilitiesAreNearTheTrueOnes(t *testing.T) {
	for _, centres := range [][][2]float64{{{0, 0}, {1, 1}}, {{0, 0}, {2, 0}, {0, 2}}} {
		rng := rand.New(rand.NewPCG(1, 1))
		var rows [][]float64
		var classes []int
		for i := range 6000 {
			c := i % len(centres)
			rows, classes = append(rows, []float64{centres[c][0] + rng.NormFloat64(), centres[c][1] + rng.NormFloat64()}), append(classes, c)
		}
		m := calibrated(must(perceptron.NewDataset(rows, classes)))
		for _, row := range rows[:50] {
			density, total := make([]float64, len(centres)), 0.0
			for c, centre := range centres {
				x, y := row[0]-centre[0], row[1]-centre[1]
				density[c] = math.Exp(-(x*x + y*y) / 2)
				total += density[c]
			}
			for c, p := range probabilities(m, row...) {
				if math.Abs(p-density[c]/total) > 0.06 {
					t.Errorf("class %d at %.2f: %.3f, want %.3f", c, row, p, density[c]/total)
				}
			}
		}
	}
}

func TestNoiseIsNotMistakenForKnowledge(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	rows, classes := make([][]float64, 100), make([]int, 100)
	for i := range rows {
		for classes[i] = i % 2; len(rows[i]) < 200; {
			rows[i] = append(rows[i], rng.NormFloat64())
		}
	}
	// The model gets every training row right, and only held-out rows show that it knows nothing.
	m := calibrated(must(perceptron.NewDataset(rows, classes)))
	if p := probabilities(m, rows[1]...)[1]; math.Abs(p-0.5) > 0.15 || m.Calibration.Slope[0] < 0 {
		t.Errorf("probability %v, slope %v", p, m.Calibration.Slope)
	}
}

func TestTooFewRowsAreRefused(t *testing.T) {
	d := must(perceptron.NewDataset([][]float64{{0}, {1}}, []int{0, 1}))
	m := must(perceptron.Train(t.Context(), d, perceptron.Options{})).Model
	if calibrate.Tune(t.Context(), m, d, calibrate.Options{Probabilities: true}) == nil {
		t.Error("one row a class was calibrated")
	}
}

func ExampleTune() {
	hours := [][]float64{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}, {10}}
	data := must(perceptron.NewDataset(hours, []string{"fail", "fail", "fail", "fail", "pass", "fail", "pass", "pass", "pass", "pass"}))
	model := must(perceptron.Train(context.Background(), data, perceptron.Options{Rule: perceptron.Averaged})).Model
	if err := calibrate.Tune(context.Background(), model, data, calibrate.Options{Probabilities: true}); err != nil {
		log.Fatal(err)
	}

	var p perceptron.Prediction
	if err := model.PredictInto(&p, []float64{9}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s %.1f\n", p.Classes[0], p.Probabilities)
	// Output: pass [0.2 0.8]
}

package chart

import (
	"math/rand/v2"
	"slices"
)

// Beyond maxDots, more markers only hide one another and swell the file.
const (
	maxDots     = 3000
	rarestShown = 30
)

// thin chooses about maxDots of the rows, each as likely as another, except
// that a rare kind keeps about rarestShown. It is the same in every run, and
// its order is shuffled so that no class is painted over the others.
func thin(kinds []int32) []int {
	sizes, present := make([]float64, slices.Max(kinds)+1), 0.0
	for _, kind := range kinds {
		if sizes[kind]++; sizes[kind] == 1 {
			present++
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	common, rare := maxDots/float64(len(kinds)), min(rarestShown, maxDots/present)
	var rows []int
	for row, kind := range kinds {
		if draw := random.Float64(); draw < common || draw < rare/sizes[kind] {
			rows = append(rows, row)
		}
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}

// maxPlotted is the most points of a curve that a panel can show apart.
const maxPlotted = 800

// thinCurve keeps the ends of a long curve, and the lowest and highest point of each stretch.
func thinCurve(curve []xy) []xy {
	if len(curve) <= maxPlotted {
		return curve
	}
	kept := []xy{curve[0]}
	for stretch := range slices.Chunk(curve, 2*len(curve)/maxPlotted+1) {
		low, high := 0, 0
		for i, p := range stretch {
			if p.y < stretch[low].y {
				low = i
			}
			if p.y > stretch[high].y {
				high = i
			}
		}
		kept = append(kept, stretch[min(low, high)], stretch[max(low, high)])
	}
	return append(kept, curve[len(curve)-1])
}

package calibrate

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
)

// bestCut returns the score from which to call a row positive, so as to do best by the goal on the held-out rows.
// It lies halfway between two of their scores, and of equally good cuts it is the highest.
func (c *curve) bestCut(goal perceptron.Threshold) (float64, error) {
	var all, called [2]float64 // the weight of each class
	for i, class := range c.class {
		all[class] += c.weights[i]
	}
	if all[0] == 0 || all[1] == 0 {
		return 0, message.New("calibrate:few_for_threshold")
	}
	score := func(i int) float64 { return c.scores[i][1] }
	order := rows.Others[int](nil, len(c.class))
	slices.SortStableFunc(order, func(i, j int32) int { return cmp.Compare(score(int(j)), score(int(i))) })

	best, cut := -1.0, 0.0
	for place, i := range order {
		called[c.class[i]] += c.weights[i]
		here := score(int(i))
		below := here - 1
		if place+1 < len(order) {
			below = score(int(order[place+1]))
		}
		merit := (called[1]/all[1] + 1 - called[0]/all[0]) / 2
		if goal == perceptron.BestF1 {
			merit = 2 * called[1] / (all[1] + called[0] + called[1])
		}
		if below < here && merit > best {
			best, cut = merit, (here+below)/2
		}
	}
	return cut, nil
}

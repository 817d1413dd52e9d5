package calibrate

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
)

// bestCut returns the score from which to call a row positive, so as to do best by the goal on the held-out rows.
// It lies halfway between two of their scores, and of equally good cuts it is the highest.
func (c *curve) bestCut(goal layer.Goal, level float64) (float64, error) {
	var all, called [2]float64 // the weight of each class
	for i, class := range c.class {
		all[class] += c.weights[i]
	}
	if all[0] == 0 || all[1] == 0 {
		return 0, message.New("calibrate:few_for_threshold")
	}
	score := func(i int) float64 { return c.scores[i][1] }
	order := rows.All(len(c.class))
	slices.SortStableFunc(order, func(i, j int32) int { return cmp.Compare(score(int(j)), score(int(i))) })

	best, cut, bestPrecision := -1.0, 0.0, 0.0
	for place, i := range order {
		called[c.class[i]] += c.weights[i]
		here := score(int(i))
		below := here - 1
		if place+1 < len(order) {
			below = score(int(order[place+1]))
		}
		if below == here {
			continue
		}
		bestPrecision = max(bestPrecision, called[1]/(called[0]+called[1]))
		if m := merit(goal, level, called, all); m > best {
			best, cut = m, (here+below)/2
		}
	}
	if best < 0 {
		return 0, message.New("calibrate:out_of_reach", "wanted", 100*level, "best", math.Floor(1000*bestPrecision)/10)
	}
	return cut, nil
}

// merit says how well a cut serves a goal, if it calls so much weight of each class positive. It is -1 below the level.
func merit(goal layer.Goal, level float64, called, all [2]float64) float64 {
	const slack = 1e-9 // for the rounding of the sums
	recall, precision := called[1]/all[1], called[1]/(called[0]+called[1])
	switch {
	case goal == layer.BestF1:
		return 2 * called[1] / (all[1] + called[0] + called[1])
	case goal == layer.BestBalanced:
		return (recall + 1 - called[0]/all[0]) / 2
	case goal == layer.Recall && recall >= level-slack:
		return 0
	case goal == layer.Precision && precision >= level-slack:
		return recall
	}
	return -1
}

package pipeline

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/ranking"
)

// A Ranking says how well the scores put the positive class first, whatever the threshold. It has the fields
// AUC, the area under the ROC curve; AveragePrecision; Curve, the points of both curves; and
// Thresholds, the highest that find 10%, 20%, … 90%, 95% and all of the positive rows. Each of those has the fields
// Score, the least net input that it flags; Flagged, a count of rows; and Found, the positive ones among them.
type Ranking = ranking.Result

// Precision is the share of the rows predicted as a class that belong to it; NaN if there are none.
func (c *Confusion) Precision(class int) float64 { return share(c.Right[class], c.Predicted[class]) }

// Recall is the share of a class's rows that were predicted as it; NaN if there are none.
func (c *Confusion) Recall(class int) float64 { return share(c.Right[class], c.Actual[class]) }

// F1 is the harmonic mean of a class's precision and recall; NaN if no row is of it or was predicted as it.
func (c *Confusion) F1(class int) float64 {
	return share(2*c.Right[class], c.Actual[class]+c.Predicted[class])
}

// Accuracy is the share of rows that have this label right.
func (c *Confusion) Accuracy() float64 { return share(sum(c.Right), sum(c.Actual)) }

// BalancedAccuracy is the mean recall of the classes that have rows.
func (c *Confusion) BalancedAccuracy() float64 { return c.meanOver(c.Recall) }

// MacroF1 is the mean F1 of the classes that have one.
func (c *Confusion) MacroF1() float64 { return c.meanOver(c.F1) }

// Baseline is the accuracy of always naming the commonest class.
func (c *Confusion) Baseline() float64 { return share(slices.Max(c.Actual), sum(c.Actual)) }

// LogLoss is the mean of -ln p, where p is the probability of a row's true class.
// It is NaN for a model that is not calibrated, and for training rows.
func (c *Confusion) LogLoss() float64 { return c.logLoss / float64(c.probable) }

// Brier is the mean squared error of the probabilities: the positive one of two, or else all. It is NaN as LogLoss is.
func (c *Confusion) Brier() float64 { return c.brier / float64(c.probable) }

func (c *Confusion) meanOver(rate func(class int) float64) float64 {
	rates := make([]float64, len(c.Classes))
	for class := range rates {
		rates[class] = rate(class)
	}
	mean, _ := ranking.MeanAndSpread(rates)
	return mean
}

func sum[T int | float64](values []T) (total T) {
	for _, v := range values {
		total += v
	}
	return total
}

func share(part, whole int) float64 { return float64(part) / float64(whole) }

// AUC is that of c.Ranking, or NaN.
func (c *Confusion) AUC() float64 {
	if c.Ranking == nil {
		return math.NaN()
	}
	return c.Ranking.AUC
}

// AveragePrecision is that of c.Ranking, or NaN.
func (c *Confusion) AveragePrecision() float64 {
	if c.Ranking == nil {
		return math.NaN()
	}
	return c.Ranking.AveragePrecision
}

// pooled returns the score of every row by the model that did not learn from it. M is the model of them all.
func pooled(m *perceptron.Model, folds []*Score) *Score {
	all := newScore(m)
	for _, fold := range folds {
		all.Merge(fold)
	}
	for k, label := range m.Labels {
		var rankings []*Ranking
		for _, fold := range folds {
			rankings = append(rankings, fold.Labels[k].Ranking)
		}
		if len(label.Classes) == 2 {
			all.Labels[k].Ranking = ranking.Pool(rankings)
		}
	}
	return all
}

// Warnings says, of the score that m got, what its accuracy alone would hide. A warning's Hint is the next step, if any.
func (s *Score) Warnings(m *perceptron.Model) (warnings []*Message) {
	for k := range s.Labels {
		for _, warning := range s.Labels[k].warnings(m, len(m.Labels[k].Classes)) {
			if len(s.Labels) > 1 {
				warning = message.At(s.Labels[k].Name, warning)
			}
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// A class is rare if the commonest has this many times its rows.
const rareRatio = 3

func (c *Confusion) warnings(m *perceptron.Model, known int) (all []*Message) {
	rows, right := sum(c.Actual), sum(c.Right)
	if right == rows {
		return nil
	}
	commonest := slices.Index(c.Actual, slices.Max(c.Actual))
	rarest := commonest
	var never []string // the classes that have rows, and are never predicted
	for class, name := range c.Classes[:known] {
		if c.Actual[class] > 0 && c.Predicted[class] == 0 {
			never = append(never, name)
		}
		if c.Actual[class] > 0 && c.Actual[class] < c.Actual[rarest] {
			rarest = class
		}
	}
	rare := rareRatio*c.Actual[rarest] <= c.Actual[commonest]
	servesCommon := rare && commonest == 1 && servesPositive(m.Threshold)
	favoured := favoursRare(m) && !servesCommon
	only := slices.Index(c.Predicted, rows)
	oneAnswer := only >= 0 && never != nil

	switch {
	case oneAnswer:
		all = append(all, message.New("judge:always", "class", c.Classes[only], "others", message.List(never),
			"n", rows-right))
	case never != nil:
		all = append(all, message.New("judge:never", "classes", message.List(never)))
	case known == 2 && rare && c.Recall(rarest) < 0.5 && !favoured:
		all = append(all, message.New("judge:finds_few", "class", c.Classes[rarest], "found", c.Right[rarest],
			"n", c.Actual[rarest]))
	}
	switch {
	case all != nil && rare && !favoured:
		all[0] = message.WithHint(all[0], c.adviceOnRare(m, rarest))
	case all == nil && servesCommon:
		all = append(all, message.New("calibrate:common_positive", "goal", m.Threshold, "positive", c.Classes[1],
			"class", c.Classes[0]))
	}
	if oneAnswer { // That says it all.
		return all
	}
	traded := favoured && never == nil && c.BalancedAccuracy() > 1.2/float64(known)
	return append(all, c.againstBaseline(commonest, traded)...)
}

// againstBaseline warns unless c clearly beats always naming the commonest class.
// Traded says that the model gave up accuracy on purpose, and finds the other classes for it.
func (c *Confusion) againstBaseline(commonest int, traded bool) []*Message {
	rows, gain, class := sum(c.Actual), sum(c.Right)-c.Actual[commonest], c.Classes[commonest]
	noise := math.Sqrt(float64(rows) * c.Baseline() * (1 - c.Baseline())) // by which chance moves the baseline's count
	switch {
	case float64(gain) > noise || c.Actual[commonest] == rows:
		return nil
	case traded:
		return []*Message{message.New("judge:accuracy_traded", "class", class)}
	case gain > 0:
		return []*Message{message.New("judge:hardly_better", "class", class, "n", gain)}
	}
	return []*Message{message.New("judge:no_better", "class", class)}
}

// servesPositive reports whether a threshold's goal is about the positive class alone.
func servesPositive(t perceptron.Threshold) bool {
	goal, _ := layer.ParseThreshold(t)
	return goal == layer.BestF1 || goal == layer.Recall || goal == layer.Precision
}

// favoursRare reports whether m was asked to give up accuracy for the sake of some class.
func favoursRare(m *perceptron.Model) bool {
	o := m.Training.Settings
	return m.Threshold != "" || m.Shift == nil && (o.Balanced || len(o.ClassWeights) > 0)
}

func (c *Confusion) adviceOnRare(m *perceptron.Model, rarest int) *Message {
	switch {
	case len(m.Bias) == 1 && rarest == 0:
		return message.Clauses(message.New("judge:make_positive", "class", c.Classes[0]), message.New("judge:try_threshold"))
	case len(m.Bias) == 1:
		return message.New("judge:try_threshold")
	case m.Calibration != nil:
		return message.New("judge:try_weights_alone")
	}
	return message.New("judge:try_weights")
}

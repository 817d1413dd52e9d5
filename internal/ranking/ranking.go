// Package ranking measures how well scores put the positive rows first. It is exact for any number of rows,
// in bounded memory: scores are sorted in runs, which wait in a temporary file until they are merged.
package ranking

import (
	"math"
	"slices"
)

// A Result says how well the scores rank the rows, whatever the threshold. Rows with equal scores count together.
type Result struct {
	AUC              float64 // the area under the ROC curve: how often a positive row outscores a negative one
	AveragePrecision float64 // the mean, over the positive rows, of the precision at each one's score
	Curve            []Point // from the highest threshold to the lowest; at most about a thousand points

	Thresholds []Threshold // the highest that reaches each of the recalls
}

// recalls are those of [Result.Thresholds], in per cent.
var recalls = []float64{10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 100}

// A Threshold flags the rows that score at least Score. Found of them are positive.
type Threshold struct {
	Score          float64
	Flagged, Found int
}

// A Point is the outcome of calling positive every row that scores at least some threshold.
type Point struct{ FalsePositiveRate, Recall, Precision float64 }

// Scores gathers the scores of rows. The zero value is empty.
type Scores struct{ negative, positive sorter }

// Add counts a row, whose score is not NaN.
func (s *Scores) Add(score float64, positive bool) {
	if positive {
		s.positive.add(score)
	} else {
		s.negative.add(score)
	}
}

// Close frees the temporary files.
func (s *Scores) Close() {
	s.negative.close()
	s.positive.close()
}

// curveStep is the least move between two points of a curve.
const curveStep = 1.0 / 500

// Result uses up the scores. It returns nil unless there are rows of both kinds.
func (s *Scores) Result() (*Result, error) {
	negatives, positives := float64(s.negative.count), float64(s.positive.count)
	if negatives == 0 || positives == 0 {
		return nil, nil
	}
	var (
		r            Result
		drawn        Point
		wrong, found float64 // the negative and the positive rows so far
	)
	negative, positive := s.negative.merge(), s.positive.merge()
	for key := min(negative.next(), positive.next()); key != end; key = min(negative.next(), positive.next()) {
		newWrong, newFound := float64(negative.take(key)), float64(positive.take(key))
		r.AUC += float64(newWrong * (found + newFound/2))
		wrong, found = wrong+newWrong, found+newFound
		at := Point{wrong / negatives, found / positives, found / (wrong + found)}
		r.AveragePrecision += float64(newFound * at.Precision)
		for len(r.Thresholds) < len(recalls) && 100*found >= recalls[len(r.Thresholds)]*positives {
			r.Thresholds = append(r.Thresholds, Threshold{scoreOf(key), int(wrong + found), int(found)})
		}
		moved := max(at.FalsePositiveRate-drawn.FalsePositiveRate, at.Recall-drawn.Recall)
		if moved >= curveStep || r.Curve == nil || wrong+found == negatives+positives {
			r.Curve, drawn = append(r.Curve, at), at
		}
	}
	r.AUC, r.AveragePrecision = r.AUC/(negatives*positives), r.AveragePrecision/positives
	if negative.err != nil {
		return nil, negative.err
	}
	return &r, positive.err
}

// Pool sums up the results of folds, of which any may be nil. The scores of different models do not compare,
// so the areas are means and there is no curve. A threshold adds up what each fold's own flags, and its Score is NaN.
func Pool(folds []*Result) *Result {
	ranked := slices.DeleteFunc(slices.Clone(folds), func(r *Result) bool { return r == nil })
	if len(ranked) == 0 {
		return nil
	}
	all := &Result{Thresholds: slices.Repeat([]Threshold{{Score: math.NaN()}}, len(recalls))}
	for _, r := range ranked {
		all.AUC += r.AUC
		all.AveragePrecision += r.AveragePrecision
		for k, t := range r.Thresholds {
			all.Thresholds[k].Flagged += t.Flagged
			all.Thresholds[k].Found += t.Found
		}
	}
	all.AUC, all.AveragePrecision = all.AUC/float64(len(ranked)), all.AveragePrecision/float64(len(ranked))
	if len(ranked) < len(folds) { // The counts would leave out rows.
		all.Thresholds = nil
	}
	return all
}

// MeanAndSpread returns the mean of the values that are not NaN, and their standard deviation as NumPy's std gives it.
func MeanAndSpread(values []float64) (mean, deviation float64) {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	for _, v := range values {
		mean += v
	}
	mean /= float64(len(values))
	for _, v := range values {
		deviation += float64((v - mean) * (v - mean))
	}
	return mean, math.Sqrt(deviation / float64(len(values)))
}

package report

import (
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/pipeline"
)

// A threshold says what comes of flagging the rows from some value up. Folds have no one such value.
type threshold struct {
	Threshold measure `json:"threshold"` // a probability if the model is calibrated, and else the score
	Score     measure `json:"score"`
	Flagged   int     `json:"flagged"`
	Precision measure `json:"precision"`
	Recall    measure `json:"recall"`
}

func thresholdsOf(c *pipeline.Confusion, m *perceptron.Model, label int) []threshold {
	list := []threshold{}
	if c.Ranking == nil {
		return list
	}
	for _, t := range c.Ranking.Thresholds {
		value := t.Score
		if m.Calibration != nil { // It has the digits that predict gives.
			p := m.Probabilities(nil, slices.Repeat([]float64{t.Score}, len(m.Bias)))[2*label+1]
			value = rounded(p, 12)
		}
		list = append(list, threshold{
			Threshold: measure(value), Score: measure(t.Score), Flagged: t.Flagged,
			Precision: measure(t.Found) / measure(t.Flagged), Recall: measure(t.Found) / measure(c.Actual[1]),
		})
	}
	return slices.CompactFunc(list, func(a, b threshold) bool { return a.Flagged == b.Flagged })
}

func (s *Score) thresholdTable(label int) string {
	id := "cli:from_score"
	if s.LogLoss != nil {
		id = "cli:from_probability"
	}
	table := Grid{Left: 1}
	table.Add(append([]string{s.form.Text(id, "class", s.Classes[label][1])}, s.form.headings("cli:threshold_rates")...)...)
	for _, t := range s.Thresholds[label] {
		table.Add(number(rounded(float64(t.Threshold), 4)), strconv.Itoa(t.Flagged), percent(t.Precision), percent(t.Recall))
	}
	return table.Take()
}

package python

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
)

func (c *call) describe(m *perceptron.Model) {
	var labels []string
	var classes [][]string
	for _, l := range m.Labels {
		labels, classes = append(labels, l.Name), append(classes, l.Classes)
	}
	t := m.Training
	c.reply = map[string]any{
		"labels": labels, "classes": classes, "calibrated": m.Calibration != nil, "strict": m.Strict, "flat": isFlat(m),
		"rule": t.Settings.Rule, "epochs": t.Epochs, "updates": t.Updates, "stop": t.Stop,
		"takes_steps": !t.Settings.Rule.Solves(),
	}
}

func (c *call) describeColumns(e *feature.Encoder) {
	columns := []string{}
	for _, column := range e.Columns {
		columns = append(columns, column.Name)
	}
	c.reply["columns"], c.reply["named"] = columns, e.Header && len(columns) > 0
}

// isFlat reports whether the scores of m are one product of its weights with the columns as they stand.
func isFlat(m *perceptron.Model) bool {
	e := m.Encoder
	isEncoded := func(c feature.Column) bool { return !c.Numeric() || c.Date != "" }
	asTheyStand := !e.Lifted() && e.Missing == nil && !slices.ContainsFunc(e.Columns, isEncoded)
	return asTheyStand && len(m.Labels) == 1 && m.NetDecimals == 0
}

// lacking returns how many of Python's last columns a sparse model lacks, since no training row had them.
func (c *call) lacking() int {
	if indexed := c.model.Encoder.Indexed; indexed != nil {
		return max(0, c.Width-indexed.Count)
	}
	return 0
}

func (c *call) names() {
	e := c.model.Encoder
	lacking := make([]string, c.lacking())
	for j := range lacking {
		lacking[j] = "x" + strconv.Itoa(e.Indexed.First+e.Indexed.Count+j)
	}
	c.reply["names"] = slices.Insert(e.Names(), e.PlainWidth(), lacking...)
}

// importances replies with the share of each column, by name or else, for a sparse model, in order.
func (c *call) importances() {
	indexed := c.model.Encoder.Indexed
	var names []string
	var shares []float64
	if indexed != nil {
		shares = make([]float64, indexed.Count+c.lacking())
	}
	for _, ranked := range c.model.Importances() {
		if indexed == nil {
			names, shares = append(names, ranked.Column), append(shares, ranked.Share)
		} else if index, err := strconv.Atoi(strings.TrimPrefix(ranked.Column, "x")); err == nil {
			shares[index-indexed.First] = ranked.Share
		}
	}
	c.reply["names"], c.results = names, [][]byte{bytesOf(shares)}
}

// layer replies with the weights and, for a flat model, with what NumPy needs to score by them.
func (c *call) layer() {
	m := c.model
	plain, zeros := m.Encoder.PlainWidth(), make([]float64, c.lacking())
	var weights, low, high []float64
	for _, w := range m.Weights {
		weights = append(append(append(weights, w[:plain]...), zeros...), w[plain:]...)
	}
	for _, column := range m.Encoder.Columns {
		if len(column.Range) == 2 {
			low, high = append(low, column.Range[0]), append(high, column.Range[1])
		} else {
			low, high = append(low, column.Fill), append(high, column.Fill)
		}
	}
	if slack := roundingSlack(m, low, high); isFlat(m) && slack <= math.MaxFloat64 {
		c.reply["slack"] = slack
	}
	c.results = [][]byte{bytesOf(weights), bytesOf(m.Bias), bytesOf(low), bytesOf(high)}
}

// roundingSlack returns a lead that no order of summing can overturn. It is a billion times the rounding of the
// largest sum that a training row could have, which leaves room for long rows and for values far out of range.
// A sparse model has no ranges, and its values count as 1.
func roundingSlack(m *perceptron.Model, low, high []float64) float64 {
	largest := 0.0
	for k, weights := range m.Weights {
		sum := math.Abs(m.Bias[k])
		for j, w := range weights {
			if j < len(low) {
				w *= max(-low[j], high[j])
			}
			sum += math.Abs(w)
		}
		largest = max(largest, sum)
	}
	return 1e-7 * largest
}

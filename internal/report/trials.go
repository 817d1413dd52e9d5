package report

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/ranking"
	"github.com/perceptron/perceptron/pipeline"
)

// An outcome is one number from each of several runs.
type outcome struct {
	name   *message.Message
	values []float64
	step   float64 // the least difference between two
	unit   string
}

// outcomes returns the updates of the runs, and their accuracies in per cent.
func outcomes(run *pipeline.Run) []outcome {
	all := []outcome{
		{name: message.New("runs:updates"), step: 1},
		{name: message.New("runs:accuracy"), step: 100 / float64(run.Score.Rows), unit: "%"},
	}
	if run.Test != nil {
		all = append(all, outcome{name: message.New("runs:test_accuracy"), step: 100 / float64(run.Test.Rows), unit: "%"})
	}
	for _, t := range run.Trials {
		all[0].values = append(all[0].values, float64(t.Updates))
		all[1].values = append(all[1].values, 100*t.Accuracy)
		if t.TestAccuracy != nil {
			all[2].values = append(all[2].values, 100**t.TestAccuracy)
		}
	}
	return all
}

// summary gives the mean, the sample's standard deviation and the range.
func (m outcome) summary() *message.Message {
	n := float64(len(m.values))
	mean, deviation := ranking.MeanAndSpread(m.values)
	show := func(v float64) string { return number(math.Round(100*v)/100) + m.unit }
	return message.New("runs:summary", "mean", show(mean), "spread", show(deviation*math.Sqrt(n/max(n-1, 1))),
		"least", show(slices.Min(m.values)), "most", show(slices.Max(m.values)))
}

func (l *lines) addTrials(run *pipeline.Run) {
	if run.Trials == nil {
		return
	}
	n := len(run.Trials)
	l.add("runs:heading", "n", n, "first", run.Trials[0].Seed, "last", run.Trials[n-1].Seed)
	for _, m := range outcomes(run) {
		l.add("cli:continued", "text", message.At(m.name, m.summary()))
	}
}

func histograms(p message.Printer, run *pipeline.Run, opt chart.Options) *chart.Figure {
	var series []chart.Series
	for _, m := range outcomes(run) {
		name := p.Print(m.name)
		if m.unit != "" {
			name += " (" + m.unit + ")"
		}
		series = append(series, chart.Series{Name: name, Note: p.Print(m.summary()), Values: m.values, Step: m.step})
	}
	return chart.Histograms(opt, series...)
}

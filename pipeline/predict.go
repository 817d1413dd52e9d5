package pipeline

import (
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// Predict is [Classify] that writes CSV: a header, and a row for each row of the source.
func Predict(ctx context.Context, m *perceptron.Model, src Source, want Output, w io.Writer) error {
	headings, err := want.headings(m)
	if err != nil {
		return err
	}
	out := &predictionWriter{Writer: csv.NewWriter(w), model: m, want: want}
	for _, l := range m.Labels {
		out.classes = append(out.classes, appendTexts(nil, l.Classes...))
	}
	begin := func(info table.Info, kept []int) {
		for _, j := range kept {
			out.record = appendTexts(out.record, info.Names[j])
		}
		_ = out.Write(appendTexts(out.record, headings...)) // The writer keeps its error.
	}
	err = classify(ctx, m, src, want, begin, func(p *Predictions) error {
		for i := range p.Rows {
			out.writeRow(p, i)
		}
		out.Flush()
		return out.Error()
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// headings returns those of the columns after the kept ones.
func (o Output) headings(m *perceptron.Model) ([]string, error) {
	var labels, top, scores, probabilities, reasons []string
	for _, l := range m.Labels {
		name, prefix := "prediction", ""
		if len(m.Labels) > 1 {
			name, prefix = l.Name, l.Name+"_"
		}
		labels = append(labels, name)
		for k := 0; o.Probabilities && k < len(l.Classes); k++ {
			probabilities = append(probabilities, "probability_"+prefix+l.Classes[k])
		}
		for k := 1; o.Explain && k <= explain.ReasonsEach; k++ {
			reasons = append(reasons, "reason_"+prefix+strconv.Itoa(k), "effect_"+prefix+strconv.Itoa(k))
		}
	}
	for k := 0; o.Scores && k < len(m.Bias); k++ {
		scores = append(scores, "score_"+explain.NeuronName(m.Labels, k))
	}
	if len(scores) == 1 {
		scores[0] = "score"
	}
	value := "score_"
	if m.Calibration != nil {
		value = "probability_"
	}
	for k := range o.top(m) {
		top = append(top, "class_"+strconv.Itoa(k+1), value+strconv.Itoa(k+1))
	}
	others := slices.Concat(labels, scores, probabilities)
	for _, name := range top {
		if slices.Contains(others, name) { // score_1 would be the first choice's, and that of a class named 1.
			return nil, optionError("pipeline:top_clashes", "name", name)
		}
	}
	return slices.Concat(labels, top, scores, probabilities, reasons), nil
}

// The significant digits that are written.
const (
	scoreDigits       = -1 // all that it takes to read the number back
	probabilityDigits = 12 // short of the last bits, in which the exponential differs between CPUs
	effectDigits      = 6
)

type predictionWriter struct {
	*csv.Writer
	model   *perceptron.Model
	want    Output
	classes [][]string // of each label, as they are written

	record []string
	shares []float64
}

func (w *predictionWriter) writeRow(p *Predictions, i int) {
	record := appendTexts(w.record[:0], ofRow(p, p.Kept, i)...)
	for label, class := range ofRow(p, p.Classes, i) {
		record = append(record, w.classes[label][class])
	}
	for _, choice := range ofRow(p, p.Top, i) {
		digits := scoreDigits
		if w.model.Calibration != nil {
			digits = probabilityDigits
		}
		record = appendNumbers(appendTexts(record, choice.Class), digits, choice.Score)
	}
	if w.want.Scores {
		record = appendNumbers(record, scoreDigits, ofRow(p, p.Scores, i)...)
	}
	if w.want.Probabilities {
		w.shares = w.model.Probabilities(w.shares[:0], ofRow(p, p.Scores, i))
		record = appendNumbers(record, probabilityDigits, w.shares...)
	}
	for _, r := range ofRow(p, p.Reasons, i) {
		if r.Input == "" {
			record = append(record, "", "")
		} else {
			record = appendNumbers(appendTexts(record, r.Input), effectDigits, r.Effect)
		}
	}
	w.record = record
	_ = w.Write(record)
}

func appendNumbers(record []string, digits int, values ...float64) []string {
	for _, v := range values {
		record = append(record, strconv.FormatFloat(v, 'g', digits, 64))
	}
	return record
}

func appendTexts(record []string, texts ...string) []string {
	for _, text := range texts {
		record = append(record, spelling.Guarded(text))
	}
	return record
}

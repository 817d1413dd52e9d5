package explain

import (
	"cmp"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/spelling"
)

// ReasonsEach is how many reasons each label of a row gets.
const ReasonsEach = 3

// A Reason is one of a row's values, named as age=67, and what it did for the predicted class.
// The name is "" if fewer values had any effect.
type Reason struct {
	Input  string
	Effect float64
}

// A Reasoner finds the values of a row that did most for its predicted class. Goroutines may share it.
type Reasoner struct {
	*Explainer
	nameOf   func(input int) string
	additive bool        // whether each added input belongs to the part of a column
	means    []float64   // of the inputs that belong to one
	usualNet [][]float64 // what each column adds to each neuron's net input, on average
}

// Reasoner returns that of the model. It fails if the model's usual row cannot be encoded.
func (e *Explainer) Reasoner() (*Reasoner, error) {
	means, err := e.inputMeans()
	if err != nil {
		return nil, err
	}
	r := &Reasoner{Explainer: e, nameOf: e.Namer(), additive: true, means: means}
	for j, width := e.plain, e.Width(); j < width && r.additive; j++ {
		r.additive = e.Part(j) != noColumn
	}
	for range e.Columns {
		r.usualNet = append(r.usualNet, make([]float64, len(e.Bias)))
	}
	for j, mean := range means {
		if column := e.Part(j); column != noColumn {
			for k, w := range e.Weights {
				r.usualNet[column][k] += float64(w[j] * mean)
			}
		}
	}
	return r, nil
}

// inputMeans returns the mean of each input or, if those are not known, the inputs of the usual row.
func (e *Explainer) inputMeans() ([]float64, error) {
	if e.mean != nil || len(e.Columns) == 0 {
		return e.mean, nil
	}
	row := feature.Row{Values: make([]float64, e.plain)}
	for j := range row.Values {
		row.Values[j] = e.usual(j)
	}
	if err := e.Encode(&row, row); err != nil {
		return nil, err
	}
	means := make([]float64, e.Width())
	for place, v := range row.Values {
		means[row.Input(place)] = v
	}
	return means, nil
}

// A lead is the net input of one neuron less that of another. A neuron of -1 has the net input 0.
type lead struct{ winner, loser int }

// leadOf returns that of a label's predicted class over the next best.
func leadOf(label int, classes []int, nets []float64) lead {
	switch {
	case len(nets) > len(classes):
		return lead{classes[0], layer.Rival(nets, classes[0])}
	case classes[label] == 1:
		return lead{label, -1}
	}
	return lead{-1, label}
}

// of returns the lead in some value that each neuron has.
func (l lead) of(value func(neuron int) float64) (difference float64) {
	if l.winner >= 0 {
		difference = value(l.winner)
	}
	if l.loser >= 0 {
		difference -= value(l.loser)
	}
	return difference
}

// A Row finds the reasons for one row after another, and reuses its memory. Only Reasoner needs to be set.
type Row struct {
	*Reasoner
	lead           lead
	plain, encoded feature.Row
	candidates     []candidate // one for each column, then those of the inputs that are their own part
}

// A candidate is a part of the row, with the place among its plain values that names it, or -1.
type candidate struct {
	column, place int
	effect        float64
}

// AppendReasons adds [ReasonsEach] for each label of a plain row, given the row's classes and net inputs.
func (r *Row) AppendReasons(reasons []Reason, plain feature.Row, classes []int, nets []float64) ([]Reason, error) {
	for label := range classes {
		r.plain, r.lead = plain, leadOf(label, classes, nets)
		if err := r.rank(); err != nil {
			return nil, err
		}
		var strongest [ReasonsEach]Reason
		for k, c := range r.candidates[:min(len(r.candidates), ReasonsEach)] {
			strongest[k] = Reason{r.name(c), c.effect}
		}
		reasons = append(reasons, strongest[:]...)
	}
	return reasons, nil
}

// rank ranks the parts of the row by their effect: what each adds to the lead, beyond what its mean would.
func (r *Row) rank() error {
	r.candidates = r.candidates[:0]
	for c := range r.Columns {
		r.candidates = append(r.candidates, candidate{c, -1, 0})
	}
	for place, v := range r.plain.Values {
		switch c := r.Part(r.plain.Input(place)); {
		case c >= 0 && (v != 0 || r.Columns[c].Numeric()):
			r.candidates[c].place = place
		case c < 0 && v != 0:
			r.candidates = append(r.candidates, candidate{noColumn, place, 0})
		}
	}
	measure := r.replaceEach
	if r.additive {
		measure = r.sumEach
	}
	if err := measure(); err != nil {
		return err
	}
	r.creditWords()
	r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool { return c.effect == 0 })
	slices.SortStableFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(b.effect, a.effect) })
	return nil
}

// weigh returns what a value of an input adds to the lead.
func (r *Row) weigh(input int, v float64) float64 {
	return float64(v * r.lead.of(func(k int) float64 { return r.Weights[k][input] }))
}

// sumEach finds the effects where the lead is a sum of one term for each part.
func (r *Row) sumEach() error {
	if err := r.Encode(&r.encoded, r.plain); err != nil {
		return err
	}
	for place, v := range r.encoded.Values {
		if j := r.encoded.Input(place); r.Part(j) >= 0 {
			r.candidates[r.Part(j)].effect += r.weigh(j, v)
		}
	}
	for k := range r.candidates {
		if c := &r.candidates[k]; c.column == noColumn {
			c.effect = r.weigh(r.plain.Input(c.place), r.plain.Values[c.place])
		} else {
			c.effect -= r.lead.of(func(neuron int) float64 { return r.usualNet[c.column][neuron] })
		}
	}
	return nil
}

// replaceEach finds the effects under any lift, by scoring the row again with each part replaced in turn.
func (r *Row) replaceEach() error {
	score := func(plain feature.Row) (sum float64, err error) {
		err = r.Encode(&r.encoded, plain)
		for place, v := range r.encoded.Values {
			sum += r.weigh(r.encoded.Input(place), v)
		}
		return sum, err
	}
	whole, err := score(r.plain)
	for k := 0; err == nil && k < len(r.candidates); k++ {
		if c := &r.candidates[k]; c.column == noColumn || r.Columns[c.column].Kind != feature.Text {
			var without float64
			without, err = score(r.replaced(*c))
			c.effect = whole - without
		}
	}
	return err
}

func (r *Row) replaced(c candidate) feature.Row {
	row := feature.Row{Values: slices.Clone(r.plain.Values), Index: slices.Clone(r.plain.Index)}
	if c.column == noColumn {
		row.Values[c.place] = 0
		return row
	}
	first, end := r.span(c.column)
	if row.Index == nil {
		copy(row.Values[first:end], r.means[first:])
		return row
	}
	if c.place >= 0 {
		row.Values, row.Index = slices.Delete(row.Values, c.place, c.place+1), slices.Delete(row.Index, c.place, c.place+1)
	}
	for j := first; j < end; j++ {
		row.Values, row.Index = append(row.Values, r.means[j]), append(row.Index, int32(j))
	}
	return row
}

func (r *Row) name(c candidate) string {
	v := 0.0
	if c.place >= 0 {
		v = r.plain.Values[c.place]
	}
	if c.column == noColumn {
		return r.nameOf(r.plain.Input(c.place))
	}
	switch column := &r.Columns[c.column]; {
	case math.IsNaN(v) || !column.Numeric() && c.place < 0:
		return column.Name + "=?"
	case !column.Numeric():
		return r.nameOf(r.plain.Input(c.place))
	case column.Date != "":
		return column.Name
	default:
		return column.Name + "=" + spelling.FormatNumber(v)
	}
}

package export

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
)

// lanes is the number of partial sums of a long row; see package kernel.
const lanes = 16

// A plan is a model laid out as the tables that every target needs. Inputs count from 0.
type plan struct {
	Name   string
	Labels []feature.Label
	perceptron.Layer
	Calibration *perceptron.Calibration
	model       *perceptron.Model

	Indexed *feature.Indexed // for a model of a sparse file, which has no Numbers or Texts
	Numbers []numberColumn
	Texts   []textColumn
	Folds   []fold

	Plain, Inputs int // how many inputs there are before the lift, and after it
	feature.Lifts
	FernWeights [][]float64 // for each neuron. Weights and Inputs leave out the ferns.
}

type numberColumn struct {
	Name  string
	Input int
	Fill  float64
}

type textColumn struct {
	Name       string
	Input      int // of the first category
	Categories []category
	Vocabulary *feature.Vocabulary // of free text, which has no categories
}

func newPlan(m *perceptron.Model, name string) (*plan, error) {
	if m == nil {
		return nil, message.New("export:no_model")
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	e := m.Encoder
	p := &plan{
		Name: name, Labels: m.Labels, Layer: m.Layer, Calibration: m.Calibration, model: m,
		Indexed: e.Indexed, Plain: e.PlainWidth(), Inputs: e.Width(), Lifts: e.Lifts,
	}
	if e.Fourier != nil && len(e.Fourier.Phases) == 0 {
		p.Fourier = nil
	}
	names, input := p.classes(), 0
	for _, c := range e.Columns {
		if c.Numeric() {
			p.Numbers = append(p.Numbers, numberColumn{c.Name, input, c.Fill})
		} else {
			p.Texts = append(p.Texts, textColumn{c.Name, input, newCategories(c.Categories), c.Vocabulary})
		}
		names, input = append(append(names, c.Name), c.Categories...), input+c.Width()
	}
	for _, name := range names {
		if !utf8.ValidString(name) {
			return nil, message.New("export:not_unicode", "name", name)
		}
	}
	if slices.Contains(p.GapNumbers(), -1) || p.Indexed != nil && len(p.Ranks) > 0 {
		return nil, message.New("model:bad_lift", "n", p.Plain)
	}
	if p.Texts != nil {
		p.Folds = foldsFor(p.Texts)
	}
	if p.Indexed != nil && len(p.Indexed.Unseen) > 0 {
		p.silenceUnseen()
	}
	p.takeFerns()
	return p, nil
}

// silenceUnseen gives no weight to the indices that training never saw, whose values the model drops.
func (p *plan) silenceUnseen() {
	unseen := make([]bool, p.Inputs)
	for _, run := range p.Indexed.Unseen {
		for index := run[0]; index <= run[1]; index++ {
			unseen[index-p.Indexed.First] = true
		}
	}
	for k, factors := range p.Products {
		unseen[p.FirstProduct()+k] = slices.ContainsFunc(factors, func(j int) bool { return unseen[j] })
	}
	silenced := func(rows [][]float64) [][]float64 {
		rows = perceptron.Layer{Weights: rows}.Clone().Weights
		for _, row := range rows {
			for j := range row {
				if unseen[j] {
					row[j] = 0
				}
			}
		}
		return rows
	}
	p.Weights = silenced(p.Weights)
	if f := p.Fourier; f != nil {
		p.Fourier = &feature.Fourier{Amplitude: f.Amplitude, Frequencies: silenced(f.Frequencies), Phases: f.Phases}
	}
}

// classes returns the classes of every label, one label after another.
func (p *plan) classes() (all []string) {
	for _, l := range p.Labels {
		all = append(all, l.Classes...)
	}
	return all
}

// size is how many numbers the plan's tables hold, near enough.
func (p *plan) size() int {
	n := len(p.Bias)*p.Inputs + len(p.Products)*p.Degree() + 2*len(p.Ranks)*p.RankPoints()
	if f := p.Ferns; f != nil {
		n += len(p.Bias)*f.Width() + 2*len(f.Inputs) + len(f.Slants)*p.Plain
	}
	if p.Fourier != nil {
		n += len(p.Fourier.Phases) * p.Plain
	}
	return n
}

// FiresIf returns the operator that compares the net input of a neuron that fires with 0.
func (p *plan) FiresIf() string {
	if p.model.Strict {
		return ">"
	}
	return ">="
}

// Argmax reports whether the largest net input wins, rather than each deciding a label by its sign.
func (p *plan) Argmax() bool { return len(p.Bias) > len(p.Labels) }

// NetScale is 10 to the power of the decimal places that net inputs are rounded to; 0 if they are not.
func (p *plan) NetScale() float64 { return powerOfTen(p.model.NetDecimals) }

// NetScale32 is the same for a 32-bit double, which has fewer digits to keep; 0 if it has too few.
func (p *plan) NetScale32() float64 { return powerOfTen(p.model.NetDecimals - 7) }

func powerOfTen(places int) float64 {
	if places <= 0 {
		return 0
	}
	return math.Pow10(places)
}

// Several reports whether there is more than one label.
func (p *plan) Several() bool { return len(p.Labels) > 1 }

// Sparse reports whether only the values that a row stores need be summed.
func (p *plan) Sparse() bool { return p.Indexed != nil && p.Inputs == p.Plain && p.Ferns == nil }

// Long reports whether the net inputs are summed in lanes.
func (p *plan) Long() bool { return p.Inputs > lanes }

// FirstRank is the input at which the ranks start. The gaps' inputs start at p.Plain.
func (p *plan) FirstRank() int { return p.Plain + len(p.Gaps) }

// FirstProduct is the input at which the products start.
func (p *plan) FirstProduct() int { return p.FirstRank() + len(p.Ranks) }

// FirstFourier is the input at which the Fourier inputs start.
func (p *plan) FirstFourier() int { return p.FirstProduct() + len(p.Products) }

// GapNumbers returns the place among p.Numbers of each input whose gaps are marked, or -1 for one that is no number.
func (p *plan) GapNumbers() (places []int) {
	for _, input := range p.Gaps {
		places = append(places, slices.IndexFunc(p.Numbers, func(c numberColumn) bool { return c.Input == input }))
	}
	return places
}

// RankPoints is the most values that a rank has.
func (p *plan) RankPoints() (most int) {
	for _, r := range p.Ranks {
		most = max(most, len(r.Values))
	}
	return most
}

// Degree is the most factors in a product.
func (p *plan) Degree() (most int) {
	for _, factors := range p.Products {
		most = max(most, len(factors))
	}
	return most
}

// Factors returns the products at one length, which -1 makes up.
func (p *plan) Factors() [][]int {
	rows, filler := make([][]int, len(p.Products)), slices.Repeat([]int{-1}, p.Degree())
	for k, factors := range p.Products {
		rows[k] = slices.Concat(factors, filler[len(factors):])
	}
	return rows
}

// HasCodes reports whether some category reads as a number, so that a cell must be tried as one.
func (p *plan) HasCodes() bool { return slices.ContainsFunc(p.Texts, textColumn.hasCodes) }

func (c textColumn) hasCodes() bool {
	return slices.ContainsFunc(c.Categories, func(c category) bool {
		_, ok := code(c.Key)
		return ok && !c.Exact
	})
}

// SineSeries returns the terms of the cosine in package feature: those of sin(t)/t in t², highest first.
func (*plan) SineSeries() []float64 {
	return []float64{
		-1 / 121645100408832000.0, 1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0,
		-1 / 39916800.0, 1 / 362880.0, -1 / 5040.0, 1 / 120.0, -1 / 6.0, 1,
	}
}

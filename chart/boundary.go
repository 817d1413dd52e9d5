package chart

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/separate"
)

// Options adjust a figure. The zero value gives it in English with its usual title.
type Options struct {
	Language Language
	Title    string // of the first panel

	InputNames []string // in place of the names of the first inputs

	// Axes are the inputs, from 0, that go across and up in a figure of two or three. By default they are in order.
	Axes []int

	// ClassNames gives the legend's name for a label's value, or for several labels' values joined by commas.
	ClassNames map[string]string

	Unseen    []Unseen
	Predicted bool // whether the classes of all the rows are the model's own answers

	// Witness is the proof that no plane splits two classes. It adds their hulls and a point in both.
	// Any other result, and any result for more than one neuron, adds nothing.
	Witness *separate.Result
}

// An Unseen row is drawn hollow, in the class that the model gives it.
type Unseen struct {
	Name   string
	Inputs []float64 // encoded, but not lifted
}

// Boundary draws the rows of d by class, and where m changes its answer.
//
// One input gives a number line, two a plane and three a box. More give a
// projection that keeps every row on its true side, and a panel of weights.
func Boundary(m *perceptron.Model, d *perceptron.Dataset, opt Options) (*Figure, error) {
	s, err := sampleFor(m, d, opt)
	if err != nil {
		return nil, err
	}
	return newFigure(opt.Language, s.panels(m, s.outcome(m))...), nil
}

// Training draws the standard figure: the [Boundary], and the error of each pass.
func Training(res *perceptron.Result, d *perceptron.Dataset, opt Options) (*Figure, error) {
	f, err := Boundary(res.Model, d, opt)
	if err != nil {
		return nil, err
	}
	return newFigure(opt.Language, withErrors(f.rows[0], res, len(res.History), opt.Language)...), nil
}

// withErrors adds the errors of the first passes as the second panel, if the run had any passes.
func withErrors(panels []panel, res *perceptron.Result, passes int, l Language) []panel {
	if len(res.History) == 0 {
		return panels
	}
	curve := errorPanel(res, passes, l)
	if len(panels) == 1 { // a number line is low: meet it halfway
		curve.size.y = max(170, panels[0].size.y)
	}
	panels[0].size.y = curve.size.y
	return slices.Insert(panels, 1, curve)
}

var errNoModel = message.New("chart:no_model")

func sampleFor(m *perceptron.Model, d *perceptron.Dataset, opt Options) (*sample, error) {
	if m == nil {
		return nil, errNoModel
	}
	if opt.Witness != nil && (opt.Witness.Separable || len(m.Bias) > 1) {
		opt.Witness = nil
	}
	return newSample(m, d, opt)
}

// outcome is the scene of a finished model.
func (s *sample) outcome(m *perceptron.Model) *scene {
	sc := s.scene(m)
	sc.title = cmp.Or(s.Title, s.Language.text("chart:boundary_title"))
	score := rightOf(s.Language, s.total-s.wrong, s.total)
	if s.Predicted {
		score = s.Language.text("chart:predicted")
	}
	sc.notes = slices.Concat(s.equations(m, sc), []string{score + s.thinned()}, s.ties(m, sc), sc.notes)
	if m.Threshold != "" {
		threshold := layer.DescribeThreshold(m.Threshold, m.Labels[0].Classes[1], m.Probabilities(nil, []float64{0}))
		sc.notes = append(sc.notes, s.Language.text("chart:threshold", "text", threshold))
	}
	return sc
}

func (s *sample) panels(m *perceptron.Model, sc *scene) []panel {
	switch {
	case !s.direct():
		return []panel{sc.panel(), s.weightsPanel(m)}
	case s.encoder.Lifted() && s.x.Cols <= 3:
		return []panel{sc.panel(), s.unfolded(m).panel()}
	}
	return []panel{sc.panel()}
}

// unfolded is the scene in which the added inputs have axes of their own, and a curved boundary is flat.
func (s *sample) unfolded(m *perceptron.Model) *scene {
	flat := *s
	flat.Witness, flat.hulls = nil, nil
	flat.useEncoder(fitting.Plain(s.x.Cols, len(s.labels), false))
	sc := flat.scene(m)
	sc.title = s.Language.text("chart:flat_title")
	return sc
}

// ties says which class the boundary itself has, if a row lies on it.
func (s *sample) ties(m *perceptron.Model, sc *scene) []string {
	onBoundary := func(d dot) bool { return sc.field.net(d.at)[0] == 0 }
	if len(m.Bias) > 1 || sc.field.level || !slices.ContainsFunc(sc.dots, onBoundary) {
		return nil
	}
	return []string{s.Language.text("chart:on_boundary", "class", s.classes[1])}
}

// thinned continues a note, if only some rows are shown.
func (s *sample) thinned() string {
	shown := len(s.rows) - len(s.Unseen)
	if shown == s.total {
		return ""
	}
	return s.Language.text("chart:thinned", "n", count(shown))
}

// equations gives each boundary's equation where they are few and short, and says why a neuron has none.
func (s *sample) equations(m *perceptron.Model, sc *scene) (notes []string) {
	if len(m.Bias) > 2 {
		return nil
	}
	for k, w := range m.Weights {
		prefix := ""
		if len(m.Bias) > 1 {
			prefix = s.Language.text("common:at", "place", neuronNames(m)[k], "cause", "")
		}
		if norm(w) == 0 {
			notes = append(notes, prefix+s.Language.text("chart:no_weights"))
		} else if len(w) <= 5 && s.direct() {
			notes = append(notes, prefix+equation(w, m.Bias[k], s.nameOf, sc.digits()))
		}
	}
	return notes
}

package pipeline

import (
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
)

// A Choice is one of the likeliest classes for a row or, in a model of several labels, one of the likeliest labels.
type Choice struct {
	Class string
	// Score is its probability, if the model is calibrated, and else its net input.
	// The first of two classes has that of the second, negated.
	Score float64
}

// choicesOf returns the names among which [Output.Top] chooses.
func choicesOf(m *perceptron.Model) (names []string) {
	if len(m.Labels) == 1 {
		return m.Labels[0].Classes
	}
	for _, label := range m.Labels {
		names = append(names, label.Name)
	}
	return names
}

// top returns how many choices each row gets.
func (o Output) top(m *perceptron.Model) int { return max(0, min(o.Top, len(choicesOf(m)))) }

// findTop gives each row its n likeliest choices. Of equals, the predicted class comes first, and then the earlier.
func (p *Predictions) findTop(m *perceptron.Model, n int) {
	names := choicesOf(m)
	p.Top = make([]Choice, 0, p.Rows*n+1)
	var scores []float64
	for i := range p.Rows {
		scores = choiceScores(scores[:0], m, ofRow(p, p.Scores, i))
		first := len(p.Top)
		for k, score := range scores {
			predicted := len(m.Labels) == 1 && k == p.Classes[i]
			at := len(p.Top)
			for at > first && (score > p.Top[at-1].Score || score == p.Top[at-1].Score && predicted) {
				at--
			}
			p.Top = slices.Insert(p.Top, at, Choice{names[k], score})
			p.Top = p.Top[:min(len(p.Top), first+n)]
		}
	}
}

// choiceScores appends the score of each choice to an empty dst.
func choiceScores(dst []float64, m *perceptron.Model, nets []float64) []float64 {
	switch {
	case m.Calibration == nil && len(nets) == 1:
		return append(dst, 0-nets[0], nets[0])
	case m.Calibration == nil:
		return append(dst, nets...)
	case len(nets) == 1 || layer.ManyClasses(m.Labels):
		return m.Probabilities(dst, nets)
	}
	dst = m.Probabilities(dst, nets)
	for label := range nets {
		dst[label] = dst[2*label+1]
	}
	return dst[:len(nets)]
}

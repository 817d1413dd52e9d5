package report

import (
	"slices"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// Verified says what a certificate that holds for its data proves.
type Verified struct {
	NoBias    bool `json:"no_bias"`
	Separable bool `json:"separable"`
	Verified  bool `json:"verified"`

	Fewest each[*certificate.Fewest] `json:"fewest_errors,omitempty"` // for each neuron, if any has them

	form   Form
	file   string
	proofs *certificate.Certificate
	data   *pipeline.Data
}

// Verified returns the report of verify, on the certificate in that file.
func (f Form) Verified(file string, c *certificate.Certificate, d *pipeline.Data) *Verified {
	v := &Verified{NoBias: c.NoBias, Separable: c.Separable, Verified: true, form: f, file: file, proofs: c, data: d}
	if !slices.ContainsFunc(c.Neurons, func(claim certificate.Claim) bool { return claim.Fewest != nil }) {
		return v
	}
	for _, claim := range c.Neurons {
		if claim.Fewest != nil {
			claim.Fewest = new(*claim.Fewest)
			claim.Fewest.Tree = nil
		}
		v.Fewest = append(v.Fewest, claim.Fewest)
	}
	return v
}

// Text names the data, counts the proofs and gives their verdict.
func (v *Verified) Text() string {
	verdict, count := verdictWord(&v.Separable), len(v.proofs.Neurons)
	if v.proofs.Argmax != nil {
		verdict = message.New("cli:by_argmax", "verdict", verdict)
		count++
	}
	if v.NoBias {
		verdict = message.New("cli:without_bias", "verdict", verdict)
	}
	l := describeData(v.data)
	l.add("cli:verified", "n", count, "file", v.file)
	l.add("cli:verdict", "text", verdict)
	for k, fewest := range v.Fewest {
		if fewest == nil || fewest.AtMost == 0 {
			continue
		}
		text := describeFewest(fewest, explain.Boundary(v.data.X.Cols, v.NoBias), v.data.X.Rows)
		if len(v.Fewest) > 1 {
			text = message.At(message.New("proof:neuron", "n", k+1), text)
		}
		l.add("cli:fewest", "text", text)
	}
	return l.text(v.form)
}

package report

import (
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// Verified says what a certificate that holds for its data proves.
type Verified struct {
	NoBias    bool `json:"no_bias"`
	Separable bool `json:"separable"`
	Verified  bool `json:"verified"`

	form   Form
	file   string
	proofs *certificate.Certificate
	data   *pipeline.Data
}

// Verified returns the report of verify, on the certificate in that file.
func (f Form) Verified(file string, c *certificate.Certificate, d *pipeline.Data) *Verified {
	return &Verified{NoBias: c.NoBias, Separable: c.Separable, Verified: true, form: f, file: file, proofs: c, data: d}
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
	return l.text(v.form)
}

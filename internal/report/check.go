package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

// Longer proofs than these are left to JSON.
const (
	mostProofNumbers = 12
	longestNumber    = 24
)

// A Check says what check read, and gives each verdict with its proof.
type Check struct {
	Separable    *bool               `json:"separable"`
	CheckSeconds float64             `json:"check_seconds"`
	Rows         int                 `json:"rows,omitempty"`
	Features     []string            `json:"features,omitempty"`
	Classes      each[[]string]      `json:"classes,omitempty"`
	Caveats      []string            `json:"caveats,omitempty"`
	Fewest       *certificate.Fewest `json:"fewest_errors,omitempty"` // of a lone neuron
	Neurons      []*Finding          `json:"neurons"`
	Argmax       *Finding            `json:"argmax,omitempty"`

	Deciding *Finding `json:"-"` // the one that settles Separable
	Saved    string   `json:"-"` // the certificate's file, which the command fills in

	form  Form
	check *request.Check
	all   []*Finding
}

// A Finding is the verdict on one neuron, or on the argmax machine.
type Finding struct {
	Label     string                `json:"label"`
	Positive  string                `json:"positive,omitempty"`
	Separable *bool                 `json:"separable"`
	Inputs    each[[]int]           `json:"inputs,omitempty"`  // of the weights, where those are too many to list
	Weights   each[[]string]        `json:"weights,omitempty"` // for the argmax machine, those of each class
	Bias      each[string]          `json:"bias,omitempty"`
	Witness   []pipeline.WitnessRow `json:"witness,omitempty"`
	Point     []float64             `json:"point,omitempty"`
	Reason    string                `json:"reason,omitempty"`
	Fewest    *certificate.Fewest   `json:"fewest_errors,omitempty"`
	*perceptron.WidestMargin

	found *pipeline.Finding
}

// Check returns the report of a check that has been decided, or has given up.
func (f Form) Check(check *request.Check) *Check {
	d, findings := check.Data, check.Findings
	c := &Check{
		Separable: findings.Separable(), CheckSeconds: check.Took.Seconds(), Rows: d.X.Rows, Classes: classesOf(d.Labels),
		form: f, check: check,
	}
	if f.JSON && d.X.Cols <= certificate.MaxDense {
		c.Features = d.Encoder.Names()
	}
	for _, caveat := range request.Caveats(d) {
		c.Caveats = append(c.Caveats, f.Print(caveat))
	}
	deciding := findings.Deciding()
	for _, found := range findings.All() {
		finding := f.finding(found)
		c.all = append(c.all, finding)
		if found == findings.Argmax {
			c.Argmax = finding
		} else {
			c.Neurons = append(c.Neurons, finding)
		}
		if found == deciding {
			c.Deciding = finding
		}
	}
	if len(c.Neurons) == 1 {
		c.Fewest = c.Neurons[0].Fewest
	}
	return c
}

func (f Form) finding(found *pipeline.Finding) *Finding {
	r := &Finding{
		Label: found.Label().Name, Positive: found.Positive(), Separable: found.Separable(),
		Reason: f.Print(found.Reason()), WidestMargin: found.WidestMargin(), Fewest: found.Fewest(), found: found,
	}
	switch proof := found.Proof; {
	case proof == nil:
	case found.Refuted():
		if f.JSON || len(proof.Witness) <= mostProofNumbers {
			r.Witness = found.Witness()
		}
		if len(proof.Point) <= certificate.MaxDense {
			r.Point = proof.Point
		}
	case f.JSON || len(proof.Planes[0].Weights) < mostProofNumbers:
		for _, plane := range certificate.ProofOf(proof).Planes {
			r.Inputs = append(r.Inputs, plane.Inputs)
			r.Weights = append(r.Weights, plane.Weights)
			r.Bias = append(r.Bias, plane.Bias)
		}
		if r.Inputs[0] == nil {
			r.Inputs = nil
		}
	}
	return r
}

// Text gives each question with its answer and proof and, if there are several, the verdict on them all.
func (c *Check) Text() string {
	deciding, several := c.Deciding.found, len(c.all) > 1
	l := describeData(c.check.Data)
	l.addAutoLift(c.check.Data.Encoder, c.check.Job, deciding)
	for _, f := range c.all {
		if several {
			l.put(blank)
		}
		l.add("cli:question", "text", f.found.Subject())
		l.add("cli:answer", "text", verdictWord(f.Separable))
		l.addProof(f, c.check.Data)
		l.addFewest(f, c)
	}
	if several {
		l.put(blank, message.New("cli:verdict", "text", describeOverall(c.check.Findings)))
	}
	if deciding.Refuted() {
		l.add("cli:next", "text", adviceIfInseparable(deciding, c.check.Job))
	}
	l.addSaved(c.Saved)
	return l.text(c.form)
}

// describeData says which rows a verdict is about.
func describeData(d *pipeline.Data) (l lines) {
	l.add("cli:read", "n", d.X.Rows, "columns", describeColumns(d.Encoder), "file", d.Info.Source)
	for _, label := range d.Labels {
		l.add("cli:label", "name", label.Name, "classes", message.List(label.Classes))
	}
	if lift := message.Clauses(fitting.Describe(d.Encoder)...); lift != nil {
		l.add("cli:prepared", "steps", lift)
	}
	return l
}

func verdictWord(separable *bool) *message.Message {
	switch {
	case separable == nil:
		return message.New("cli:undecided")
	case *separable:
		return message.New("cli:separable")
	}
	return message.New("cli:not_separable")
}

func describeOverall(found *pipeline.Findings) *message.Message {
	switch deciding := found.Deciding(); {
	case deciding.Proof == nil:
		return message.New("cli:undecided")
	case deciding.Refuted():
		return message.New("cli:no_layer_can")
	case slices.ContainsFunc(found.Neurons, (*pipeline.Finding).Refuted):
		return message.New("cli:only_argmax_can")
	}
	return message.New("cli:a_layer_can")
}

func (l *lines) addProof(f *Finding, d *pipeline.Data) {
	switch {
	case f.Separable == nil:
	case f.found.Refuted():
		l.add("cli:witness", "text", f.Reason)
		l.addShares(f)
	default:
		l.addPlanes(f)
		if f.WidestMargin != nil {
			l.addMargin("", *f.WidestMargin)
		} else if margin := clearance(f.found, d); margin == 0 {
			l.add("cli:margin_thin")
		} else if !math.IsInf(margin, 1) { // Rows of one class have no margin to speak of.
			l.add("cli:margin", "value", margin)
		}
	}
}

func tooLong(number string) bool { return len(number) > longestNumber }

func (l *lines) addShares(f *Finding) {
	n := len(f.found.Proof.Witness)
	long := slices.ContainsFunc(f.Witness, func(s pipeline.WitnessRow) bool { return tooLong(s.Share) })
	if n > mostProofNumbers || long {
		l.add("cli:many_shares", "n", n)
		return
	}
	var shares lines
	for _, s := range f.Witness {
		if s.Rival == "" {
			shares.add("cli:share", "share", s.Share, "row", s.Row)
		} else {
			shares.add("cli:share_against", "share", s.Share, "row", s.Row, "rival", s.Rival)
		}
	}
	l.add("cli:shares", "shares", message.List(shares))
}

func (l *lines) addPlanes(f *Finding) {
	numbers := append(slices.Concat(f.Weights...), f.Bias...)
	if numbers == nil || slices.ContainsFunc(numbers, tooLong) {
		planes := f.found.Proof.Planes
		l.add("cli:weights", "text", message.New("cli:many_numbers", "n", len(planes)*(len(planes[0].Weights)+1)))
		return
	}
	var neurons []any
	for k, weights := range f.Weights {
		name := ""
		if len(f.Weights) > 1 {
			name = f.found.Label().Classes[k]
		}
		neurons = append(neurons, ofNeuron(name, fmt.Sprintf("w = (%s), b = %s", strings.Join(weights, ", "), f.Bias[k])))
	}
	l.addWeights(neurons)
}

func (l *lines) addMargin(neuron string, margin perceptron.WidestMargin) {
	l.add("cli:margin_widest", "value", ofNeuron(neuron, fmt.Sprintf("%.10g", margin.Margin)))
	l.add("cli:support", "rows", message.RowNumbers(margin.Support))
	if margin.Bound > 0 {
		l.add("cli:novikoff", "n", margin.Bound)
	}
}

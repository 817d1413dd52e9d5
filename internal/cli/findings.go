package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// describeData says which rows a verdict is about.
func describeData(d *pipeline.Data) (r report) {
	r.add("cli:read", "n", d.X.Rows, "columns", describeColumns(d.Encoder), "file", d.Info.Source)
	for _, label := range d.Labels {
		r.add("cli:label", "name", label.Name, "classes", message.List(label.Classes))
	}
	if lift := message.Clauses(fitting.Describe(d.Encoder)...); lift != nil {
		r.add("cli:prepared", "steps", lift)
	}
	return r
}

// caveat says how the rows of a verdict differ from the file, or returns nil if they do not.
func caveat(d *pipeline.Data) *message.Message {
	if caveats := d.Caveats(); len(caveats) > 0 {
		return message.New("cli:caveat", "caveats", message.Clauses(caveats...))
	}
	return nil
}

// describeCheck says what check read, and gives each verdict with its proof.
func describeCheck(d *pipeline.Data, found *pipeline.Findings, job pipeline.Job) report {
	r, all := describeData(d), found.All()
	r.addAutoLift(d.Encoder, job, found.Deciding())
	for _, f := range all {
		if len(all) > 1 {
			r = append(r, nil)
		}
		r.add("cli:question", "text", f.Subject())
		r.add("cli:answer", "text", verdictWord(f.Separable()))
		r.addProof(f)
	}
	if len(all) > 1 {
		r = append(r, nil, message.New("cli:verdict", "text", describeOverall(found)))
	}
	if deciding := found.Deciding(); deciding.Refuted() {
		r.add("cli:next", "text", deciding.Advice(job))
	}
	return r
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

// Longer proofs are left to --json.
const (
	mostProofNumbers = 12
	longestNumber    = 24
)

func tooLong(numbers []string) bool {
	return slices.ContainsFunc(numbers, func(n string) bool { return len(n) > longestNumber })
}

func (r *report) addProof(f *pipeline.Finding) {
	switch {
	case f.Proof == nil:
	case f.Refuted():
		r.add("cli:witness", "text", f.Reason())
		r.addShares(f)
	default:
		r.addPlanes(f)
		if margin := f.WidestMargin(); margin != nil {
			r.addMargin("", *margin)
		} else if clearance := f.Clearance(); clearance > 0 {
			r.add("cli:margin", "value", clearance)
		} else {
			r.add("cli:margin_thin")
		}
	}
}

func (r *report) addShares(f *pipeline.Finding) {
	if n := len(f.Proof.Witness); n > mostProofNumbers {
		r.add("cli:many_shares", "n", n)
		return
	}
	var shares []string
	var parts []*message.Message
	for _, s := range f.Witness() {
		part := message.New("cli:share", "share", s.Share, "row", s.Row)
		if s.Rival != "" {
			part = message.New("cli:share_against", "share", s.Share, "row", s.Row, "rival", s.Rival)
		}
		shares, parts = append(shares, s.Share), append(parts, part)
	}
	if tooLong(shares) {
		r.add("cli:many_shares", "n", len(shares))
	} else {
		r.add("cli:shares", "shares", message.List(parts))
	}
}

func (r *report) addPlanes(f *pipeline.Finding) {
	each := len(f.Proof.Planes[0].Weights) + 1
	if each > mostProofNumbers {
		r.add("cli:many_weights", "n", len(f.Proof.Planes)*each)
		return
	}
	planes := certificate.ProofOf(f.Proof).Planes
	var lines []any
	for k, plane := range planes {
		if tooLong(append(plane.Weights, plane.Bias)) {
			r.add("cli:many_weights", "n", len(planes)*each)
			return
		}
		neuron := ""
		if len(planes) > 1 {
			neuron = f.Label().Classes[k]
		}
		lines = append(lines, ofNeuron(neuron, fmt.Sprintf("w = (%s), b = %s", strings.Join(plane.Weights, ", "), plane.Bias)))
	}
	r.addWeights(lines)
}

func (r *report) addMargin(neuron string, margin perceptron.WidestMargin) {
	r.add("cli:margin_widest", "value", ofNeuron(neuron, fmt.Sprintf("%.10g", margin.Margin)))
	r.add("cli:support", "rows", message.RowNumbers(margin.Support))
	if margin.Bound > 0 {
		r.add("cli:novikoff", "n", margin.Bound)
	}
}

type checkReport struct {
	Separable    *bool           `json:"separable"`
	CheckSeconds float64         `json:"check_seconds"`
	Rows         int             `json:"rows,omitempty"`
	Features     []string        `json:"features,omitempty"`
	Classes      any             `json:"classes,omitempty"`
	Caveats      []string        `json:"caveats,omitempty"`
	Neurons      []findingReport `json:"neurons"`
	Argmax       *findingReport  `json:"argmax,omitempty"`
}

type findingReport struct {
	Label     string                `json:"label"`
	Positive  string                `json:"positive,omitempty"`
	Separable *bool                 `json:"separable"`
	Inputs    any                   `json:"inputs,omitempty"`  // of the weights, where those are too many to list
	Weights   any                   `json:"weights,omitempty"` // for the argmax machine, those of each class
	Bias      any                   `json:"bias,omitempty"`
	Witness   []pipeline.WitnessRow `json:"witness,omitempty"`
	Point     []float64             `json:"point,omitempty"`
	Reason    string                `json:"reason,omitempty"`
	*perceptron.WidestMargin
}

func checkJSON(p message.Printer, d *pipeline.Data, found *pipeline.Findings, took time.Duration) checkReport {
	r := checkReport{
		Separable: found.Separable(), CheckSeconds: took.Seconds(),
		Rows: d.X.Rows, Classes: classesJSON(d.Labels),
	}
	if d.X.Cols <= certificate.MaxDense {
		r.Features = d.Encoder.Names()
	}
	for _, caveat := range d.Caveats() {
		r.Caveats = append(r.Caveats, p.Print(caveat))
	}
	for _, f := range found.Neurons {
		r.Neurons = append(r.Neurons, findingJSON(p, f))
	}
	if found.Argmax != nil {
		r.Argmax = new(findingJSON(p, found.Argmax))
	}
	return r
}

func findingJSON(p message.Printer, f *pipeline.Finding) findingReport {
	r := findingReport{
		Label: f.Label().Name, Positive: f.Positive(), Separable: f.Separable(),
		Witness: f.Witness(), Reason: p.Print(f.Reason()), WidestMargin: f.WidestMargin(),
	}
	switch {
	case f.Proof == nil:
	case f.Refuted():
		if len(f.Proof.Point) <= certificate.MaxDense {
			r.Point = f.Proof.Point
		}
	default:
		var weights [][]string
		var bias []string
		var inputs [][]int
		for _, plane := range certificate.ProofOf(f.Proof).Planes {
			inputs, weights, bias = append(inputs, plane.Inputs), append(weights, plane.Weights), append(bias, plane.Bias)
		}
		r.Weights, r.Bias = perLabel(weights), perLabel(bias)
		if inputs[0] != nil {
			r.Inputs = perLabel(inputs)
		}
	}
	return r
}

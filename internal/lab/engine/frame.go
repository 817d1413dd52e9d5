package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
)

// A frame is all that the page draws of one step.
type frame struct {
	Shape  shape   `json:"shape"`
	Course course  `json:"course"`
	Step   int     `json:"step"`
	Kind   string  `json:"kind"` // start, row, batch or result
	Pass   int     `json:"pass"`
	Before surface `json:"before"`
	After  look    `json:"after"`

	Updated    bool `json:"updated"`
	NextUpdate int  `json:"nextUpdate"` // the next step that moves the weights, else the last

	Shown     *shown            `json:"shown,omitempty"`
	Sum       *perceptron.Layer `json:"sum,omitempty"` // Σ e·p and Σ e of a batch pass so far
	SumBefore *perceptron.Layer `json:"sumBefore,omitempty"`
	Dual      *dual             `json:"dual,omitempty"`
}

// shown is the row in play, with a value for each neuron.
type shown struct {
	Row    int       `json:"row"`
	Input  []float64 `json:"input"`
	Net    []float64 `json:"net"`
	Output []float64 `json:"output"`
	Target []float64 `json:"target"`
	Error  []float64 `json:"error"`
	Factor []float64 `json:"factor"` // what the rule multiplies the row by: the error or, under a margin, y or 0
}

// A dual is what the dual rule adds to a frame. Before and After hold each neuron's α for each row.
type dual struct {
	Before   [][]float64 `json:"before"`
	After    [][]float64 `json:"after"`
	Products []float64   `json:"products,omitempty"` // of each row with the one in play, if the run has a Gram matrix
	Gram     [][]float64 `json:"gram,omitempty"`     // if it is small enough to show
}

var stepKinds = map[int32]string{startStep: "start", batchStep: "batch", resultStep: "result"}

func (e *Engine) frame(ctx context.Context, request *runRequest) (any, error) {
	r, err := e.run(ctx, request.Setup)
	if err != nil {
		return nil, err
	}
	if err := request.View.check(r.setup); err != nil {
		return nil, err
	}
	at := request.Step
	if at < 0 || at > r.course.Steps {
		at = r.course.Steps
	}
	now := r.steps[at]
	f := frame{
		Shape: r.shape(), Course: r.course, Step: at, Kind: cmp.Or(stepKinds[now.row], "row"), Pass: int(now.pass),
		Before: surface{Layer: *r.steps[max(at-1, 0)].after}, Updated: now.updated, NextUpdate: at,
		Shown: r.shownAt(at), Sum: r.sumAt(now.pass, at), SumBefore: r.sumAt(now.pass, at-1), Dual: r.dualAt(at),
	}
	if now.updated {
		f.Before = r.surface(f.Before.Layer, request.View)
	}
	for f.NextUpdate < r.course.Steps && r.steps[f.NextUpdate].after == now.after {
		f.NextUpdate++
	}
	f.After, err = r.look(*now.after, request.View)
	return f, err
}

func (r *recording) shownAt(at int) *shown {
	row := int(r.steps[at].row)
	if row < 0 {
		return nil
	}
	s := slices.Collect(slices.Chunk(r.steps[at].signals, layer.Neurons(r.Labels)))
	return &shown{Row: row, Input: r.row(row), Net: s[0], Output: s[1], Target: s[2], Error: s[3], Factor: s[4]}
}

// sumAt spells out a batch pass for the reader. The trainer keeps a sum of its own.
func (r *recording) sumAt(pass int32, at int) *perceptron.Layer {
	if !r.byEpochs() || pass == 0 {
		return nil
	}
	sum := r.fitted(weights{})
	for ; r.steps[at].pass == pass; at-- {
		s := r.shownAt(at)
		for k := 0; s != nil && k < len(s.Factor); k++ {
			kernel.Axpy(sum.Weights[k], s.Factor[k], s.Input)
			sum.Bias[k] += s.Factor[k]
		}
	}
	for _, w := range sum.Weights {
		layer.Round(w, r.decimals)
	}
	return sum
}

func (r *recording) dualAt(at int) *dual {
	if r.job.Options.Rule != perceptron.Dual {
		return nil
	}
	d := &dual{Before: r.alphaAt(at - 1), After: r.alphaAt(at)}
	if row := r.steps[at].row; row >= 0 && r.result.Gram != nil {
		d.Products = r.result.Gram[row]
	}
	if r.X.Rows <= maxGram {
		d.Gram = r.result.Gram
	}
	return d
}

// alphaAt returns each neuron's α after a step.
func (r *recording) alphaAt(at int) [][]float64 {
	alpha := make([][]float64, layer.Neurons(r.Labels))
	for k := range alpha {
		alpha[k] = make([]float64, r.X.Rows)
		// Each row has a step in every pass, so the last two passes hold the latest α of all.
		for _, s := range r.steps[max(1, at-2*r.X.Rows):max(1, at+1)] {
			alpha[k][s.row] = s.signals[len(s.signals)-len(alpha)+k]
		}
	}
	return alpha
}

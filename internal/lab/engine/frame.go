package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
)

type frameRequest struct {
	Setup json.RawMessage `json:"setup"`
	View  view            `json:"view"`
	Step  int             `json:"step"` // any that the run lacks means its last
}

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

// A course sums up the whole run.
type course struct {
	Steps    int                `json:"steps"`
	Ends     []int              `json:"ends"`   // the last step of each pass
	Errors   []int              `json:"errors"` // the wrong rows of each pass
	Updates  int                `json:"updates"`
	Exact    bool               `json:"exact"`
	Notices  []Text             `json:"notices,omitempty"`
	Epochs   int                `json:"epochs"`
	Stop     perceptron.Stop    `json:"stop"` // or "inseparable"
	Cut      bool               `json:"cut"`
	Settings perceptron.Options `json:"settings"` // with the defaults filled in
	OwnFile  bool               `json:"ownFile"`  // whether the command names the user's file, and not the data download
	Last     perceptron.Layer   `json:"last"`
}

func (e *Engine) frame(ctx context.Context, request *frameRequest) (any, error) {
	r, err := e.runs.run(ctx, request.Setup)
	if err != nil {
		return nil, err
	}
	if err := request.View.check(r.bench); err != nil {
		return nil, err
	}
	at, last := request.Step, len(r.steps)-1
	if at < 0 || at > last {
		at = last
	}
	now := r.steps[at]
	f := frame{
		Shape: r.shape(), Course: r.course(), Step: at, Kind: cmp.Or(stepKinds[now.row], "row"), Pass: int(now.pass), Updated: now.updated,
		Before: surface{Layer: r.layerAt(max(at-1, 0))},
		Shown:  r.shownAt(at), Sum: r.sumAt(now.pass, at), SumBefore: r.sumAt(now.pass, at-1), Dual: r.dualAt(at), NextUpdate: at,
	}
	if f.After, err = r.look(r.layerAt(at), request.View); err != nil {
		return nil, err
	}
	if now.updated {
		f.Before = r.surface(f.Before.Layer, request.View)
	}
	for f.NextUpdate < last && r.steps[f.NextUpdate].layer == now.layer {
		f.NextUpdate++
	}
	return f, nil
}

var stepKinds = map[int32]string{startStep: "start", batchStep: "batch", resultStep: "result"}

func (r *recording) course() course {
	c := course{
		Steps: len(r.steps) - 1, Ends: append([]int{}, r.ends...), Errors: []int{}, Stop: "inseparable", Cut: r.cut,
		Settings: r.options(), OwnFile: r.setup.Origin != nil, Last: r.layerAt(len(r.steps) - 1),
	}
	if r.result != nil {
		c.Epochs, c.Stop = r.result.Epochs, r.result.Stop
		taken := r.result.Model.Training.Settings
		c.Settings.Margin, c.Settings.MarginSpread = taken.Margin, taken.MarginSpread
		c.Updates, c.Exact = r.result.Updates, r.result.Arithmetic == perceptron.Exact
		for _, notice := range r.result.Notices() {
			c.Notices = append(c.Notices, Tell(notice))
		}
		for _, pass := range r.result.History {
			c.Errors = append(c.Errors, pass.Errors)
		}
	}
	return c
}

func (r *recording) shownAt(at int) *shown {
	row := int(r.steps[at].row)
	if row < 0 {
		return nil
	}
	signals := slices.Collect(slices.Chunk(r.signalsAt(at), layer.Neurons(r.Labels)))
	s := &shown{Row: row, Input: r.row(row), Net: signals[0], Output: signals[1], Target: signals[2], Factor: signals[3]}
	for k := range s.Net {
		s.Error = append(s.Error, s.Target[k]-s.Output[k])
	}
	return s
}

// sumAt spells out a batch pass for the reader. The trainer keeps a sum of its own.
func (r *recording) sumAt(pass int32, at int) *perceptron.Layer {
	if r.job.Options.Rule != perceptron.Batch || pass == 0 {
		return nil
	}
	sum := r.fitted(new(weights))
	for ; r.steps[at].pass == pass; at-- {
		if !r.steps[at].updated || r.steps[at].row < 0 {
			continue
		}
		s := r.shownAt(at)
		for k, e := range s.Factor {
			for j, p := range s.Input {
				sum.Weights[k][j] += e * p
			}
			sum.Bias[k] += e
		}
	}
	for _, w := range sum.Weights {
		layer.Round(w, r.decimals)
	}
	return sum
}

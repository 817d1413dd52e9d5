package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/separate"
)

type verdictRequest struct {
	Setup setup    `json:"setup"`
	View  view     `json:"view"`
	Held  *weights `json:"held"` // weights to judge as well, which saves a dragged point a second call

	// Thorough asks only about the neuron in focus, and spends far more on its fewest errors.
	// The page asks so only afterwards, and only if it must, so that the verdict never waits for them.
	Thorough bool `json:"thorough"`
}

// load returns what proofs are about: the columns as they stand, without the inputs that a rule adds when it scales.
// It also tells how the held weights fare on them, in the arithmetic of a run from those weights.
func (r *verdictRequest) load(ctx context.Context) (*trainingSet, *look, error) {
	if r.Setup.Settings != nil {
		r.Setup.Settings["scale"] = false
	}
	t, err := r.Setup.load(ctx)
	if err = cmp.Or(err, r.View.check(&r.Setup)); err != nil || r.Held == nil {
		return t, nil, err
	}
	held, err := t.untrained(ctx, perceptron.Options{Start: t.fitted(*r.Held), Arithmetic: t.job.Options.Arithmetic})
	if err != nil {
		return nil, nil, err
	}
	t.decimals = held.NetDecimals
	seen, err := t.look(*t.fitted(*r.Held), r.View)
	return t, &seen, err
}

// lookAt judges the weights of a line that is being dragged.
func lookAt(ctx context.Context, r *verdictRequest) (*look, error) {
	_, seen, err := r.load(ctx)
	return seen, err
}

type verdictAnswer struct {
	Shape  shape   `json:"shape"`
	Proofs []proof `json:"proofs"`
	Look   *look   `json:"look,omitempty"`
}

// A proof settles one of [perceptron.Dataset.Questions]. Rows count from 0.
type proof struct {
	Neuron    int   `json:"neuron"`    // -1: all of them, as one argmax machine
	Separable *bool `json:"separable"` // nil: undecided within the limit on work

	Band    *surface `json:"band,omitempty"` // the widest margin, whose edges have a lead of 1
	Margin  float64  `json:"margin,omitempty"`
	Support []int    `json:"support,omitempty"`
	Bound   float64  `json:"bound,omitempty"`

	Witness []share   `json:"witness,omitempty"`
	Point   []float64 `json:"point,omitempty"`
	Best    *best     `json:"best,omitempty"`
}

// The best line is that with the fewest errors, as far as they were sought.
type best struct {
	AtLeast int      `json:"atLeast"` // errors that any line makes, as proved
	Line    *surface `json:"line"`
	Wrong   []int    `json:"wrong"`
}

type share struct {
	Row   int    `json:"row"`
	Side  int    `json:"side"`
	Share string `json:"share"` // an exact fraction
}

func verdict(ctx context.Context, r *verdictRequest) (any, error) {
	t, seen, err := r.load(ctx)
	if err != nil {
		return nil, err
	}
	found := verdictAnswer{Shape: t.shape(), Look: seen}
	questions, search := layer.Questions(t.Labels, t.byArgmax()), separate.Options{
		FewestErrors: true, MaxMargin: true, NoBias: t.job.Options.NoBias, Threads: 1, Work: quickBest,
	}
	if r.Thorough {
		questions, search.Work = []int{r.View.Neuron}, maxBest
	}
	search.Work /= int64(len(questions))
	for _, neuron := range questions {
		res, err := t.prove(ctx, neuron, maxProof/int64(len(questions)))
		if err != nil {
			return nil, err
		}
		p := t.proofOf(neuron, res, r.View)
		if p.Witness != nil && neuron != perceptron.AllClasses {
			if res, err := t.Separate(ctx, neuron, search); err == nil { // Else the work ran out too soon.
				p.Best = &best{res.Fewest.AtLeast, t.surfaceOf(r.View, res.Fewest.Plane), res.Fewest.Wrong}
			}
		}
		found.Proofs = append(found.Proofs, p)
	}
	return found, nil
}

// prove seeks the widest margin, or failing that a bare verdict. It returns nil if it has neither.
func (t *trainingSet) prove(ctx context.Context, neuron int, work int64) (*separate.Result, error) {
	opt := separate.Options{NoBias: t.job.Options.NoBias, MaxMargin: true, Work: work / 2}
	res, err := t.Separate(ctx, neuron, opt)
	if opt.MaxMargin = false; err != nil && ctx.Err() == nil { // It is too much work, or one side has no points.
		res, err = t.Separate(ctx, neuron, opt)
	}
	if errors.Is(err, separate.ErrUndecided) {
		return nil, ctx.Err()
	}
	return res, err
}

func (t *trainingSet) proofOf(neuron int, res *separate.Result, v view) proof {
	p := proof{Neuron: neuron}
	if res == nil {
		return p
	}
	p.Separable, p.Point = &res.Separable, res.Point
	for _, s := range res.Witness {
		p.Witness = append(p.Witness, share{s.Row, s.Class, s.Share.RatString()})
	}
	if res.Margin > 0 {
		margin := perceptron.WidestMarginOf(res)
		p.Band, p.Margin, p.Support, p.Bound = t.surfaceOf(v, res.Planes...), margin.Margin, res.Support, margin.Bound
	}
	return p
}

func (t *trainingSet) surfaceOf(v view, planes ...separate.Plane) *surface {
	var l perceptron.Layer
	for _, plane := range planes {
		l = layer.Append(l, plane.Weights, plane.Bias)
	}
	return new(t.surface(l, v))
}

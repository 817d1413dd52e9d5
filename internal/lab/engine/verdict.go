package engine

import (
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
}

// unscaled loads what proofs are about: the columns as they stand, without the inputs that a rule adds when it scales.
func (s *setup) unscaled(ctx context.Context, v view) (*bench, error) {
	if s.Settings != nil {
		s.Settings["scale"] = false
	}
	b, err := s.load(ctx)
	if err != nil {
		return nil, err
	}
	return b, v.check(b)
}

// load returns the points, and how the held weights fare on them in the arithmetic of a run from those weights.
func (r *verdictRequest) load(ctx context.Context) (*bench, *look, error) {
	b, err := r.Setup.unscaled(ctx, r.View)
	if err != nil || r.Held == nil {
		return b, nil, err
	}
	held := b.fitted(r.Held)
	res, err := perceptron.Train(ctx, b.Dataset, perceptron.Options{
		Start: held, KeepStart: true, Arithmetic: b.job.Options.Arithmetic, Threads: 1,
	})
	if err != nil {
		return nil, nil, err
	}
	b.decimals = res.Model.NetDecimals
	seen, err := b.look(*held, r.View)
	return b, &seen, err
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
}

type share struct {
	Row   int    `json:"row"`
	Side  int    `json:"side"`
	Share string `json:"share"` // an exact fraction
}

func verdict(ctx context.Context, r *verdictRequest) (any, error) {
	b, seen, err := r.load(ctx)
	if err != nil {
		return nil, err
	}
	found := verdictAnswer{Shape: b.shape(), Look: seen}
	questions := layer.Questions(b.Labels, b.options().Multiclass != perceptron.OneVsRest)
	for _, neuron := range questions {
		res, err := b.prove(ctx, neuron, maxProof/int64(len(questions)))
		if err != nil {
			return nil, err
		}
		found.Proofs = append(found.Proofs, b.proofOf(neuron, res, r.View))
	}
	return found, nil
}

// prove seeks the widest margin, or failing that a bare verdict. It returns nil if it has neither.
func (b *bench) prove(ctx context.Context, neuron int, work int64) (*separate.Result, error) {
	opt := separate.Options{NoBias: b.job.Options.NoBias, MaxMargin: true, Work: work / 2}
	res, err := b.Separate(ctx, neuron, opt)
	if opt.MaxMargin = false; err != nil && ctx.Err() == nil { // It is too much work, or one side has no points.
		res, err = b.Separate(ctx, neuron, opt)
	}
	if errors.Is(err, separate.ErrUndecided) {
		return nil, ctx.Err()
	}
	return res, err
}

func (b *bench) proofOf(neuron int, res *separate.Result, v view) proof {
	p := proof{Neuron: neuron}
	if res == nil {
		return p
	}
	p.Separable, p.Point = &res.Separable, res.Point
	for _, s := range res.Witness {
		p.Witness = append(p.Witness, share{s.Row, s.Class, s.Share.RatString()})
	}
	if res.Margin > 0 {
		var l perceptron.Layer
		for _, plane := range res.Planes {
			l.Weights, l.Bias = append(l.Weights, plane.Weights), append(l.Bias, plane.Bias)
		}
		margin := perceptron.WidestMarginOf(res)
		p.Band, p.Margin, p.Support, p.Bound = new(b.surface(l, v)), margin.Margin, res.Support, margin.Bound
	}
	return p
}

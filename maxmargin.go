package perceptron

import (
	"context"
	"errors"
	"math"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/separate"
)

// AllClasses stands, in place of a neuron's number, for the argmax machine of all the neurons.
const AllClasses = layer.All

// Separate decides, with proof, whether a neuron or [AllClasses] can get every row right.
// It passes over rows of weight 0, and sets opt.Rows to do so.
func (d *Dataset) Separate(ctx context.Context, neuron int, opt separate.Options) (*separate.Result, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	if neuron < AllClasses || neuron >= layer.Neurons(d.Labels) {
		return nil, message.New("train:no_such_neuron", "neuron", neuron, "neurons", layer.Neurons(d.Labels))
	}
	if opt.FewestErrors && d.Weights != nil {
		return nil, badOption("train:fewest_weights", "option", message.Option{Name: "sample-weight"})
	}
	opt.Rows = nil
	if d.Weights != nil {
		opt.Rows = []int{}
		for i, w := range d.Weights {
			if w > 0 {
				opt.Rows = append(opt.Rows, i)
			}
		}
	}
	if neuron == AllClasses {
		class := make([]int, d.X.Rows)
		for i, c := range d.Y[0] {
			class[i] = int(c)
		}
		return separate.Argmax(ctx, d.X, class, len(d.Labels[0].Classes), opt)
	}
	y, target := layer.TargetRows(d.Labels, d.Y, neuron)
	positive := make([]bool, len(y))
	for i, c := range y {
		positive[i] = c == target
	}
	return separate.Neuron(ctx, d.X, positive, opt)
}

// A WidestMargin is the empty band that the MaxMargin rule found between the classes.
type WidestMargin struct {
	Margin  float64 `json:"margin"`                   // from the plane to the nearest row: see [separate.Result]
	Support []int   `json:"support_rows"`             // the nearest rows, from 1
	Bound   float64 `json:"novikoff_bound,omitempty"` // the most updates that the online rule can need; 0: beyond float64
}

// WidestMarginOf returns the margin of a result that has one.
func WidestMarginOf(r *separate.Result) WidestMargin {
	margin := WidestMargin{Margin: min(r.Margin, math.MaxFloat64)}
	for _, row := range r.Support {
		margin.Support = append(margin.Support, row+1)
	}
	if kernel.Finite(r.Bound) {
		margin.Bound = r.Bound
	}
	return margin
}

// An InseparableError is the MaxMargin rule's proof that there is no margin.
type InseparableError struct {
	Neuron int // or AllClasses
	NoBias bool
	Proof  *separate.Result
}

// Message returns the error as data.
func (e *InseparableError) Message() *message.Message { return message.New("train:inseparable") }

func (e *InseparableError) Error() string { return e.Message().Error() }

// Hint returns the next step.
func (e *InseparableError) Hint() string { return e.Message().Hint() }

// solve trains by a rule that solves for its planes.
func solve(ctx context.Context, d *Dataset, opt Options) (*Result, error) {
	opt = opt.WithDefaults(d.X.Rows)
	if opt.Penalty != "" || *opt.Scale {
		return nil, badOption("train:solved_scaled", "rule", opt.Rule)
	}
	if d.lacksFerns() {
		x, err := train.WithFerns(ctx, d.Encoder, d.X, opt.Threads)
		if err != nil {
			return nil, err
		}
		d = new(*d)
		d.X = x
	}
	solver := solveWidest
	if opt.Rule == FewestErrors {
		solver = solveFewest
	}
	notes := Training{Stop: Converged}
	planes, err := solver(ctx, d, opt, &notes)
	if errors.Is(err, separate.ErrTooLarge) {
		return nil, message.WithHint(err, message.New("train:any_size"))
	}
	if err != nil {
		return nil, err
	}

	// The exact planes are right, but a model has only float64.
	t := &trainer{opt: opt, whole: d, dataStats: dataStats{encoder: d.encoder(), labels: d.Labels, rows: d.X.Rows}}
	targets := opt.targets(d.Labels, train.EvenWeights(d.Labels))
	job := train.Job{Each: t.eachBlock, Targets: targets, OneWinner: layer.ManyClasses(d.Labels)}
	right := true
	if notes.Stop == Converged {
		if right, err = job.AllRight(ctx, planes); err != nil && ctx.Err() != nil {
			return nil, err
		}
	}
	if !right || layer.Check(planes, layer.Neurons(d.Labels), d.X.Cols) != nil {
		return nil, message.New("train:thin_margin")
	}
	t.opt.From = nil // Its calibration says nothing of these planes.
	res := t.result(&train.Outcome{Kept: planes, Last: planes.Clone()})
	training := &res.Model.Training
	res.Stop, training.Stop, training.Margins, training.Fewest = notes.Stop, notes.Stop, notes.Margins, notes.Fewest
	return res, nil
}

// solveWidest returns the planes of the MaxMargin rule, and notes their margins.
func solveWidest(ctx context.Context, d *Dataset, opt Options, notes *Training) (planes Layer, _ error) {
	for _, neuron := range layer.Questions(d.Labels, opt.Multiclass != OneVsRest) {
		proof, err := d.Separate(ctx, neuron, separate.Options{NoBias: opt.NoBias, MaxMargin: true})
		if err != nil {
			return planes, err
		}
		if !proof.Separable {
			return planes, &InseparableError{neuron, opt.NoBias, proof}
		}
		for _, plane := range proof.Planes {
			planes = layer.Append(planes, plane.Weights, plane.Bias)
		}
		notes.Margins = append(notes.Margins, WidestMarginOf(proof))
	}
	return planes, nil
}

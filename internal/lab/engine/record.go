package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/pipeline"
)

// The kinds of step that show no row.
const (
	startStep  = -1 - iota // before any
	batchStep              // the batch rule adds up its pass
	resultStep             // the rule returns other weights than the working ones
)

// A step is one position of the scrubber.
type step struct {
	row     int32 // from 0, or one of the kinds above
	pass    int32
	layer   int32 // the number of the weights after it
	updated bool
}

// A recording is a whole run, which the page may visit in any order.
type recording struct {
	*bench
	result *pipeline.Run // nil if the max-margin rule found no margin
	cut    bool          // whether the lab lowered the epoch limit

	steps   []step
	ends    []int     // the last step of each pass
	wrong   []int     // for each pass, the rows on which any neuron erred
	signals []float64 // for each step: the net inputs, outputs, targets and factors
	alphas  []float64 // under the dual rule, for each step but the start: each neuron's α for its row
	weights []float64 // for each layer: each neuron's weights, then the biases
}

// record trains, for as many of the epochs as are sure to fit the limit.
func (s *setup) record(ctx context.Context) (*recording, error) {
	b, err := s.load(ctx)
	if err != nil {
		return nil, err
	}
	r, o := &recording{bench: b}, &b.job.Options
	room := maxRecorded / (b.X.Rows * layer.Neurons(b.Labels) * (b.X.Cols + 6))
	if room == 0 {
		return nil, message.New("lab:long_epoch", "limit", maxRecorded)
	}
	if room = min(room, maxEpochs); b.options().Epochs > room {
		o.Epochs, r.cut = room, true
	}
	r.add(step{row: startStep}, b.fitted(new(weights)))

	job := b.job
	job.Options.OnStep, job.Options.OnEpoch = r.onStep, r.onEpoch
	run, err := pipeline.Learn(ctx, b.Data, job)
	if err != nil && !errors.As(err, new(*perceptron.InseparableError)) {
		return nil, err
	}
	if run != nil {
		r.result, job.Options.Scaler = run, run.Model.Training.Scaler
		b.decimals = run.Model.NetDecimals
		r.renumber(run.Ties)
		for pass := range min(len(r.wrong), len(run.History)) {
			run.History[pass].Errors = r.wrong[pass]
		}
		if o.Rule == perceptron.Pocket || o.Rule == perceptron.Averaged || o.Rule.Solves() {
			r.add(step{row: resultStep, pass: int32(len(run.History)), updated: true}, &run.Model.Layer)
		}
	}

	// A random start depends on the scaling, which is known only now.
	from := train.Start{Given: o.Start, Random: o.RandomStart, Seed: o.Seed, NoBias: o.NoBias, Scaler: job.Options.Scaler}
	if misfit := from.Misfit(layer.Neurons(b.Labels), b.X.Cols); misfit != nil {
		return nil, &perceptron.OptionError{Cause: misfit}
	}
	copy(r.weights, flat(nil, new(from.Layer(layer.Neurons(b.Labels), b.X.Cols))))
	return r, nil
}

// renumber gives ties the page's numbers: its steps count the batch updates too, and its rows are those of the file.
func (r *recording) renumber(ties []perceptron.Tie) {
	for k, tie := range ties {
		ties[k].Step = slices.IndexFunc(r.steps, func(s step) bool { return int(s.pass) == tie.Pass && int(s.row) == tie.Row })
		ties[k].Row = r.setup.Data.fileRow(tie.Row)
	}
}

func (r *recording) onStep(s perceptron.Step) {
	var after *perceptron.Layer
	if s.Updated && r.job.Options.Rule != perceptron.Batch {
		after = &s.After
	}
	r.add(step{row: int32(s.Row), pass: int32(s.Pass), updated: s.Updated}, after)
	copy(r.signalsAt(len(r.steps)-1), slices.Concat(s.Net, s.Output, s.Target, s.Factor))
	for _, alpha := range s.Alpha {
		r.alphas = append(r.alphas, alpha[s.Row])
	}
	if len(r.wrong) < s.Pass {
		r.wrong = append(r.wrong, 0)
	}
	if !slices.Equal(s.Output, s.Target) {
		r.wrong[s.Pass-1]++
	}
}

func (r *recording) onEpoch(p perceptron.Pass, l perceptron.Layer) {
	if r.job.Options.Rule == perceptron.Batch && p.Updates > 0 {
		r.add(step{row: batchStep, pass: int32(p.Number), updated: true}, &l)
	}
	r.ends = append(r.ends, len(r.steps)-1)
}

// add appends a step, with its weights unless they are those of the step before.
func (r *recording) add(s step, after *perceptron.Layer) {
	if after != nil {
		r.weights = flat(r.weights, after)
	}
	s.layer = int32(len(r.weights)/r.layerSize() - 1)
	r.steps = append(r.steps, s)
	r.signals = append(r.signals, make([]float64, signalKinds*layer.Neurons(r.Labels))...)
}

func flat(values []float64, l *perceptron.Layer) []float64 {
	for _, w := range l.Weights {
		values = append(values, w...)
	}
	return append(values, l.Bias...)
}

func (r *recording) layerSize() int { return layer.Neurons(r.Labels) * (r.X.Cols + 1) }

// layerAt returns the weights after a step, in the recording's own memory.
func (r *recording) layerAt(at int) perceptron.Layer {
	values := r.weights[int(r.steps[at].layer)*r.layerSize():][:r.layerSize()]
	split := len(values) - layer.Neurons(r.Labels)
	return perceptron.Layer{Weights: slices.Collect(slices.Chunk(values[:split], r.X.Cols)), Bias: values[split:]}
}

const signalKinds = 4

func (r *recording) signalsAt(at int) []float64 {
	size := signalKinds * layer.Neurons(r.Labels)
	return r.signals[size*at:][:size]
}

// size is about how many numbers r holds.
func (r *recording) size() int {
	cells := len(r.setup.Data.Rows) * len(r.setup.Data.Columns)
	return len(r.weights) + len(r.signals) + len(r.alphas) + 2*len(r.steps) + 3*len(r.X.Values) + 2*cells
}

package perceptron

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
)

// forFerns fills in the margin and the epochs of the averaged rule, whose step moves a net input by 1 for each fern.
func (o Options) forFerns(f *feature.Ferns, labels []feature.Label, rows int) Options {
	o.Margin = cmp.Or(o.Margin, float64(2*len(f.Tests))*o.leadShare(labels)*cmp.Or(o.Rate, 1))
	o.Epochs = cmp.Or(o.Epochs, max(4, min(10, 300_000/max(rows, 1))))
	return o
}

// lacksFerns reports whether d leaves out the inputs of its encoder's ferns.
func (d *Dataset) lacksFerns() bool {
	e := d.Encoder
	return e != nil && d.X != nil && e.Ferns.Width() > 0 && d.X.Cols == e.Width()-e.Ferns.Width()
}

// learnsFromCodes reports whether the run can take a byte for each fern in place of its inputs.
// The options must be settled.
func (t *trainer) learnsFromCodes() bool {
	o, others := &t.opt, t.inputs-t.encoder.Ferns.Width()
	plainSteps := o.Rule == Averaged && o.Penalty == "" && !o.Normalize && !o.RandomStart && !o.addsTo(t.rows)
	unwatched := o.OnStep == nil && o.MaxUpdates == 0 && o.Epochs > 0
	// Codes sum their steps in float32. A run that is small enough to watch must end the same whether it is watched or not.
	const watchable = 1 << 18 // stored values
	if !plainSteps || !unwatched || o.Scaler == nil || t.stored <= watchable && t.hasFineSteps() {
		return false
	}
	used := func(w []float64) bool {
		return slices.ContainsFunc(w[:min(others, len(w))], func(v float64) bool { return v != 0 })
	}
	usual := fitting.Scaler(t.encoder, nil, true)
	return slices.Equal(o.Scaler.Factor, usual.Factor) && slices.Equal(o.Scaler.Centre, usual.Centre) &&
		(o.Start == nil || !slices.ContainsFunc(o.Start.Weights, used))
}

func (t *trainer) hasFineSteps() bool {
	factors := append(slices.Collect(maps.Values(t.opt.ClassWeights)), t.opt.Rate)
	return t.fineWeights || t.opt.Balanced || slices.ContainsFunc(factors, tooFine)
}

// tooFine reports whether a factor of a step would soon be rounded in a sum, as 0.1 is and 0.5 is not.
func tooFine(factor float64) bool { return 16*factor != math.Round(16*factor) }

// reserveFerns checks that there is room for what the ferns add to the rows of d, at that many bytes a fern.
func reserveFerns(d *Dataset, size int64) error {
	ferns := len(d.Encoder.Ferns.Tests)
	task := message.New("ferns:task", "rows", d.X.Rows, "n", ferns)
	return memory.Reserve(memory.Bytes(int64(d.X.Rows)*int64(ferns)*size), task, message.New("ferns:use_fewer"))
}

// withFerns returns d with the inputs of its ferns, as sparse rows.
func (d *Dataset) withFerns(ctx context.Context, threads int) (*Dataset, error) {
	if d == nil || !d.lacksFerns() {
		return d, nil
	}
	whole := *d
	err := cmp.Or(d.Validate(), reserveFerns(d, 12))
	if err == nil {
		whole.X, err = d.Encoder.Lift(ctx, nil, d.X, threads)
	}
	return &whole, err
}

// settleFerns has the run take the bytes of ferns if it can, and else adds their inputs to the rows.
func (t *trainer) settleFerns(ctx context.Context) (err error) {
	switch stream := t.stream; {
	case !t.lacksFerns:
		return nil
	case t.learnsFromCodes() && t.whole != nil:
		return reserveFerns(t.whole, 1)
	case t.learnsFromCodes():
		return nil
	case t.whole != nil:
		t.whole, err = t.whole.withFerns(ctx, t.opt.Threads)
	default:
		t.stream = func(pass int) iter.Seq2[*Dataset, error] {
			return func(yield func(*Dataset, error) bool) {
				stream(pass)(func(d *Dataset, err error) bool {
					if err != nil {
						return yield(nil, err)
					}
					return yield(d.withFerns(ctx, t.opt.Threads))
				})
			}
		}
	}
	t.lacksFerns, t.sparse = false, true
	return err
}

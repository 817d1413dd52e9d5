package pipeline

import (
	"context"
	"errors"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/separate"
)

// A Finding says whether one neuron, or the argmax machine of them all, can get every row right.
type Finding struct {
	Neuron int // or perceptron.AllClasses

	// Proof is nil if the search stopped short, and Undecided then says why. It also says why the fewest errors are open.
	// Its rows are those of the Data's matrix: see [Finding.Witness] for the file's.
	Proof     *separate.Result
	Undecided error

	data   *Data
	noBias bool
}

// Separable returns the verdict, or nil if there is none.
func (f *Finding) Separable() *bool {
	if f.Proof == nil {
		return nil
	}
	return new(f.Proof.Separable)
}

// Refuted reports whether the rows are proved not separable.
func (f *Finding) Refuted() bool { return f.Proof != nil && !f.Proof.Separable }

// Findings are all that [Data.Check] found.
type Findings struct {
	Neurons []*Finding
	Argmax  *Finding // nil unless there are three or more classes
}

// All returns the findings for the neurons, and then any for the argmax machine.
func (f *Findings) All() []*Finding {
	if f.Argmax == nil {
		return f.Neurons
	}
	return append(append([]*Finding{}, f.Neurons...), f.Argmax)
}

// Deciding returns the finding that settles whether one layer can get every row right: that for
// the argmax machine, else the first neuron that is not separable, else the first undecided, else the first.
func (f *Findings) Deciding() *Finding {
	if f.Argmax != nil {
		return f.Argmax
	}
	deciding := f.Neurons[0]
	for _, n := range f.Neurons {
		if n.Refuted() {
			return n
		}
		if n.Proof == nil && deciding.Proof != nil {
			deciding = n
		}
	}
	return deciding
}

// Separable says whether one layer can get every row right, or returns nil if that was not decided.
func (f *Findings) Separable() *bool { return f.Deciding().Separable() }

// Check decides separability for each neuron and, with three or more classes, for the argmax machine.
// The end of ctx or of opt.Work, which is for each finding, is no error: it leaves findings undecided.
// Threads of 0 means every core.
//
// Under opt.FewestErrors it goes on to the fewest errors of each neuron, and tells [Source.Progress] how they close,
// from as many goroutines as there are neurons.
// On a problem of classroom size it gives them unasked, if a little work settles them.
func (d *Data) Check(ctx context.Context, opt separate.Options, threads int) (*Findings, error) {
	if opt.FewestErrors && d.Weights != nil {
		_, err := d.Separate(ctx, 0, opt) // which refuses them
		return nil, err
	}
	plain := opt
	plain.FewestErrors, opt.Threads = false, threads
	found, err := d.decide(ctx, plain, threads)
	if err != nil || !opt.FewestErrors && !d.classroom() {
		return found, err
	}
	if !opt.FewestErrors {
		opt.Work = classroomCheckWork / int64(len(found.Neurons))
	}
	// The searches run side by side, so that a hard one cannot use up the others' time.
	const mostAtOnce = 32
	return found, kernel.Parallel(mostAtOnce, len(found.Neurons), func(k int) error {
		opt := opt
		if opt.FewestErrors && opt.Progress == nil {
			opt.Progress = func(atLeast, atMost int) { d.progress.bounds(d, k, atLeast, atMost) }
		}
		return found.Neurons[k].seekFewest(ctx, opt)
	})
}

func (d *Data) decide(ctx context.Context, opt separate.Options, threads int) (*Findings, error) {
	found := &Findings{Neurons: make([]*Finding, layer.Neurons(d.Labels))}
	neurons := func() error {
		return kernel.Parallel(threads, len(found.Neurons), func(k int) (err error) {
			found.Neurons[k], err = d.find(ctx, k, opt)
			return err
		})
	}
	if len(d.Labels[0].Classes) == 2 {
		return found, neurons()
	}

	// The two kinds of question run side by side, so that neither can use up the other's time.
	machine, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error)
	go func() {
		var err error
		found.Argmax, err = d.find(machine, perceptron.AllClasses, opt)
		done <- err
	}()
	err := neurons()
	joined := joinPlanes(found.Neurons)
	if joined != nil && !opt.MaxMargin || err != nil {
		cancel()
	}
	if failure := <-done; err == nil {
		err = failure
	}
	if err != nil {
		return nil, err
	}
	if joined != nil && !opt.MaxMargin {
		found.Argmax.Proof, found.Argmax.Undecided = joined, nil
	}
	return found, nil
}

// joinPlanes returns the argmax machine of neurons that each split their class from the rest, or nil if one does not.
func joinPlanes(neurons []*Finding) *separate.Result {
	joined := &separate.Result{Separable: true}
	for _, f := range neurons {
		if f == nil || f.Proof == nil || f.Refuted() {
			return nil
		}
		joined.Planes = append(joined.Planes, f.Proof.Planes...)
	}
	return joined
}

func (d *Data) find(ctx context.Context, neuron int, opt separate.Options) (*Finding, error) {
	f := &Finding{Neuron: neuron, data: d, noBias: opt.NoBias}
	var err error
	if f.Proof, err = d.Separate(ctx, neuron, opt); errors.Is(err, separate.ErrUndecided) {
		f.Undecided, err = err, nil
	}
	return f, err
}

// WidestMargin returns the margin, with the file's numbers for its rows, or nil if the finding has none.
func (f *Finding) WidestMargin() *perceptron.WidestMargin {
	if f.Proof == nil || f.Proof.Support == nil {
		return nil
	}
	return new(f.data.fileMargin(perceptron.WidestMarginOf(f.Proof)))
}

func (d *Data) fileMargin(margin perceptron.WidestMargin) perceptron.WidestMargin {
	margin.Support = d.fileRowsOf(margin.Support)
	return margin
}

// fileRowsOf returns the file's numbers for rows that count from 1.
func (d *Data) fileRowsOf(rows []int) []int {
	numbers := make([]int, len(rows))
	for k, row := range rows {
		numbers[k] = d.RowNumber(row - 1)
	}
	return numbers
}

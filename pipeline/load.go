package pipeline

import (
	"context"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// Data is a source made ready to learn from. After a stream it has no rows: X, Plain and Y are nil.
type Data struct {
	*perceptron.Dataset
	Plain *matrix.Matrix // X before the lift; nil if that was large, and only Train needed it

	Info         table.Info
	LeftOut      []string // the names of the columns that are not used
	LabelGuessed bool     // whether only its place made a column the label

	// These count the cells that did not become inputs just as they were written.
	Filled  int // gaps among numbers, which got the training mean
	Blank   int // gaps among categories, which set none
	Rounded int // numbers with more digits than a float64 keeps

	fileRows []int32      // as in rows.Block
	spilled  *rows.Stream // the plain rows, while they are learnt from a temporary file
	progress watcher      // of the source, for Check

	inspection inspection
}

// RowNumber returns the number, among the file's data rows and from 1, of row i.
func (d *Data) RowNumber(i int) int { return d.block(nil).FileRow(i) + 1 }

// count returns the number of rows.
func (d *Data) count() int {
	if d.spilled != nil {
		return d.spilled.Rows
	}
	return d.X.Rows
}

// block returns the rows of d, with x as their inputs.
func (d *Data) block(x *matrix.Matrix) *rows.Block {
	return &rows.Block{X: x, Y: d.Y, Weights: d.Weights, FileRows: d.fileRows}
}

// dataset returns the rows of b, with the labels and the encoder of d.
func (d *Data) dataset(b *rows.Block) *perceptron.Dataset {
	return &perceptron.Dataset{X: b.X, Y: b.Y, Weights: b.Weights, Labels: d.Labels, Encoder: d.Encoder}
}

// with returns data like d that has the rows of b, as they stand.
func (d *Data) with(b *rows.Block) *Data {
	other := *d
	other.Dataset, other.Plain = d.dataset(b), b.X
	other.fileRows, other.spilled = b.FileRows, nil
	return &other
}

// Load reads all of a source and turns it into inputs and classes.
func Load(ctx context.Context, src Source, job Job) (*Data, error) {
	roles, all, err := src.readAll(ctx, job)
	if err != nil {
		return nil, err
	}
	job = job.withRuleOf(roles.Info.Script)
	job.notify = src.Notify
	d, err := job.load(ctx, prepare.InMemory(ctx, roles, all))
	if err == nil {
		d.progress = src.Progress
	}
	return d, err
}

// load fits the features to some rows, and encodes them. Rows that make one block, even when lifted, are held in memory.
func (job Job) load(ctx context.Context, local *prepare.Local) (*Data, error) {
	var found inspection
	local.Inspect = func(f *prepare.Features, t *table.Table, y [][]int32) { job.inspect(&found, f, t, y) }
	local.Grows = job.onlyTrains
	f, err := prepare.Fit(local, job.From, job.Lift, job.Options, job.notify)
	if err != nil {
		return nil, err
	}
	d := &Data{
		Dataset: &perceptron.Dataset{Labels: f.Labels, Encoder: f.Encoder},
		Info:    f.Info, LeftOut: f.LeftOut, LabelGuessed: f.LabelGuessed,
		Filled: f.Binding.Filled, Blank: f.Binding.Blank, Rounded: f.Binding.Rounded,
		inspection: found,
	}
	encoded := local.Encoded
	outgrowsBlock := encoded.Whole == nil && d.Encoder.Lifted() && encoded.Rows > job.liftedAtOnce(d)
	if encoded.Blocks > 1 || outgrowsBlock {
		d.spilled = &encoded
		return d, nil
	}
	err = encoded.Each(nil, func(b *rows.Block) error {
		d = d.with(b)
		return d.finishLift(ctx, job)
	})
	return d, err
}

// AddLift gives the lift of a job to data that was loaded with none.
func (d *Data) AddLift(ctx context.Context, job Job) error {
	if err := prepare.AddLift(ctx, d.Encoder, d.block(d.Plain), job.Lift, job.Options); err != nil {
		return err
	}
	return d.finishLift(ctx, job)
}

// finishLift seeks the products of the auto lift, which needs all the rows, and then lifts them.
func (d *Data) finishLift(ctx context.Context, job Job) (err error) {
	if job.Lift == AutoLift && job.From == nil {
		if d.Encoder.Products, err = findProducts(ctx, d, job.Options); err != nil {
			return err
		}
	}
	return d.lift(ctx, job)
}

// lift sets d.X from d.Plain and the encoder.
func (d *Data) lift(ctx context.Context, job Job) (err error) {
	usesUp := job.usesUp(d.Plain)
	d.X, err = job.lifted(ctx, d, d.block(d.Plain))
	if usesUp && d.X != d.Plain {
		d.Plain = nil
	}
	return err
}

// usesUp reports whether lifting may overwrite plain inputs, to save their memory.
func (job Job) usesUp(plain *matrix.Matrix) bool {
	const large = 1 << 20 // values
	return job.onlyTrains && len(plain.Values) > large
}

var useSmallerLift = message.New("pipeline:use_smaller_lift")

// lifted returns all the inputs of some rows of d, whose plain inputs b holds.
func (job Job) lifted(ctx context.Context, d *Data, b *rows.Block) (*matrix.Matrix, error) {
	e := d.Encoder
	if job.Options.Rule == perceptron.Averaged || job.From != nil {
		e = e.WithoutFerns() // Training and scoring work out a byte for each.
	}
	x, err := prepare.Lifted(ctx, e, b, job.usesUp(b.X), job.Options.Threads, useSmallerLift)
	return x, at(d.Info.Source, err)
}

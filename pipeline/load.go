package pipeline

import (
	"context"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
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
	schema.CellCounts

	fileRows []int32 // as in rows.Block
}

// RowNumber returns the number, among the file's data rows and from 1, of row i.
func (d *Data) RowNumber(i int) int { return d.block(nil).FileRow(i) + 1 }

// block returns the rows of d, with x as their inputs.
func (d *Data) block(x *matrix.Matrix) *rows.Block {
	return &rows.Block{X: x, Y: d.Y, Weights: d.Weights, FileRows: d.fileRows}
}

// with returns data like d that has the rows of b, as they stand.
func (d *Data) with(b *rows.Block) *Data {
	other := *d
	other.Dataset = &perceptron.Dataset{X: b.X, Y: b.Y, Weights: b.Weights, Labels: d.Labels, Encoder: d.Encoder}
	other.Plain, other.fileRows = b.X, b.FileRows
	return &other
}

// Load reads all of a source and turns it into inputs and classes.
func Load(ctx context.Context, src Source, job Job) (*Data, error) {
	roles, all, err := readAll(ctx, src, job)
	if err != nil {
		return nil, err
	}
	return job.load(ctx, prepare.InMemory(ctx, roles, all), src.Notify)
}

func readAll(ctx context.Context, src Source, job Job) (roles prepare.Roles, all prepare.Chunk, err error) {
	roles, err = src.file(job).Read(ctx, 0, func(_ prepare.Roles, c prepare.Chunk) error {
		all = c
		return nil
	})
	return roles, all, err
}

// load fits the features to some rows. The result has the rows too, if they are held in memory.
func (job Job) load(ctx context.Context, rows prepare.Local, notify prepare.Notify) (*Data, error) {
	f, err := prepare.Fit(rows, job.From, job.Lift, job.Options, notify)
	if err != nil {
		return nil, err
	}
	d := &Data{
		Dataset: &perceptron.Dataset{Labels: f.Labels, Encoder: f.Encoder},
		Info:    f.Info, LeftOut: f.LeftOut, LabelGuessed: f.LabelGuessed, CellCounts: f.Binding.CellCounts,
	}
	if rows.Rows().Whole == nil {
		return d, nil
	}
	d = d.with(rows.Rows().Whole)
	return d, d.finishLift(ctx, job)
}

// AddLift gives the lift of a job to data that was loaded with none.
func (d *Data) AddLift(ctx context.Context, job Job) error {
	rows := prepare.Hold(ctx, d.block(d.Plain))
	if err := prepare.FitLift(&rows, d.Encoder, d.Plain.Rows, job.Lift, job.Options.Seed); err != nil {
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

var useSmallerLift = message.New("pipeline:use_smaller_lift")

// lift sets d.X from d.Plain and the encoder.
func (d *Data) lift(ctx context.Context, job Job) (err error) {
	const large = 1 << 20 // values
	useUp := job.onlyTrains && len(d.Plain.Values) > large
	e := d.Encoder
	if job.Options.Rule == perceptron.Averaged || job.From != nil {
		e = e.WithoutFerns() // Training and scoring work out a byte for each.
	}
	d.X, err = prepare.Lifted(ctx, e, d.block(d.Plain), useUp, job.Options.Threads, useSmallerLift)
	if useUp && d.X != d.Plain {
		d.Plain = nil
	}
	return at(d.Info.Source, err)
}

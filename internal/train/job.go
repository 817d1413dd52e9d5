package train

import (
	"context"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fern"
	"github.com/perceptron/perceptron/internal/message"
)

// A Job is a whole run.
type Job struct {
	Config
	Targets   []Target // one for each neuron
	OneWinner bool     // whether the neurons are the classes of one label
	Off       float64  // the output of a neuron that does not fire, for reports
	Start     Start

	// Each visits the blocks of a pass, counted from 1. Pass 0 only looks.
	Each         func(pass int, visit func(*Block) error) error
	Whole        *Block // the one block, if the data is in memory
	Encoder      *feature.Encoder
	Rows, Values int // in all the blocks. The values are those stored, with one for each fern.
	Sparse       bool
	LacksFerns   bool // whether the rows leave out the inputs of the encoder's ferns
	Balanced     bool // whether the class weights are ratios of counts

	Epochs     int  // 0: the rows are scored once, and the start is kept
	MaxUpdates int  // 0: no limit
	PlainMean  bool // never move a mean toward the last weights to get every row right
	Arithmetic Arithmetic
	Shuffle    bool
	Seed       uint64
	Threads    int

	OnStep func(Step)        // may be nil
	OnPass func(Pass, Layer) // may be nil

	units units
	table *fernTable // the weights, if the run learns from the codes of ferns
}

// An Outcome is the end of a run.
type Outcome struct {
	Kept, Last  Layer // which share their weights where the rule keeps the last
	History     []Pass
	Epochs      int         // passes with an update
	Updates     int         // rows that moved some neuron
	AllRight    bool        // whether Kept gets every row right
	BestOfAll   bool        // for a pocket, whether every set of weights was scored
	Alpha, Gram [][]float64 // for dual weights

	Exact     bool
	Inexact   *message.Message // why a run that was to be exact is not
	Binary    bool             // if Exact: whether plain float64 would have been exact too
	NetPlaces int              // if Exact: the decimal places to round net inputs to
	Ties      []Tie
}

// Run shows the rows until a pass is clean, or the epochs or the updates are used up.
func (j Job) Run(ctx context.Context) (*Outcome, error) {
	if err := j.settleFerns(ctx); err != nil {
		return nil, err
	}
	start := j.Start.Layer(len(j.Targets), j.Encoder.Width())
	if j.Arithmetic != Float {
		return j.runExactly(ctx, start)
	}
	out, err := j.learn(ctx, start)
	if err == nil {
		err = j.finish(ctx, out)
	}
	if ferns := j.Encoder.Ferns; err == nil && j.table == nil && j.Kind == Averaged && ferns.Width() > 0 {
		fern.Round(ferns, out.Kept.Weights) // A table has rounded its own.
	}
	return out, err
}

// changeRows has the job read each block as change makes it. Data in memory is changed only once.
func (j *Job) changeRows(change func(*Block) (*Block, error)) error {
	each := j.Each
	if j.Whole != nil {
		var whole *Block
		if err := each(0, func(b *Block) (err error) {
			whole, err = change(b)
			return err
		}); err != nil {
			return err
		}
		j.Whole, change = whole, func(*Block) (*Block, error) { return whole, nil }
	}
	j.Each = func(pass int, visit func(*Block) error) error {
		return each(pass, func(b *Block) error {
			changed, err := change(b)
			if err != nil {
				return err
			}
			return visit(changed)
		})
	}
	return nil
}

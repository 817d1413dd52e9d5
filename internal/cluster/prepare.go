package cluster

import (
	"bytes"
	"cmp"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/pipeline"
)

// partitionSize is the default size of a partition's inputs, in bytes.
const partitionSize = 128 << 20

// prepare fixes the features and the scaling over all the data, and leaves the engine with one block in each partition.
func (r *run) prepare() error {
	lift := r.job.Lift
	if lift == nil && r.saved.isVersion1() {
		lift = pipeline.NoLift
	}
	o := r.job.Options
	o.HasMargin = o.HasMargin || r.saved.hasFixedMargin() // Its inputs, too, are made as they were.
	if _, err := prepare.Fit(r, r.job.From, lift, o, r.job.Notify); err != nil {
		return err
	}
	moments, err := r.measure(joinStep)
	if err != nil {
		return err
	}
	if err := r.settle(moments); err != nil {
		return err
	}
	if err := r.engine.Advance(r.ctx, 0); err != nil {
		return err
	}
	return r.rehearse()
}

// rehearse makes a run of no epochs on a sample of the rows. So the options are checked against the data, and the
// start weights and a margin that is to vary are settled, just as on one machine.
func (r *run) rehearse() error {
	const sampleRows = 500
	o := r.each
	o.KeepStart, o.Start, o.RandomStart = true, r.options.Start, r.options.RandomStart
	m, err := r.trainOnSample(max(1, r.features.Rows/sampleRows), o)
	if err != nil {
		return err
	}
	settled := m.Training.Settings
	r.start, r.options.Start, r.options.Margin, r.each.Margin = m.Layer, settled.Start, settled.Margin, settled.Margin
	return nil
}

// trainOnSample trains here, on some of the partitions' rows.
func (r *run) trainOnSample(oneIn int, o perceptron.Options) (*perceptron.Model, error) {
	parts, err := r.Sample(oneIn)
	if err != nil {
		return nil, err
	}
	b, f := parts[0], r.features
	if !weighty(b) {
		b.Weights = nil
	}
	d := &perceptron.Dataset{X: b.X, Y: b.Y, Weights: b.Weights, Encoder: f.Encoder, Labels: f.Labels}
	res, err := perceptron.Train(r.ctx, d, o)
	if err != nil {
		return nil, err
	}
	return res.Model, nil
}

// Encode has the workers encode their pieces, and deals the rows out.
func (r *run) Encode(f *prepare.Features) error {
	r.features = f
	if err := r.share(); err != nil {
		return err
	}
	req := request{Step: packStep, Reading: r.reading, Partitions: r.partitions, Encoder: f.Encoder, Labels: f.Labels}
	if err := r.ask(req, r.order, func(a *reply) { f.Binding.Merge(a.CellCounts) }); err != nil {
		return r.place(err)
	}
	return r.engine.Advance(r.ctx, r.partitions)
}

// share settles the number of partitions. The default depends on the data alone, and so the model does.
func (r *run) share() error {
	e, rows := r.features.Encoder, r.features.Rows
	width, size := e.Width(), 12*(r.stored+rows*len(e.Columns))
	if e.HasText() {
		const termsAByte = 3 // about as many as words, their pairs and their parts give
		for _, p := range r.reading.Pieces {
			size += 12 * termsAByte * p.Size
		}
	}
	added := width - e.PlainWidth()
	if r.job.From == nil && r.job.Lift != nil && r.job.Lift != pipeline.RankLift {
		added = fitting.Stored(e, r.job.Lift)
		width += added
	}
	size = min(size+12*rows*added, 8*rows*width)
	if err := train.CheckSize(r.neurons(), width); err != nil {
		return err
	}
	const mostPartitionSize = 8 << 30
	r.partitions = cmp.Or(r.job.Partitions, max(2, 1+size/partitionSize))
	if each := size / r.partitions; each > mostPartitionSize {
		return optionError("spark:large_partitions", "size", each>>20, "most", mostPartitionSize>>20)
	}
	if r.partitions > rows {
		r.partitions = rows
		r.job.Notify(message.New("spark:few_rows", "n", rows))
	}
	return nil
}

// Moments measures the plain inputs.
func (r *run) Moments() (*fitting.Moments, error) { return r.measure(measureStep) }

// Sample gathers some of the encoded rows.
func (r *run) Sample(oneIn int) ([]*rows.Block, error) {
	all := new(rows.Block)
	var damaged error
	err := r.askAll(request{Step: sampleStep, OneIn: oneIn}, func(a *reply) {
		damaged = cmp.Or(damaged, all.Read(bytes.NewReader(a.Sample)))
	})
	return []*rows.Block{all}, cmp.Or(err, damaged)
}

// measure counts the classes, and returns the moments of the inputs.
func (r *run) measure(s step) (*fitting.Moments, error) {
	moments, weighty := new(fitting.Moments), false
	r.counts = nil
	for _, l := range r.features.Labels {
		r.counts = append(r.counts, make([]int, len(l.Classes)))
	}
	err := r.askAll(request{Step: s, Encoder: r.features.Encoder}, func(a *reply) {
		moments.Merge(&a.Moments)
		weighty = weighty || a.Weighty
		for k, counts := range a.Counts {
			for class, n := range counts {
				r.counts[k][class] += n
			}
		}
	})
	if err == nil && !weighty {
		err = message.New("train:no_weight")
	}
	return moments, err
}

// askAll runs a step on the blocks of every partition, which must still hold every row.
func (r *run) askAll(req request, visit func(*reply)) error {
	rows := 0
	req.Labels = r.features.Labels
	err := r.ask(req, upTo(r.partitions), func(a *reply) {
		rows += a.Rows
		visit(a)
	})
	if err == nil && rows != r.features.Rows {
		err = message.New("spark:lost_rows", "held", rows, "n", r.features.Rows)
	}
	return err
}

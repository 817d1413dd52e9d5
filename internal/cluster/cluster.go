// Package cluster trains on Apache Spark by iterative parameter mixing (McDonald, Hall
// and Mann, 2010): each round, every partition runs an epoch from the shared weights,
// and the results are averaged.
//
// [Train] decides and mixes, on the user's machine. [Work] reads and learns, on the
// executors. Between them an [Engine] only stores bytes and pipes them to workers.
package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/hidden"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// MaxPartitions is the most partitions that a run may have.
const MaxPartitions = 1 << 20

// A Job is all that the user asks of a run. Options.Epochs limits the rounds.
type Job struct {
	pipeline.Job
	Data       string // a file, folder or pattern, as Spark takes it
	Read       table.Options
	Partitions int // 0: by the size of the data

	Checkpoint string // the file that each round is saved to
	Resume     bool

	Notify  func(*message.Message)
	OnRound func(pass perceptron.Pass, limit int, took time.Duration) // after its checkpoint is written
}

// A Result is a run, which holds no rows, and how it was shared out.
type Result struct {
	*pipeline.Run
	Partitions int
}

// Validate returns a [*perceptron.OptionError] for a job that cannot run on a cluster.
func (job *Job) Validate() error {
	switch o := job.Options; {
	case o.Rule == perceptron.Pocket || o.Rule.Solves() || o.Rule == perceptron.Dual:
		return refuse("rule", string(o.Rule), "spark:instead_rule")
	case o.Arithmetic == perceptron.Exact:
		return refuse("arithmetic", string(o.Arithmetic), "spark:instead_train")
	case o.MaxUpdates > 0:
		return refuse("max-updates", "", "spark:instead_train")
	case o.KeepStart:
		return refuse("epochs", "0", "spark:instead_train")
	case o.Penalty == perceptron.L1 || o.Penalty == perceptron.ElasticNet:
		return refuse("penalty", string(o.Penalty), "spark:instead_penalty")
	case job.Lift == pipeline.AutoLift:
		return refuse("lift", "auto", "spark:instead_lift")
	case !slices.Contains([]string{"", "csv", "tsv", "libsvm", "svm", "svmlight", "parquet"}, job.format()):
		return refuse("format", job.Read.Format, "spark:instead_format")
	case job.Partitions < 0 || job.Partitions > MaxPartitions:
		return optionError("spark:bad_partitions", "n", job.Partitions, "most", MaxPartitions)
	}
	return job.Job.Validate()
}

// refuse returns the error for a setting that a cluster cannot take. Instead is the id of what to do.
func refuse(name, value, instead string) error {
	return optionError("spark:cannot_use", "option", message.Option{Name: name, Value: value}, "hint", message.New(instead))
}

func optionError(id string, args ...any) error {
	return &perceptron.OptionError{Cause: message.New(id, args...)}
}

// A run is a job on its way. It is the [prepare.Source] of the rows that its engine holds.
type run struct {
	ctx    context.Context
	engine Engine
	job    *Job
	saved  *checkpoint // to go on from, or nil

	reading    *reading
	order      []int // the partitions that hold a piece, in the order of the data
	stored     int   // values in sparse rows
	features   *prepare.Features
	partitions int
	counts     [][]int // of each class of each label

	options perceptron.Options // with the defaults filled in
	each    perceptron.Options // those of a partition's epoch
	start   perceptron.Layer
}

// Train learns from data that an engine holds. It calls start, which is slow, only once the job seems sound.
func Train(ctx context.Context, job *Job, start func() (Engine, error)) (*Result, error) {
	if err := job.Validate(); err != nil {
		return nil, err
	}
	saved, err := job.resumed()
	if err != nil {
		return nil, err
	}
	r := &run{ctx: ctx, job: job, saved: saved}
	if r.engine, err = start(); err != nil {
		return nil, err
	}
	if err := r.prepare(); err != nil {
		return nil, err
	}
	return r.learn()
}

func (r *run) neurons() int { return layer.Neurons(r.features.Labels) }

// defaultRounds is the limit for the rules that mix. A partition of few rows learns little in a round.
func defaultRounds(rowsEach int) int { return min(max(30, 10_000/rowsEach), 60) }

// settle fills in the defaults, given the moments of all the rows.
func (r *run) settle(moments *fitting.Moments) error {
	o := r.job.Options
	if from := r.job.From; from != nil {
		o.Start = new(from.Learnt())
		if from.Tuned() {
			prepare.Notify(r.job.Notify).Tell(message.New("resume:lost_on_cluster"))
		}
	}
	if o.Rule != perceptron.Batch {
		o.Epochs = cmp.Or(o.Epochs, defaultRounds(r.features.Rows/r.partitions))
		if r.partitions > 1 {
			o.Shuffle = cmp.Or(o.Shuffle, new(true)) // Else each partition of sorted data would end on the same class.
		}
	}
	if r.saved.hasFixedMargin() {
		o = r.withFixedMargin(o)
	}
	// A round takes the weights only as far as the rows of one partition do.
	hidden.Settle(&o, r.features.Encoder, r.features.Labels, r.features.Rows/r.partitions)
	if *o.Scale {
		o.Scaler = fitting.Scaler(r.features.Encoder, moments, !o.NoBias && !o.FixedBias)
	}
	r.options, r.each = o, r.forPartitions(o)
	if o.Balanced && len(r.features.Labels) > 1 {
		return optionError("spark:balanced_labels")
	}
	return o.Validate()
}

// forPartitions returns the options of a partition's epoch. Balanced weights must be those of all the rows.
func (r *run) forPartitions(o perceptron.Options) perceptron.Options {
	if o.Balanced {
		weights, _ := train.WeighClasses(r.features.Labels, true, r.counts, nil)
		o.Balanced, o.ClassWeights = false, map[string]float64{}
		for class, name := range r.features.Labels[0].Classes {
			o.ClassWeights[name] = weights[0][class]
		}
	}
	o.Start, o.RandomStart, o.Arithmetic = nil, false, perceptron.Float64
	return o
}

package request

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/separate"
)

// ErrInterrupted is why a check that its user stopped is undecided.
var ErrInterrupted error = message.New("cli:check_interrupted")

// A Check asks whether data can be separated. [Check.Load] and then [Check.Decide] answer it.
type Check struct {
	Job      pipeline.Job
	Data     *pipeline.Data
	Findings *pipeline.Findings
	Took     time.Duration

	options separate.Options
	limit   time.Duration
}

// Check returns the question that r asks.
func (r *Request) Check() (*Check, error) {
	job, err := r.Encoding()
	if err != nil {
		return nil, err
	}
	job.Options.Multiclass = perceptron.Argmax
	job.Options.Threads = max(0, job.Options.Threads)
	c := &Check{Job: job, options: separate.Options{
		MaxMargin: r.On("max-margin"), FewestErrors: r.On("fewest-errors"),
		NoBias: job.Options.NoBias, Seed: job.Options.Seed,
	}}
	c.limit, err = parseTimeout(r.Value("timeout"))
	return c, err
}

// parseTimeout reads a time with its unit, or a number of seconds.
func parseTimeout(s string) (time.Duration, error) {
	for _, unit := range []string{"", "s"} {
		if limit, err := time.ParseDuration(s + unit); err == nil && limit >= 0 {
			return limit, nil
		}
	}
	return 0, Usage("cli:bad_timeout", "value", s)
}

// Load reads the data, with no lift as yet but that of ranks, whose gaps are marked as it is read.
func (c *Check) Load(ctx context.Context, src pipeline.Source) (err error) {
	job := pipeline.Job{Columns: c.Job.Columns, Options: c.Job.Options}
	if c.Job.Lift == pipeline.RankLift {
		job.Lift = pipeline.RankLift
	}
	c.Data, err = pipeline.Load(ctx, src, job)
	return err
}

// Decide lifts the data and seeks the proofs. The time limit is for both.
func (c *Check) Decide(ctx context.Context, notify func(*message.Message)) (err error) {
	started := time.Now()
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.limit, math.MaxInt64))
	defer cancel()
	if err := c.Data.AddLift(ctx, c.Job); err != nil && ctx.Err() == nil {
		return err
	}
	notify(Caveat(c.Data))
	c.Findings, err = c.Data.Check(ctx, c.options, c.Job.Options.Threads)
	c.Took = time.Since(started)
	return err
}

// Undecided says why some finding lacks a proof, or has not closed in on the fewest errors. Else it returns nil.
func (c *Check) Undecided() error {
	for _, f := range c.Findings.All() {
		switch {
		case f.Undecided == nil:
		case errors.Is(f.Undecided, context.Canceled):
			return ErrInterrupted
		case errors.Is(f.Undecided, context.DeadlineExceeded) && f.Proof != nil:
			return message.New("cli:fewest_timed_out", "subject", f.Subject(), "limit", c.limit)
		case errors.Is(f.Undecided, context.DeadlineExceeded):
			return message.New("cli:check_timed_out", "subject", f.Subject(), "limit", c.limit)
		case f.Proof != nil:
			return message.WithHint(f.Undecided, message.New("cli:fewest_fewer"))
		default:
			return message.WithHint(f.Undecided, message.New("cli:check_fewer"))
		}
	}
	return nil
}

// Caveat says how the rows of a verdict differ from the file, or returns nil if they do not.
func Caveat(d *pipeline.Data) *message.Message {
	if caveats := Caveats(d); len(caveats) > 0 {
		return message.New("cli:caveat", "caveats", message.Clauses(caveats...))
	}
	return nil
}

// Caveats say how the inputs that a verdict is about differ from the cells of the file.
func Caveats(d *pipeline.Data) []*message.Message {
	text, weightless := 0, 0
	for _, w := range d.Weights {
		if w == 0 {
			weightless++
		}
	}
	for _, c := range d.Encoder.Columns {
		if c.Kind == feature.Category {
			text++
		}
	}
	return slices.DeleteFunc([]*message.Message{
		message.New("verdict:caveat_filled", "n", d.Filled),
		message.New("verdict:caveat_one_hot", "n", text),
		message.New("verdict:caveat_blank", "n", d.Blank),
		message.New("verdict:caveat_rounded", "n", d.Rounded),
		message.New("verdict:caveat_added", "n", d.Encoder.Width()-d.Encoder.PlainWidth()),
		message.New("verdict:caveat_weightless", "n", weightless),
	}, func(caveat *message.Message) bool { return caveat.Arg("n") == 0 })
}

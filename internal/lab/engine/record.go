package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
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
	updated bool
	after   *perceptron.Layer // the weights; steps that leave them alone share them
	signals []float64         // as [shown] lists them; under the dual rule, then the row's α
}

// A recording is a whole run, which the page may visit in any order. Nothing changes it.
type recording struct {
	*trainingSet
	request string        // the set-up, as the page sent it
	result  *pipeline.Run // nil if the max-margin rule found no margin
	steps   []step
	course  course
}

// A course sums up the whole run.
type course struct {
	Steps    int                `json:"steps"`
	Ends     []int              `json:"ends"`   // the last step of each pass
	Errors   []int              `json:"errors"` // for each pass, the rows on which any neuron erred
	Updates  int                `json:"updates"`
	Exact    bool               `json:"exact"`
	Notices  []Text             `json:"notices,omitempty"`
	Epochs   int                `json:"epochs"`
	Stop     perceptron.Stop    `json:"stop"`     // or "inseparable"
	Cut      bool               `json:"cut"`      // whether the lab lowered the epoch limit
	Settings perceptron.Options `json:"settings"` // with the defaults filled in
	OwnFile  bool               `json:"ownFile"`  // whether the command names the user's file, and not the data download
	Last     *perceptron.Layer  `json:"last"`
}

// run returns the recording of a set-up. Only a new one is decoded.
func (e *Engine) run(ctx context.Context, request json.RawMessage) (*recording, error) {
	if r := e.latest.Load(); r != nil && r.request == string(request) {
		return r, nil
	}
	s := new(setup)
	if json.Unmarshal(request, s) != nil {
		return nil, errUnreadable
	}
	t, err := s.load(ctx)
	if err != nil {
		return nil, err
	}
	r := &recording{trainingSet: t, request: string(request)}
	if err := r.record(ctx); err != nil {
		return nil, err
	}
	e.latest.Store(r)
	return r, nil
}

// record trains, for as many of the epochs as are sure to fit the limit.
func (r *recording) record(ctx context.Context) error {
	o, c := &r.job.Options, &r.course
	room := min(maxEpochs, maxRecorded/(r.X.Rows*layer.Neurons(r.Labels)*(r.X.Cols+6)))
	if room == 0 {
		return message.New("lab:long_epoch", "limit", maxRecorded)
	}
	if r.options().Epochs > room {
		o.Epochs, c.Cut = room, true
	}
	c.Ends, c.Errors, c.Stop, c.Settings, c.OwnFile = []int{}, []int{}, "inseparable", r.options(), r.setup.Origin != nil

	r.steps = []step{{row: startStep, after: cmp.Or(o.Start, r.fitted(weights{}))}}
	if o.RandomStart {
		start, err := r.untrained(ctx, *o)
		if err != nil {
			return err
		}
		r.steps[0].after = &start.Layer
	}
	job := r.job
	job.Options.OnStep, job.Options.OnEpoch = r.onStep, r.onEpoch
	run, err := pipeline.Learn(ctx, r.Data, job)
	if err == nil {
		r.finish(run)
	} else if !errors.As(err, new(*perceptron.InseparableError)) {
		return err
	}
	c.Steps, c.Last = len(r.steps)-1, r.steps[len(r.steps)-1].after
	return nil
}

func (r *recording) onStep(s perceptron.Step) {
	now := step{row: int32(s.Row), pass: int32(s.Pass), updated: s.Updated, after: r.steps[len(r.steps)-1].after}
	if s.Updated && !r.byEpochs() {
		now.after = new(s.After)
	}
	now.signals = slices.Concat(s.Net, s.Output, s.Target, s.Error, s.Factor)
	for _, alpha := range s.Alpha {
		now.signals = append(now.signals, alpha[s.Row])
	}
	r.steps = append(r.steps, now)
	if len(r.course.Errors) < s.Pass {
		r.course.Errors = append(r.course.Errors, 0)
	}
	if !slices.Equal(s.Output, s.Target) {
		r.course.Errors[s.Pass-1]++
	}
}

func (r *recording) onEpoch(p perceptron.Pass, l perceptron.Layer) {
	if r.byEpochs() && p.Updates > 0 {
		r.steps = append(r.steps, step{row: batchStep, pass: int32(p.Number), updated: true, after: new(l.Clone())})
	}
	r.course.Ends = append(r.course.Ends, len(r.steps)-1)
}

// byEpochs reports whether the weights move once in an epoch, and not with each row.
func (r *recording) byEpochs() bool { return r.job.Options.Rule == perceptron.Batch }

// finish takes in the result. Its ties and its curve get the page's numbers: the steps count the batch updates too,
// the rows are those of the file, and an error is a wrong row.
func (r *recording) finish(run *pipeline.Run) {
	c, taken := &r.course, run.Model.Training.Settings
	r.result, r.decimals = run, run.Model.NetDecimals
	if rule := taken.Rule; rule == perceptron.Pocket || rule == perceptron.Averaged || rule.Solves() {
		r.steps = append(r.steps, step{row: resultStep, pass: int32(len(c.Ends)), updated: true, after: &run.Model.Layer})
	}
	for k, tie := range run.Ties {
		isTie := func(s step) bool { return int(s.pass) == tie.Pass && int(s.row) == tie.Row }
		run.Ties[k].Step, run.Ties[k].Row = slices.IndexFunc(r.steps, isTie), r.setup.Data.fileRow(tie.Row)
	}
	for pass, wrong := range c.Errors {
		run.History[pass].Errors = wrong
	}
	c.Epochs, c.Stop, c.Updates, c.Exact = run.Epochs, run.Stop, run.Updates, run.Arithmetic == perceptron.Exact
	c.Settings.Margin, c.Settings.MarginSpread = taken.Margin, taken.MarginSpread
	for _, notice := range run.Notices() {
		c.Notices = append(c.Notices, Tell(notice))
	}
}

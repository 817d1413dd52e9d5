package report

import (
	"cmp"
	"fmt"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// mostJSONWeights is the most weights that train gives as JSON. Show has them all.
const mostJSONWeights = 100_000

// A Run says what train or spark read, what it did, why it stopped and how well the model does.
type Run struct {
	summary
	Accuracy   measure                   `json:"accuracy"`
	Separable  *bool                     `json:"separable"`
	Witness    []pipeline.WitnessRow     `json:"witness,omitempty"`
	Reason     string                    `json:"reason,omitempty"`
	Fewest     each[*certificate.Fewest] `json:"fewest_errors,omitempty"`
	Margins    []perceptron.WidestMargin `json:"margins,omitempty"`
	Margin     float64                   `json:"margin,omitempty"` // the least of them
	FitSeconds float64                   `json:"fit_seconds"`

	TestAccuracy *measure  `json:"test_accuracy,omitempty"`
	Test         *Score    `json:"test,omitempty"`
	FoldAccuracy []measure `json:"fold_accuracy,omitempty"`
	FoldSpread   *spread   `json:"fold_spread,omitempty"`
	Leaks        *leaks    `json:"leaks,omitempty"`
	Warnings     []string  `json:"warnings,omitempty"`

	Arithmetic perceptron.Arithmetic `json:"arithmetic"`
	FromScript map[string]string     `json:"from_script,omitempty"`
	Ties       []int                 `json:"tie_steps,omitempty"`
	Alpha      each[[]float64]       `json:"alpha,omitempty"`
	Gram       [][]float64           `json:"gram,omitempty"`
	Runs       []pipeline.Trial      `json:"runs,omitempty"`
	History    []perceptron.Pass     `json:"history,omitempty"`

	// The command fills in these.
	Trace       *trace.Trace `json:"trace,omitempty"`
	Partitions  int          `json:"partitions,omitempty"` // of a cluster
	Checkpoint  string       `json:"-"`                    // the file that a cluster can go on from
	Saved       string       `json:"-"`                    // the model's file
	DefaultRule bool         `json:"-"`                    // whether the user named no rule

	run      *pipeline.Run
	job      pipeline.Job
	verdict  *pipeline.Verdict
	training *Score
	warnings []*message.Message // of the leaks, and then of the score that judges the model
}

// Run returns the report of a job's run.
func (f Form) Run(job pipeline.Job, run *pipeline.Run, verdict *pipeline.Verdict) (*Run, error) {
	s, err := f.summarise(run.Model)
	if err != nil {
		return nil, err
	}
	r := &Run{
		summary: s, Separable: verdict.Separable, Margins: run.Margins(), FitSeconds: run.FitTime.Seconds(),
		Arithmetic: run.Arithmetic, Alpha: run.Alpha, Gram: run.Gram, Runs: run.Trials, History: run.History,
		FromScript: run.FromScript, run: run, job: job, verdict: verdict,
	}
	if len(r.Weights)*len(r.Features) > mostJSONWeights || f.JSON && run.Model.Encoder.Ferns != nil {
		r.Weights = nil
	}
	if found := verdict.Witness; found != nil {
		r.Witness, r.Reason = found.Witness(), f.Print(found.Reason())
	}
	if len(verdict.Fewest) == len(run.Model.Bias) {
		for _, found := range verdict.Fewest {
			r.Fewest = append(r.Fewest, found.Fewest())
		}
	}
	for k, widest := range r.Margins {
		if k == 0 || widest.Margin < r.Margin {
			r.Margin = widest.Margin
		}
	}
	for _, tie := range run.Ties {
		r.Ties = append(r.Ties, tie.Step)
	}
	r.judge()
	return r, nil
}

// judge fills in the scores.
func (r *Run) judge() {
	// JSON gives few facts of the training rows, so their score needs none of the long lists.
	r.training = Form{Printer: r.form.Printer}.Score(r.run.Score, r.model)
	r.Accuracy, r.Leaks = r.training.Accuracy, leaksOf(r.job, r.run)
	if r.run.Test != nil {
		r.Test = r.form.Score(r.run.Test, r.model)
		r.TestAccuracy = &r.Test.Accuracy
	}
	// Rows that were only added to a model tell nothing of it.
	if s := cmp.Or(r.Test, r.training); r.Test != nil || !r.model.Training.Added() {
		r.warnings = append(r.Leaks.warnings(s.Accuracy), s.warnings...)
		if r.run.Data.X == nil {
			r.adviseNoThreshold()
		}
		r.Warnings = r.form.withNextSteps(r.warnings)
	}
	for _, fold := range r.run.Folds {
		r.FoldAccuracy = append(r.FoldAccuracy, measure(fold.Accuracy()))
	}
	if r.run.Folds != nil {
		r.FoldSpread = spreadOf(r.run)
	}
}

// Text leads with the score on unseen rows, if any. It then tells the run in order, and ends with one next step.
func (r *Run) Text() string {
	var l lines
	if r.Test != nil {
		l.addTest(r)
		l.put(blank)
	}
	l.addRead(r)
	l.add("cli:prepared", "steps", r.preparation(r.run.Data.Filled))
	if r.Partitions == 0 {
		l.addAutoLift(r.model.Encoder, r.job, r.verdict.Witness)
	}
	if r.DefaultRule && r.Rule == perceptron.Averaged && r.exercise() {
		l.add("cli:rule_default", "settings", r.settings())
	} else {
		l.add("cli:rule", "settings", r.settings())
	}
	l.addScript(r.FromScript)
	l.put(r.stop())
	l.addCourse(r)
	l.addDecision(&r.summary)
	l.addTraining(r)
	for k, margin := range r.Margins {
		l.addMargin(r.neuronName(k, len(r.Margins)), margin)
	}
	l.addWeights(r.shortWeights())
	l.addTrials(r.run)
	next := l.addVerdict(r)
	next = cmp.Or(l.addFewestOfRun(r), next, r.nextStep())
	l.addSaved(r.Saved)
	l.put(next)
	return l.text(r.form)
}

// addRead tells of the file, its labels and the columns that were left out.
func (l *lines) addRead(r *Run) {
	d := r.run.Data
	l.add("cli:read", "n", r.Rows, "columns", describeColumns(r.model.Encoder), "file", d.Info.Source)
	for k, c := range r.run.Score.Labels {
		line := describeLabel(&c)
		if d.LabelGuessed && k == len(r.run.Score.Labels)-1 {
			line = message.New("columns:report_guess", "line", line)
		}
		l.put(line)
	}
	if len(d.LeftOut) > 0 {
		l.add("cli:left_out", "names", quoted(d.LeftOut))
	}
}

func describeLabel(c *pipeline.Confusion) *message.Message {
	var counted []string
	for k, class := range c.Classes {
		counted = append(counted, fmt.Sprintf("%s (%d)", class, c.Actual[k]))
	}
	classes := message.List(counted)
	if len(c.Classes) == 2 {
		return message.New("cli:label_positive", "name", c.Name, "classes", classes, "positive", c.Classes[1])
	}
	return message.New("cli:label", "name", c.Name, "classes", classes)
}

// addCourse adds what the pocket and the dual rule have to tell.
func (l *lines) addCourse(r *Run) {
	const mostAlphas = 40
	pocketed := r.Rule == perceptron.Pocket && !r.converged() && !r.model.Training.Settings.KeepStart
	switch {
	case r.Alpha != nil && len(r.Alpha)*len(r.Alpha[0]) <= mostAlphas:
		digits := trace.Digits{Exact: r.Arithmetic == perceptron.Exact}
		l.add("cli:alpha", "alpha", digits.Tuples(", ", r.Alpha...))
	case pocketed && r.run.BestOfAll:
		l.add("cli:pocket_of_all")
	case pocketed:
		l.add("cli:pocket_of_some")
	}
}

// addTest judges a run by the rows that it did not learn from.
func (l *lines) addTest(r *Run) {
	s, folds := r.Test, cmp.Or(r.FoldSpread, new(spread))
	line := message.New("cli:accuracy_held_out", s.accuracy()...)
	switch {
	case r.job.Test != nil:
		line = message.New("cli:accuracy_test", s.accuracy()...)
	case r.job.From != nil:
		line = message.New("cli:accuracy_set_aside", s.accuracy()...)
	}
	if by := r.job.Columns.SplitBy; by != "" && r.job.Test == nil {
		line = message.New("cli:split_by", "score", line, "name", by)
	}
	if r.FoldSpread != nil {
		line = message.New("cli:in_folds", "score", line, "n", len(r.FoldAccuracy), "points", 100*folds.Accuracy)
	}
	l.put(s.withBaseline(line))
	l.addWarnings(r.warnings)
	if r.Leaks.harmlessRepeats(s.Accuracy) {
		l.add("cli:repeats", "text", r.Leaks.repeats())
	}
	for label := 0; label < len(s.Classes) && len(s.Classes) <= mostLabelsJudged; label++ {
		l.addClasses(s, label)
		l.put(cmp.Or(s.ranking(label, folds), s.balanced(label, folds)))
	}
}

// addTraining gives the accuracy on the training rows, and judges by it if there is no other score.
func (l *lines) addTraining(r *Run) {
	line := message.New("cli:accuracy_training", r.training.accuracy()...)
	judges := r.Test == nil && !r.model.Training.Added()
	if judges && !r.exercise() {
		line = r.training.withBaseline(line)
	}
	l.put(line)
	if judges {
		l.addWarnings(r.warnings)
	}
}

// shortWeights gives a line for each neuron. Many weights, or the mean weights of noisy rows, are for show.
func (r *Run) shortWeights() (neurons []any) {
	const mostInputs, mostNeurons = 8, 4
	if len(r.model.Weights[0]) > mostInputs || len(r.Bias) > mostNeurons || r.Rule == perceptron.Averaged && r.noisy() {
		return nil
	}
	// Whoever asks for float64 wants to see its last digits.
	t := r.model.Training
	digits := trace.Digits{Exact: r.Shift == nil && (t.Arithmetic == perceptron.Exact || t.Settings.Arithmetic != "")}
	for k, w := range r.Weights {
		text := fmt.Sprintf("w = %s, b = %s", digits.Tuples(", ", w), digits.Tuples("", r.Bias[k:k+1]))
		neurons = append(neurons, ofNeuron(r.neuronName(k, len(r.Bias)), text))
	}
	return neurons
}

// neuronName names neuron k, unless it is the only one listed.
func (r *Run) neuronName(k, listed int) string {
	if listed == 1 {
		return ""
	}
	return explain.NeuronName(r.model.Labels, k)
}

// addScript names the settings that a script gave, as flags.
func (l *lines) addScript(settings map[string]string) {
	var flags []message.Option
	for _, o := range option.Table {
		if value, found := settings[o.Name]; found {
			flags = append(flags, message.Option{Name: o.Name, Value: value})
		}
	}
	if flags != nil {
		l.add("cli:from_script", "settings", message.List(flags))
	}
}

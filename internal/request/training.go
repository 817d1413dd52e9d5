package request

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
)

// Encoding returns the job as far as its inputs: the roles of the columns, and the lift.
func (r *Request) Encoding() (job pipeline.Job, err error) {
	job = r.Job
	if c := job.Columns.Case; c != "" && c != feature.MergeCase && c != feature.KeepCase {
		return job, Usage("cli:bad_case", "value", c)
	}
	if job.Columns.Classes, err = parseClasses(job.Columns.Classes); err != nil {
		return job, err
	}
	job.Lift, err = ParseLift(r.Value("lift"))
	return job, err
}

// parseClasses reads each list as a row of CSV, so a class that holds a comma goes in double quotes.
func parseClasses(lists []string) (classes []string, err error) {
	for _, list := range lists {
		row := csv.NewReader(strings.NewReader(list))
		row.TrimLeadingSpace, row.LazyQuotes = true, true
		if !strings.Contains(list, ",") {
			row.Comma = '，'
		}
		names, err := row.Read()
		if err != nil {
			return nil, Usage("pipeline:bad_classes", "class", list)
		}
		classes = append(classes, names...)
	}
	return classes, nil
}

// Training returns the whole job but for its test file, which the caller adds before it validates the job.
// It reads the model that init names.
func (r *Request) Training(notify func(*message.Message)) (pipeline.Job, error) {
	job, err := r.Encoding()
	if err != nil {
		return job, err
	}
	if err := r.addModel(&job); err != nil {
		return job, err
	}
	if name := r.textbookOption(); name != "" && !r.Given("rule") && job.Options.Rule == perceptron.Averaged {
		job.Options.Rule = perceptron.Online
		notify(message.New("cli:textbook_run", "flag", message.Option{Name: name}))
	}
	if _, err := r.matrix("rate"); err != nil {
		return job, err
	}
	job.Given = map[string]string{}
	for name := range r.Values {
		job.Given[name] = r.Value(name)
	}
	for _, add := range []func(*pipeline.Job) error{r.addZeros, r.addClassWeights, r.addStart} {
		if err := add(&job); err != nil {
			return job, err
		}
	}
	return job, nil
}

// textbookOption returns the first option given that belongs to a hand calculation, or "".
func (r *Request) textbookOption() string {
	if r.keepsRule {
		return ""
	}
	// A rate is the plainest sign of one, so it is the option to name.
	if r.Given("rate") {
		return "rate"
	}
	for _, o := range option.Table {
		if o.Is(option.Textbook) && r.Given(o.Name) {
			return o.Name
		}
	}
	return ""
}

// addZeros puts a zero that was typed into other words, or refuses it, since in a job a zero means the default.
func (r *Request) addZeros(job *pipeline.Job) error {
	o := &job.Options
	o.KeepStart = r.Given("epochs") && o.Epochs == 0
	o.HasMargin = r.Given("margin") && o.Margin == 0
	switch {
	case r.Given("alpha") && o.Alpha == 0:
		o.Penalty, o.L1Ratio = "", 0
	case r.Given("l1-ratio") && o.L1Ratio == 0 && o.Penalty == perceptron.ElasticNet:
		o.Penalty = perceptron.L2
	}
	switch {
	case r.Given("rate") && o.Rate == 0:
		return Usage("cli:zero_rate")
	case r.Given("runs") && job.Runs == 0:
		return Usage("pipeline:bad_runs", "n", 0, "most", option.MostRuns)
	case r.Given("max-updates") && o.MaxUpdates == 0:
		return Usage("cli:zero_updates")
	}
	return nil
}

func (r *Request) addClassWeights(job *pipeline.Job) (err error) {
	switch text := r.Value("class-weight"); text {
	case "":
	case "balanced":
		job.Options.Balanced = true
	default:
		job.Options.ClassWeights, err = parseClassWeights(text)
	}
	return err
}

// goesOn reports whether init names a model.
func (r *Request) goesOn() bool {
	return r.from != nil || r.Value("init") != "zero" && r.Value("init") != "random"
}

// addModel loads the model that init names. Its rule and settings go on, but for those that the user gives.
func (r *Request) addModel(job *pipeline.Job) (err error) {
	if !r.goesOn() || r.Given("weights") || r.Given("bias") {
		return nil
	}
	if r.from != nil {
		job.From = new(*r.from)
	} else if job.From, err = perceptron.Load(r.Value("init")); err != nil {
		return message.New("cli:bad_init", "cause", err)
	}
	if r.command == "spark" { // A cluster takes only the weights.
		return nil
	}
	// A job cannot say that a zero is meant, so the model forgets each setting that is given.
	own, saved := &Request{Job: *job}, &Request{Job: pipeline.Job{Options: job.From.Training.Settings}}
	for _, o := range option.Of(r.command) {
		field, found := saved.field(o)
		ownField, _ := own.field(o)
		switch {
		case !found || o.Group != option.Learning:
		case !r.Given(o.Name) && o.Name == "seed":
			ownField.Set(field)
		case !r.Given(o.Name) && o.Default != "":
			ownField.SetZero()
		case r.Given(o.Name) && o.Kind == option.Switch:
			field.SetZero()
		}
	}
	was := &saved.Job.Options
	if r.Given("alpha") && job.Options.Alpha == 0 {
		was.Penalty, was.Alpha, was.L1Ratio = "", 0, 0
	}
	job.From.Training.Settings, job.Options = *was, own.Job.Options
	job.Options.Rule = perceptron.Options{Rule: job.Options.Rule, From: job.From}.WithDefaults(1).Rule
	return nil
}

func (r *Request) addStart(job *pipeline.Job) (err error) {
	typed := r.Given("weights") || r.Given("bias")
	switch {
	case typed && (r.Given("init") || r.goesOn()):
		return Usage("cli:two_starts")
	case typed:
		job.Options.Start, err = r.typedStart()
	default:
		job.Options.RandomStart = r.Value("init") == "random"
	}
	return err
}

var classWeight = regexp.MustCompile(`^(.+?)=([^,=]+)(,|$)`)

func parseClassWeights(s string) (map[string]float64, error) {
	weights := map[string]float64{}
	for rest := s; rest != ""; {
		match := classWeight.FindStringSubmatch(rest)
		ok := match != nil
		if ok {
			weights[strings.TrimSpace(match[1])], ok = spelling.ParseNumber(strings.TrimSpace(match[2]))
		}
		if !ok {
			return nil, Usage("cli:bad_class_weight", "value", s)
		}
		rest = rest[len(match[0]):]
	}
	return weights, nil
}

// typedStart works out --weights and --bias. A formula with variables is left for the script that has them.
func (r *Request) typedStart() (*perceptron.Layer, error) {
	weights, err := r.matrix("weights")
	if err != nil {
		return nil, err
	}
	bias, err := r.matrix("bias")
	return &perceptron.Layer{Weights: weights, Bias: slices.Concat(bias...)}, err
}

func (r *Request) matrix(name string) ([][]float64, error) {
	rows, err := matlab.Evaluate(r.Value(name))
	onCluster := r.command == "spark" // which reads no script
	if err == nil || errors.Is(err, matlab.ErrUnknownName) && !onCluster {
		return rows, nil
	}
	return nil, Usage("cli:bad_start", "flag", message.Option{Name: name}, "value", r.Value(name))
}

// ParseLift reads what [fitting.ParseRecipe] does. The empty text gives nil, the default.
func ParseLift(s string) (feature.Recipe, error) {
	if s == "" {
		return nil, nil
	}
	recipe, ok := fitting.ParseRecipe(s)
	if !ok {
		return nil, Usage("pipeline:bad_lift", "lift", s, "degree", fitting.MaxDegree)
	}
	return recipe, nil
}

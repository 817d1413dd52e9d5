package request

import (
	"cmp"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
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
	if job.Columns.Classes, err = parseClasses(job.Columns.Classes); err != nil {
		return job, err
	}
	if lift := r.Value("lift"); lift != "" {
		var ok bool
		if job.Lift, ok = fitting.ParseRecipe(lift); !ok {
			return job, Usage("pipeline:bad_lift", "lift", lift, "degree", fitting.MaxDegree)
		}
	}
	return job, nil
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
	job.Given = map[string]string{}
	for name := range r.Values {
		job.Given[name] = r.Value(name)
	}
	o := &job.Options
	_, badRate := r.matrix("rate")
	err = cmp.Or(badRate, r.addZeros(o), r.addClassWeights(o), r.addStart(o))
	return job, err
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
func (r *Request) addZeros(o *perceptron.Options) error {
	o.KeepStart = r.Given("epochs") && o.Epochs == 0
	o.HasMargin = r.Given("margin") && o.Margin == 0
	switch {
	case r.Given("alpha") && o.Alpha == 0:
		o.Penalty, o.L1Ratio = "", 0
	case r.Given("l1-ratio") && o.L1Ratio == 0 && o.Penalty == perceptron.ElasticNet:
		o.Penalty = perceptron.L2
	}
	for _, given := range option.Table {
		if n, err := strconv.ParseFloat(r.Value(given.Name), 64); given.Is(option.NotZero) && err == nil && n == 0 {
			return Usage("cli:zero", "flag", message.Option{Name: given.Name})
		}
	}
	return nil
}

// addClassWeights reads "balanced", or a list such as a=3,b=0.5.
func (r *Request) addClassWeights(o *perceptron.Options) error {
	text := r.Value("class-weight")
	if o.Balanced = text == "balanced"; o.Balanced || text == "" {
		return nil
	}
	o.ClassWeights = map[string]float64{}
	classWeight := regexp.MustCompile(`^(.+?)=([^,=]+)(,|$)`)
	for rest := text; rest != ""; {
		match := classWeight.FindStringSubmatch(rest)
		ok := match != nil
		if ok {
			o.ClassWeights[strings.TrimSpace(match[1])], ok = spelling.ParseNumber(strings.TrimSpace(match[2]))
		}
		if !ok {
			return Usage("cli:bad_class_weight", "value", text)
		}
		rest = rest[len(match[0]):]
	}
	return nil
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
		case !r.Given(o.Name) && o.Name == "seed": // A seed of 0 is a seed, and so inherits nothing.
			ownField.Set(field)
		case !r.Given(o.Name) && o.Default != "": // The command's default makes way for the model's setting.
			ownField.SetZero()
		case r.Given(o.Name) && o.Kind == option.Switch: // It may be given as false.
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

// addStart works out the start. A formula with variables is left for the script that has them.
func (r *Request) addStart(o *perceptron.Options) error {
	o.RandomStart = r.Value("init") == "random"
	if !r.Given("weights") && !r.Given("bias") {
		return nil
	}
	if r.Given("init") || r.goesOn() {
		return Usage("cli:two_starts")
	}
	weights, badWeights := r.matrix("weights")
	bias, badBias := r.matrix("bias")
	o.Start = &perceptron.Layer{Weights: weights, Bias: slices.Concat(bias...)}
	return cmp.Or(badWeights, badBias)
}

func (r *Request) matrix(name string) ([][]float64, error) {
	rows, err := matlab.Evaluate(r.Value(name))
	readsScripts := r.command != "spark" && r.command != "exercise"
	if err == nil || errors.Is(err, matlab.ErrUnknownName) && readsScripts {
		return rows, nil
	}
	return nil, Usage("cli:bad_start", "flag", message.Option{Name: name}, "value", r.Value(name))
}

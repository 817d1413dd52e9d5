// Package request turns the options that a user gave into the library's own types, and a job back into a command.
// The command, the Python package and the lab share it, so that they have one set of names, checks and defaults.
package request

import (
	"reflect"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/pipeline"
)

// A Request is what a user asks for, with each option stored in the field that its row of the table names.
type Request struct {
	Values
	Job    pipeline.Job    // without the options that are Parsed, which the methods that return a job add
	Source pipeline.Source // how to read a file, with no file named
	Output pipeline.Output

	command   string
	from      *perceptron.Model // stands for the file that init would name
	keepsRule bool              // whether no other option may select the rule
}

// New returns the request of a command: its defaults, and over them the values, which [Values.Set] has checked.
// With no command there are no defaults but the library's.
func New(command string, values Values) *Request {
	r := &Request{Values: values, command: command}
	for _, o := range option.Of(command) {
		if o.Default != "" {
			r.store(o, []string{o.Default})
		}
	}
	for name, texts := range values {
		r.store(option.Find(name), texts)
	}
	r.Source.Options.Threads = max(0, r.Job.Options.Threads)
	return r
}

// field returns the field of r that holds an option as it was typed, if there is one.
func (r *Request) field(o option.Option) (field reflect.Value, found bool) {
	if o.Field == "" || o.Is(option.Parsed) {
		return field, false
	}
	return r.fieldAt(o.Field), true
}

// fieldAt returns the field of r that the table of options calls by that path.
func (r *Request) fieldAt(path string) reflect.Value {
	if strings.HasPrefix(path, "Options.") {
		path = "Job." + path
	}
	field := reflect.ValueOf(r).Elem()
	for name := range strings.SplitSeq(strings.Replace(path, "table.", "Source.", 1), ".") {
		field = field.FieldByName(name)
	}
	return field
}

func (r *Request) store(o option.Option, texts []string) {
	field, found := r.field(o)
	if !found {
		return
	}
	// A pointer tells a false that was given from one that was not.
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	var value any = slices.Clone(texts)
	if o.Kind != option.List {
		var err error
		if value, err = parse(o.Kind, texts[0]); err != nil {
			return // It names a variable of a script.
		}
	}
	field.Set(reflect.ValueOf(value).Convert(field.Type()))
}

// ValueIn returns what a job holds for an option, or nil if it leaves the option alone.
func ValueIn(job pipeline.Job, o option.Option) any {
	field, found := (&Request{Job: job}).field(o)
	if !found || field.IsZero() {
		return nil
	}
	return reflect.Indirect(field).Interface()
}

// CheckApplies refuses an option that the others leave without effect, since its user expects one.
// The options seed, threads, transfer and multiclass hold for any run, even where they change nothing.
func (r *Request) CheckApplies(hasData bool) error {
	for _, o := range option.Table {
		if err := r.checkApplies(o, hasData); err != nil {
			return err
		}
	}
	return nil
}

func (r *Request) checkApplies(o option.Option, hasData bool) error {
	rule := r.Job.Options.Rule
	switch {
	case !r.asks(o):
	case r.command == "spark" && o.Instead != "":
		return Usage("spark:cannot_use", "option", message.Option{Name: o.Name}, "hint", message.New(o.Instead))
	case o.Is(option.NotByHand) && option.ByHand(r.command):
		return Usage("exercise:not_by_hand", "option", message.Option{Name: o.Name})
	case r.Job.Stream && (o.Group == option.Tracing || o.Name == "plot"): // They need all the rows at once.
		return Usage("pipeline:cannot_stream", "option", message.Option{Name: o.Name}, "instead", message.New(o.Instead))
	case o.Is(option.Steps) && rule.Solves():
		return doesNotApply(o.Name, "cli:no_steps", "rule", rule)
	case o.Name == "sample-weight" && r.SeeksFewest():
		return Usage("train:fewest_weights", "option", message.Option{Name: o.Name})
	case o.Is(option.Encodes) && r.goesOn() && r.Value("init") != "":
		return doesNotApply(o.Name, "cli:inputs_of_model")
	case o.Name == "classes" && r.command == "spark" && r.goesOn():
		return doesNotApply(o.Name, "cli:inputs_of_model")
	case o.Name == "force" && r.command == "train" && r.Value("test") == "" && !r.goesOn():
		return doesNotApply(o.Name, "cli:no_test")
	case o.ConcernsData() && r.command == "lab" && !hasData:
		return doesNotApply(o.Name, "cli:no_data")
	}
	return nil
}

// SeeksFewest reports whether r asks for the fewest errors, of check or of train.
func (r *Request) SeeksFewest() bool {
	return r.On("fewest-errors") || r.Job.Options.Rule == perceptron.FewestErrors
}

func doesNotApply(name, reason string, args ...any) error {
	return Usage("cli:does_not_apply", "flag", message.Option{Name: name}, "reason", message.New(reason, args...))
}

// Usage returns a message as an error in the request itself, for which the command exits with status 2.
func Usage(id string, args ...any) error { return AsUsage(message.New(id, args...)) }

// AsUsage marks err as [Usage] does.
func AsUsage(err error) error { return message.New("cli:usage", "cause", err) }

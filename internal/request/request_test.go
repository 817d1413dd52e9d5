package request

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/pipeline"
)

func TestEveryOptionReachesItsField(t *testing.T) {
	samples := map[option.Kind]string{
		option.Text: "a", option.List: "a", option.Switch: "true", option.Number: "0.5", option.Whole: "3", option.Seed: "3",
	}
	for _, o := range option.Table {
		values := Values{}
		choice, _, _ := strings.Cut(o.Choices, " ")
		if err := values.Set(o.Name, cmp.Or(choice, samples[o.Kind])); err != nil {
			t.Fatalf("%s: %v", o.Name, err)
		}
		field, found := New("", values).field(o)
		if stored := o.Field != "" && !o.Is(option.Parsed); found != stored || found && field.IsZero() {
			t.Errorf("%s does not reach %q", o.Name, o.Field)
		}
	}
}

func TestMessagesNameFieldsThatExist(t *testing.T) {
	for _, o := range option.Table {
		if !o.Is(option.Parsed) || slices.Contains([]string{"timeout", "to", "name"}, o.Name) { // In Go these are arguments.
			continue
		}
		of := reflect.TypeFor[pipeline.Job]()
		for name := range strings.SplitSeq(strings.TrimPrefix(o.Field, "Job."), ".") {
			if of.Kind() == reflect.Pointer {
				of = of.Elem()
			}
			field, ok := of.FieldByName(name)
			if !ok || !field.IsExported() {
				t.Fatalf("%s names %s, which does not exist", o.Name, o.Field)
			}
			of = field.Type
		}
	}
}

// jobOf parses the flags of train as the command would.
func jobOf(t *testing.T, words []string) pipeline.Job {
	t.Helper()
	values := Values{}
	for k := 0; k < len(words); k++ {
		name, text, attached := strings.Cut(strings.TrimPrefix(words[k], "--"), "=")
		switch {
		case attached:
		case option.Find(name).Kind == option.Switch:
			text = "true"
		default:
			k++
			text = words[k]
		}
		if err := values.Set(name, text); err != nil {
			t.Fatalf("%q: %v", words, err)
		}
	}
	job, err := New("train", values).Training(func(*message.Message) {})
	if err != nil {
		t.Fatalf("%q: %v", words, err)
	}
	return job
}

func TestTheShownCommandAsksForTheSameJob(t *testing.T) {
	const rows = 50
	flags := []string{
		"--label a --label b", "--ignore c", "--positive yes", "--transfer hardlims", "--rate 0.1", "--epochs 7",
		"--margin 1e-7", "--normalize", "--no-bias", "--multiclass argmax", "--scale", "--shuffle=false", "--seed 0",
		"--weights 1,2;3,4 --bias 0,-1", "--max-updates 2000", "--arithmetic float64", "--penalty l2", "--lift poly:2",
	}
	rules := []perceptron.Rule{perceptron.Averaged, perceptron.Online, perceptron.Batch, perceptron.Pocket}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		words := []string{"--rule", string(rules[random.IntN(len(rules))])}
		for _, flag := range flags {
			if random.IntN(3) == 0 {
				words = append(words, strings.Fields(flag)...)
			}
		}
		want := jobOf(t, words)
		shown := Flags(want, rows)
		got := jobOf(t, shown)
		got.Options, want.Options = got.Options.WithDefaults(rows), want.Options.WithDefaults(rows)
		got.Given, want.Given = nil, nil
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q is shown as %q", words, shown)
		}
	}
}

func TestAnEstimatorLeavesOutWhatDoesNotApply(t *testing.T) {
	for given, kept := range map[string]string{
		"rule=online margin=2 alpha=0.1 l1-ratio=0.5":   "rule=online",
		"arithmetic=exact penalty=l2 l1-ratio=0.5":      "penalty=l2",
		"rule=max-margin rate=2 epochs=3 margin=1":      "rule=max-margin",
		"rule=batch margin=1 arithmetic=exact alpha=10": "rule=batch margin=1 arithmetic=exact",
	} {
		var jobs []pipeline.Job
		for _, text := range []string{given, kept} {
			values := Values{}
			for setting := range strings.FieldsSeq(text) {
				name, value, _ := strings.Cut(setting, "=")
				values[name] = []string{value}
			}
			job, err := AsEstimator(values, nil)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			jobs = append(jobs, job)
		}
		if !reflect.DeepEqual(jobs[0], jobs[1]) {
			t.Errorf("%s is not %s", given, kept)
		}
	}
	if _, err := AsEstimator(Values{"margin": {"-1"}}, nil); err == nil {
		t.Error("a bad value was left out")
	}
}

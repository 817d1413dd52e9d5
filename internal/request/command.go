package request

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
	"github.com/perceptron/perceptron/pipeline"
)

// Flags returns the flags of train that ask for the same run as job, on data of that many rows.
// It names the rule, and whatever else differs from that rule's defaults.
func Flags(job pipeline.Job, rows int) (words []string) {
	usual := usualJob(job, rows)
	job.Options = job.Options.WithDefaults(rows)
	takesSteps := !job.Options.Rule.Solves()
	for _, o := range option.Table {
		refused := o.Is(option.Steps) && !takesSteps
		if refused || o.Group == option.Reading {
			continue
		}
		field, found := (&Request{Job: job}).field(o)
		if found && fmt.Sprint(ValueIn(job, o)) != fmt.Sprint(ValueIn(usual, o)) {
			words = append(words, flag(o, reflect.Indirect(field).Interface())...)
		}
	}
	if job.Options.HasMargin && job.Options.Margin == 0 {
		words = append(words, "--margin", "0")
	}
	if takesSteps {
		words = append(words, startFlags(job.Options)...)
	}
	if job.Lift != nil {
		words = append(words, "--lift", fmt.Sprint(job.Lift))
	}
	return words
}

// usualJob returns what train would do by itself under job's rule. Its own rule is blank, so that job's is named.
func usualJob(job pipeline.Job, rows int) pipeline.Job {
	usual := New("train", nil).Job
	usual.Options.Rule, usual.Options.MaxUpdates = job.Options.Rule, job.Options.MaxUpdates
	usual.Options = usual.Options.WithDefaults(rows)
	usual.Options.Rule, usual.Options.MaxUpdates = "", 0
	// Ferns bring an epoch limit of their own, so any that the job sets is named.
	if _, ferns := job.Lift.(feature.RandomFerns); ferns && job.Options.Epochs != 0 {
		usual.Options.Epochs = 0
	}
	return usual
}

// flag returns the words that give an option a value.
func flag(o option.Option, value any) (words []string) {
	name := "--" + o.Name
	switch value := value.(type) {
	case []string:
		for _, item := range value {
			words = append(words, name, item)
		}
		return words
	case bool:
		if value {
			return []string{name}
		}
		return []string{name + "=false"}
	}
	return []string{name, fmt.Sprint(value)}
}

func startFlags(o perceptron.Options) (words []string) {
	if o.RandomStart {
		words = append(words, "--init", "random")
	}
	if o.Start != nil && o.Start.Weights != nil {
		words = append(words, "--weights", list(o.Start.Weights...))
	}
	if o.Start != nil && o.Start.Bias != nil {
		words = append(words, "--bias", list(o.Start.Bias))
	}
	return words
}

// list writes rows of numbers as --weights takes them, with every digit.
func list(rows ...[]float64) string {
	var parts []string
	for _, row := range rows {
		parts = append(parts, strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ","))
	}
	return strings.Join(parts, ";")
}

// Spell returns an option of a message as a flag.
func Spell(o message.Option) string {
	switch o.Value {
	case "":
		return "--" + o.Name
	case "true", "false":
		return "--" + o.Name + "=" + o.Value
	}
	return Join("--"+o.Name, o.Value)
}

// Join returns words as a shell would read them back. It prefers double quotes, which Windows understands too.
func Join(words ...string) string {
	needsQuotes := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && !strings.ContainsRune("-_./:=", r) }
	quoted := make([]string, len(words))
	for k, word := range words {
		switch {
		case word != "" && !strings.ContainsFunc(word, needsQuotes):
			quoted[k] = word
		case !strings.ContainsAny(word, "\"$`\\!"):
			quoted[k] = `"` + word + `"`
		default:
			quoted[k] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

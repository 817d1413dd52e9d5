package request

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
)

// Values are the options that a user gave, by name. Only an option of the kind List has more than one value.
type Values map[string][]string

// Set records a value as it was typed. If the option cannot take it, the error says what to give.
func (v Values) Set(name, text string) error {
	o := option.Find(name)
	value, err := parse(o.Kind, text)
	switch choices := strings.Fields(o.Choices); {
	case name == "rate" && errors.Is(err, matlab.ErrUnknownName): // A script may have it.
		v[name] = []string{text}
	case err != nil:
		return message.New("cli:wants." + string(o.Kind))
	case len(choices) > 0 && text != "" && !slices.Contains(choices, text):
		return message.New("train:choose", "choices", message.Or(choices))
	case o.Kind == option.List:
		v[name] = append(v[name], text)
	default:
		v[name] = []string{fmt.Sprint(value)}
	}
	return nil
}

func parse(kind option.Kind, text string) (any, error) {
	switch kind {
	case option.Text, option.List:
		return text, nil
	case option.Switch:
		return strconv.ParseBool(text)
	case option.Number:
		return parseNumber(text)
	case option.Whole:
		return strconv.ParseInt(text, 0, 64)
	case option.Seed:
		return strconv.ParseUint(text, 0, 64)
	}
	return nil, errors.ErrUnsupported
}

// parseNumber reads a number, or a formula for one such as 1/2.
func parseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err == nil {
		return value, nil
	}
	rows, cause := matlab.Evaluate(text)
	switch {
	case errors.Is(cause, matlab.ErrUnknownName):
		return 0, cause
	case len(rows) != 1 || len(rows[0]) != 1:
		return 0, err
	}
	return rows[0][0], nil
}

// Given reports whether the user gave the option, with any value.
func (v Values) Given(name string) bool { return len(v[name]) > 0 }

// Value returns an option's value, or else its default.
func (v Values) Value(name string) string {
	if v.Given(name) {
		return v[name][0]
	}
	return option.Find(name).Default
}

// On reports whether a switch is on.
func (v Values) On(name string) bool { return v.Value(name) == "true" }

// Int returns the value of a whole number, or 0.
func (v Values) Int(name string) int {
	n, _ := strconv.Atoi(v.Value(name))
	return n
}

// Files returns the paths that were given to the options with a trait: Reads or Writes.
func (v Values) Files(trait option.Trait) (paths []string) {
	for _, o := range option.Table {
		if path := v.Value(o.Name); o.Is(trait) && path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// asks reports whether the user gave the option a value that is not its default.
func (v Values) asks(o option.Option) bool {
	if o.Kind == option.Switch {
		return v.On(o.Name)
	}
	return v.Value(o.Name) != o.Default
}

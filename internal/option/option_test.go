package option_test

import (
	"slices"
	"testing"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/option"
)

func TestEveryOptionIsTakenOnceAndHasHelp(t *testing.T) {
	taken := map[string]bool{}
	for _, command := range []string{
		"train", "predict", "eval", "show", "check", "verify", "plot", "export", "demo", "exercise", "mark", "lab", "spark",
	} {
		options := option.Of(command)
		for k, o := range options {
			taken[o.Name] = true
			if slices.Contains(options[:k], o) {
				t.Errorf("%s takes %s twice", command, o.Name)
			}
		}
	}
	for _, o := range option.Table {
		switch {
		case option.Find(o.Name) != o:
			t.Errorf("two rows have the name %s", o.Name)
		case !taken[o.Name]:
			t.Errorf("no command takes %s", o.Name)
		case message.English.Template("help:flag."+o.Name) == "":
			t.Errorf("%s has no help", o.Name)
		}
	}
}

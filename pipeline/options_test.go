package pipeline

import (
	"reflect"
	"strings"
	"testing"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/table"
)

func TestMessagesNameFieldsThatExist(t *testing.T) {
	roots := map[string]any{"Options.": perceptron.Options{}, "table.Options.": table.Options{}, "Job.": Job{}, "Output.": Output{}, "Source.": Source{}}
	for option, field := range message.Options {
		var found reflect.Type
		for prefix, root := range roots {
			if path, ok := strings.CutPrefix(field, prefix); ok {
				found = fieldType(reflect.TypeOf(root), path)
			}
		}
		if found == nil && field != "context.WithTimeout" { // In Go a time limit is no field.
			t.Errorf("the option %s names %s, which does not exist", option, field)
		}
	}
}

func fieldType(of reflect.Type, path string) reflect.Type {
	for name := range strings.SplitSeq(path, ".") {
		if of.Kind() == reflect.Pointer {
			of = of.Elem()
		}
		field, ok := of.FieldByName(name)
		if !ok || !field.IsExported() {
			return nil
		}
		of = field.Type
	}
	return of
}

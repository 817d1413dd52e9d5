package schema

import (
	"slices"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// classesOf returns the classes of label j, and how many rows each has.
// If the user lists them, every row must have one of those.
func (p *Plan) classesOf(f *Fit, tally *Tally, j int) ([]string, map[string]int, error) {
	classes := p.Spec.Classes
	if classes == nil {
		classes = p.Info.Classes[j]
	}
	switch len(classes) {
	case 0:
		return p.mergeSpellings(f, tally, j)
	case 1:
		return nil, nil, p.fault(j, message.New("columns:declare_two"))
	}
	matcher, counts := spelling.NewMatcher(classes), map[string]int{}
	for k, level := range tally.Levels {
		class := matcher.Find(level)
		if class < 0 {
			cause := message.New("columns:undeclared", "class", level, "classes", message.List(classes))
			return nil, nil, p.misfit(j, cause, "classes")
		}
		counts[classes[class]] += tally.Counts[k]
	}
	return slices.Clone(classes), counts, nil
}

// withImpliedClass gives an exercise whose only target is 0, 1 or -1 the other class too.
// In a longer file a lone class is more likely the wrong column.
func (p *Plan) withImpliedClass(f *Fit, classes []string, rows int) []string {
	if len(classes) != 1 || rows >= telling || p.Spec.AsGiven {
		return classes
	}
	only, other := classes[0], "1"
	switch value, isNumber := spelling.ParseNumber(only); {
	case isNumber && value == 1:
		if other = "0"; p.Bipolar {
			other = "-1"
		}
		classes = []string{other, only}
	case isNumber && (value == 0 || value == -1):
		classes = []string{only, other}
	default:
		return classes
	}
	f.Notices = append(f.Notices, message.New("columns:implied_class", "only", only, "other", other))
	return classes
}

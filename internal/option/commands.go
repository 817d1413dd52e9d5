package option

import (
	"slices"
	"strings"
)

// taken returns the single options and then the groups that a command takes, in the order of its help.
// The options that it names singly are its everyday ones.
func taken(command string) []string {
	switch command {
	case "train":
		return []string{
			"output", "rule", "label", "ignore", "test", "holdout", "lift", "trace", "plot", "json", "stream", "force",
			Judging, Deciding, Columns, Learning, Tracing, Reading,
		}
	case "predict":
		return []string{"output", "force", Predicting, Reading}
	case "eval":
		return []string{"json", "plot", "force", Reading}
	case "show":
		return []string{"json", "plot"}
	case "check":
		return []string{
			"label", "ignore", "certificate", "max-margin", "fewest-errors", "no-bias", "lift", "timeout", "plot", "json",
			"sample-weight", "seed", Columns, Reading,
		}
	case "verify":
		return []string{"json", Reading}
	case "plot":
		return []string{"output", "title", Reading}
	case "export":
		return []string{"to", "output", "name"}
	case "demo":
		return []string{"out"}
	case "exercise":
		return []string{"out", "count", "seed", "rule", "inputs", "classes", "inseparable", "to", Learning}
	case "mark":
		return []string{"rule", "json", Learning, Columns, Reading}
	case "lab":
		return []string{"label", "addr", "no-open", Columns, Reading}
	case "spark": // It knows the options of train that it refuses, so that it can say what to do instead.
		return []string{
			"output", "rule", "label", "ignore", "test", "lift", "plot", "json", "stream",
			Cluster, Judging, Deciding, Columns, Learning, Tracing, Reading,
		}
	}
	return nil
}

// Of returns the options of a command, in the order of its help.
func Of(command string) (options []Option) {
	names := taken(command)
	for _, name := range names {
		if o := Find(name); o.Name != "" {
			options = append(options, o)
			continue
		}
		for _, o := range Table {
			if o.Group == name && !slices.Contains(names, o.Name) {
				options = append(options, o)
			}
		}
	}
	return options
}

// ByHand reports whether a command is about steps that are taken on paper.
func ByHand(command string) bool { return command == "exercise" || command == "mark" }

// HiddenBy reports whether a command knows o only in order to refuse it, and so leaves it out of its help.
func (o Option) HiddenBy(command string) bool {
	switch command {
	case "spark":
		return o.Instead != ""
	case "lab":
		return o.Name == "text"
	}
	return ByHand(command) && o.Is(NotByHand)
}

// Topics are the headings of the help, in order.
var Topics = []string{
	"everyday", "predicting", "cluster", "judging", "deciding", "homework", "columns", "learning", "reading",
}

// Topic returns the heading that o stands under in the help of a command.
func (o Option) Topic(command string) string {
	switch {
	case slices.Contains(taken(command), o.Name):
		return "everyday"
	case command == "train" && (o.Is(Textbook) || o.Group == Tracing): // Only train is for homework and for real data alike.
		return "homework"
	}
	return strings.ToLower(o.Group)
}

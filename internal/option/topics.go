package option

import (
	"slices"
	"strings"
)

// Topics are the headings of the help, in order, with the everyday options first.
var Topics = []string{
	"everyday", "predicting", "cluster", "judging", "deciding", "homework", "columns", "learning", "reading",
}

// Topic returns the heading that an option stands under.
func (o Option) Topic() string {
	switch {
	case o.Is(Everyday):
		return "everyday"
	case o.Is(Textbook), o.Group == Tracing, o.Group == Stepping:
		return "homework"
	}
	if topic := strings.ToLower(o.Group); slices.Contains(Topics, topic) {
		return topic
	}
	return "everyday"
}

package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
)

// lines are those of a report, each a message with its heading before a tab.
type lines []*message.Message

func (l *lines) add(id string, args ...any) { *l = append(*l, message.New(id, args...)) }

// put adds lines that are already made, but for those that are nil.
func (l *lines) put(made ...*message.Message) {
	for _, line := range made {
		if line != nil {
			*l = append(*l, line)
		}
	}
}

var blank = message.New("cli:continued", "text", "")

// addWeights adds a line for each neuron, under one heading.
func (l *lines) addWeights(neurons []any) {
	id := "cli:weights"
	for _, text := range neurons {
		l.add(id, "text", text)
		id = "cli:continued"
	}
}

// addSaved tells of the file that a command wrote, if any.
func (l *lines) addSaved(file string) {
	if file != "" {
		l.add("cli:saved", "file", file)
	}
}

func (l lines) text(f Form) string {
	g := Grid{Left: 2}
	for _, line := range l {
		g.Add(strings.SplitN(f.Print(line), "\t", 2)...)
	}
	return g.Take()
}

// headings returns those of a table, which one message holds with tabs between them.
func (f Form) headings(id string) []string { return strings.Split(f.Text(id), "\t") }

// quoted lists the names of columns.
func quoted(names []string) *message.Message {
	var all []string
	for _, name := range names {
		all = append(all, message.Quote(name))
	}
	return message.List(all)
}

// ofNeuron puts the name of a neuron, if it needs one, before a text.
func ofNeuron(name, text string) any {
	if name == "" {
		return text
	}
	return message.At(name, text)
}

// number shows all the digits of a value that has few, as a hand calculation does, and else six.
func number(v float64) string { return trace.Number(v, false) }

// rounded keeps so many significant digits.
func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// percent never rounds to 100% what falls short of it.
func percent(share measure) string {
	switch {
	case math.IsNaN(float64(share)):
		return "-"
	case share == 1:
		return "100%"
	}
	return fmt.Sprintf("%.1f%%", min(100*share, 99.9))
}

// area never rounds to 1 what falls short of it.
func area(v measure) string {
	if v < 1 {
		v = min(v, 0.999)
	}
	return fmt.Sprintf("%.3f", v)
}

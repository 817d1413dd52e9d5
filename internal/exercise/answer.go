package exercise

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

var (
	markup = strings.NewReplacer(" ", "", "$", "", "{", "", "}", "", "(", "", ")", "", `\cdot`, "·", `\`, "", "*", "·",
		"新的", "", "新", "", "_new", "", "new", "", "₁", "1", "₂", "2", "₃", "3", "₄", "4")
	numbered = spelling.Pattern(`^(.*?)_?(\d+(?:_\d+)?)?$`)
)

// stems gives the column of each heading, in any language.
var stems = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, column := range strings.Fields("step pass row p y n a t e margin updated alpha w b") {
		all[column] = column
		for _, language := range []message.Language{message.English, message.Simplified, message.Traditional} {
			for heading := range strings.SplitSeq(language.Template("exercise:heading."+column), "\t") {
				all[markup.Replace(spelling.Fold(heading))] = column
			}
		}
	}
	return all
})

// columnOf returns the name that a heading has in a trace's CSV, or the stem of several such names, or "".
func columnOf(heading string) string {
	parts := numbered().FindStringSubmatch(markup.Replace(spelling.Fold(heading)))
	if parts == nil || stems()[parts[1]] == "" {
		return ""
	}
	return stems()[parts[1]] + parts[2]
}

// read returns an entry for each step that the answer shows, and the headings that are none of the rule's.
func (m *marker) read(a *Answer) (entries []entry, unmarked []string, err error) {
	known, _ := m.columns(m.take(m.Options, nil))
	columns, marked := make([][]string, len(a.Headings)), false
	for j, heading := range a.Headings {
		column := columnOf(heading)
		for _, name := range known {
			if name == column || stem(name) == column {
				columns[j] = append(columns[j], name)
			}
		}
		if len(columns[j]) == 0 && heading != "" {
			unmarked = append(unmarked, heading)
		}
		marked = marked || len(columns[j]) > 0 && !isPlace(column)
	}
	switch {
	case m.err != nil:
		return nil, nil, m.err
	case !marked:
		return nil, nil, message.New("exercise:no_columns", "names", message.Join("common:comma", known))
	case len(a.Lines) > mostLines:
		return nil, nil, message.New("exercise:too_long", "most", mostLines)
	}
	for i, line := range a.Lines {
		steps := []entry{{}}
		for j, cell := range line[:min(len(line), len(columns))] {
			var ok bool
			if steps, ok = m.readCell(steps, columns[j], cell); !ok {
				return nil, nil, message.New("exercise:bad_cell",
					"line", i+1, "heading", a.Headings[j], "cell", cell, "n", len(columns[j]))
			}
		}
		if !isBlank(steps[len(steps)-1]) {
			entries = append(entries, steps...)
		}
	}
	return entries, unmarked, nil
}

func isBlank(e entry) bool {
	for _, v := range e {
		if !math.IsNaN(v) {
			return false
		}
	}
	return true
}

// readCell adds a cell to the entries of its line. They are one, unless a cell has a whole pass of the batch rule.
func (m *marker) readCell(steps []entry, names []string, cell string) (_ []entry, ok bool) {
	if len(names) == 0 {
		return steps, true
	}
	values, err := valuesOf(cell, names)
	rows, last := m.Data.X.Rows, steps[len(steps)-1]
	switch {
	case err != nil || len(values) == 0:
		return steps, err == nil
	case len(values) == len(names):
		for j, name := range names {
			last[name] = values[j]
		}
		return steps, true
	case !m.isBatch() || isWeight(names[0]) || len(values) != rows*len(names):
		return nil, false
	}
	for len(steps) < rows {
		steps = slices.Insert(steps, 0, entry{})
	}
	delete(last, "step") // It can only count the passes.
	for at, v := range values {
		steps[at%rows][names[at/rows]], steps[at%rows]["row"] = v, float64(at%rows+1)
	}
	return steps, true
}

var (
	latexFraction = spelling.Pattern(`\\[dt]?frac\{(.*?)\}\{(.*?)\}`)
	decimalComma  = spelling.Pattern(`^-?\d+,\d+$`)
	decoration    = strings.NewReplacer("$", "", "^t", "", "^{t}", "", "ᵀ", "", "×", "*", "·", "*")
)

// valuesOf reads a number or a vector for the named columns. Of working such as 1 - 3 = -2, the result counts.
func valuesOf(cell string, names []string) ([]float64, error) {
	cell, column := spelling.Fold(cell), stem(names[0])
	blank := spelling.IsGap(cell) || isWord(cell, "exercise:no")
	switch {
	case column == "updated" && cell == "":
		return nil, nil
	case column == "updated" && (blank || cell == "0"):
		return []float64{0}, nil
	case column == "updated":
		return []float64{1}, nil
	case blank && isWeight(column):
		return slices.Repeat([]float64{math.NaN()}, len(names)), nil
	case blank, isPlace(column) && isWord(cell, "exercise:start"):
		return nil, nil
	case column == "row":
		cell = strings.TrimLeft(cell, "$px_")
	}
	cell = decoration.Replace(latexFraction().ReplaceAllString(cell[strings.LastIndex(cell, "=")+1:], "($1)/($2)"))
	if len(names) == 1 && decimalComma().MatchString(cell) {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	rows, err := matlab.Evaluate(cell)
	return slices.Concat(rows...), err
}

// isWord reports whether a cell is one of the words of an entry of the catalogue, in any language.
func isWord(cell, id string) bool {
	entry := message.Area("exercise")[id]
	return slices.Contains(strings.Split(strings.Join(entry[:], "\t"), "\t"), cell)
}

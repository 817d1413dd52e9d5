package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/spelling"
)

// A Shape is what the first lines of a text look like.
type Shape uint8

// The shapes, from the least like prose to the most.
const (
	Tabular     Shape = iota // numbers, or cells that a delimiter sets apart
	EvenWords                // as many words on each line: categories, or short texts
	RaggedWords              // prose
)

// ShapeOf returns the shape of some whole lines. For a model that reads only a text, all is prose that has no columns.
func ShapeOf(head string, opt Options) Shape {
	switch {
	case opt.KnownText && FindDialect(head, opt).Delimiter == dialect.OneColumn:
		return RaggedWords
	case opt.forModel():
		return Tabular
	}
	lines, _ := dialect.Dialect{Delimiter: dialect.OneColumn, Quoting: dialect.Unquoted}.Records(head, 1, sniffedRows)
	sure, worded := withoutComments(lines), 0
	for _, line := range sure {
		if words, numbers := countWords(line.Cells[0]); words >= max(numbers, 1) {
			worded++
		}
	}
	if 3*worded <= 2*len(sure) || slices.ContainsFunc(marks, func(d dialect.Delimiter) bool { return hasColumns(d, head) }) {
		return Tabular
	}
	lengths, commonest := map[int]int{}, 0
	for _, line := range lines {
		words, numbers := countWords(line.Cells[0])
		lengths[words+numbers]++
		commonest = max(commonest, lengths[words+numbers])
	}
	even := len(lines)-commonest < max(2, len(lines)/5) // A table may have a faulty row.
	if even || hasColumns(dialect.Spaces, head) && !endInPhrases(lines) {
		return EvenWords
	}
	return RaggedWords
}

// endInPhrases reports whether lines are each a word and an unspaced text, as in Chinese, with no header over them.
func endInPhrases(lines []record) bool {
	phrases := map[string]bool{}
	for _, line := range lines {
		_, text := CutLabel(line.Cells[0])
		if words, _ := countWords(text); words > 1 && !strings.ContainsFunc(text, unicode.IsSpace) {
			phrases[text] = true
		} else if len(phrases) == 0 {
			return false
		}
	}
	return 2*len(phrases) > len(lines)
}

// countWords counts what stands between spaces. In a script that has none, each letter of a phrase is a word.
func countWords(text string) (words, numbers int) {
	const phrase = 5
	for field := range strings.FieldsSeq(text) {
		switch unspaced := spelling.CountUnspaced(field); {
		case unspaced >= phrase:
			words += unspaced
		case !spelling.IsDigit(field[0]) && strings.ContainsFunc(field, unicode.IsLetter):
			words++
		case strings.ContainsAny(field, "0123456789"):
			numbers++
		}
	}
	return words, numbers
}

// hasColumns reports whether d cuts head as it would a table. Spaces must cut all the rows under any titles alike.
// A mark need only cut most, and a row of another width counts if one word stands at an end, as a label does.
func hasColumns(d dialect.Delimiter, head string) bool {
	if !strings.Contains(head, string(d)) {
		return false
	}
	records, _ := FindQuoting(head, d, Options{}).Records(head, 1, sniffedRows)
	even := len(records) > 2 && len(records[0].Cells) > 1 && oneWidth(records) // Its cells may span many lines.
	if !even && len(records) < min(strings.Count(head, "\n"), sniffedRows)/2 { // A quote that is only text may have stopped it.
		records, _ = dialect.Dialect{Delimiter: d, Quoting: dialect.Unquoted}.Records(head, 1, sniffedRows)
	}
	records = withoutComments(records)
	width := commonWidth(records)
	if d == dialect.Spaces {
		hasWidth := func(r record) bool { return len(r.Cells) == width }
		rows := records[max(slices.IndexFunc(records, hasWidth), 0):]
		return width > 1 && 2*len(rows) > len(records) && !slices.ContainsFunc(rows, func(r record) bool { return !hasWidth(r) })
	}
	isWord := func(cell string) bool {
		words, numbers := countWords(cell)
		return words+numbers == 1
	}
	share := func(records []record) float64 {
		cut := 0
		for _, r := range records {
			labelled := len(d) == 1 && (isWord(r.Cells[0]) || isWord(r.Cells[len(r.Cells)-1])) // Chinese clauses are as short.
			if len(r.Cells) > 1 && (len(r.Cells) == width || labelled) {
				cut++
			}
		}
		return float64(cut) / float64(max(len(records), 1))
	}
	return share(records) > 0.6 && share(records[len(records)/2:]) >= 0.9
}

// AsColumn returns the options with which to read prose as one column of delimited text, if it is that:
// it has a heading, or its name says so and it has quotes as a writer of CSV puts them. All is whether head is the whole.
func AsColumn(head string, all, namedCSV bool, opt Options) (_ Options, ok bool) {
	first, rest, _ := strings.Cut(strings.TrimLeft(head, " \r\n"), "\n")
	heading := spelling.Fold(strings.Trim(spelling.Trim(first), `"`))
	own, numbers := countWords(heading)
	others, _ := countWords(rest)
	wordOverPhrases := own == 1 && numbers == 0 && others >= max(2*strings.Count(rest, "\n"), 1)
	headed := heading == "text" || opt.KnownNames[heading] || namedCSV && wordOverPhrases
	if opt.Header != nil {
		headed = *opt.Header
	}
	_, err := dialect.Dialect{Delimiter: dialect.OneColumn}.Records(head, 1, len(head))
	if err != nil && all && opt.Quote == "" && !strings.Contains(head, `\"`) {
		opt.Quote = "none"
	}
	opt.Header = &headed
	return opt, headed || opt.Quote != "none" && (opt.Quote != "" || namedCSV && strings.Contains("\n"+head, "\n\""))
}

// StartsWithLabels reports whether the first word of each line is its label. All is whether head is the whole file.
func StartsWithLabels(head string, all bool, opt Options) bool {
	classes, counts := opt.KnownValues, map[string]int{}
	lines, known, lone := 0, 0, 0
	for line := range strings.Lines(head) {
		if label, _ := CutLabel(line); label != "" {
			counts[label]++
			lines++
		}
	}
	for label, n := range counts {
		if classes[spelling.Fold(label)] {
			known += n
		}
		if n == 1 {
			lone++
		}
	}
	switch {
	case opt.EveryRow: // No label is needed, and a text may start with the name of a class.
		return opt.KnownFirstWord && lines > 0 && known == lines
	case 2*known > lines:
		return true
	}
	// Nearly all labels recur, as the first words of sentences do not. The first lines of a sorted file have only one.
	recur := lone < lines && lone <= max(2, min(lines/10, len(counts)/3))
	return recur && (len(counts) > 1 || !all)
}

// CutLabel cuts a line after its first word.
func CutLabel(line string) (label, text string) {
	label = spelling.Trim(line)
	if end := strings.IndexFunc(label, unicode.IsSpace); end >= 0 {
		label, text = label[:end], spelling.Trim(label[end:])
	}
	return strings.TrimRight(label, ":,"), text
}

package format

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

type arff struct {
	textReader
	attributes      []attribute
	inputs, outputs []string // the names that KEEL lists
	nominal         []int    // those that list their values, and are read as text
}

type attribute struct {
	kind   table.Kind
	values map[string]bool // that a nominal attribute may take, folded too; else nil
	zero   string          // what a sparse row means by leaving it out
}

// NewARFF returns a reader of Weka's attribute-relation format.
func NewARFF(source string, r io.Reader, opt Options) (table.Reader, error) {
	a := &arff{}
	a.start(a, table.Info{Source: source, Format: "arff", Header: true, Declared: map[int][]string{}}, r, opt)
	a.stream.mend = blankComments
	for {
		head, _, err := a.stream.peek(headSize)
		if err != nil {
			return nil, err
		}
		if head == "" {
			return nil, a.fault(0, message.New("arff:no_data"))
		}
		for line := range strings.Lines(head) {
			a.stream.skip(line)
			if done, err := a.declare(spelling.Trim(line)); err != nil {
				return nil, a.fault(a.stream.line, err)
			} else if done {
				a.notices = layout.UniqueNames(a.info.Names)
				sample := sync.OnceValue(a.firstRows)
				a.info.Sample = func(j int) []string { return profile.Sample(sample(), j) }
				return a, nil
			}
		}
	}
}

// firstRows returns those that can be split. It leaves any fault for Read to find.
func (a *arff) firstRows() (rows []record) {
	head, _, _ := a.stream.peek(headSize)
	for line := range strings.Lines(head) {
		line = spelling.Trim(line)
		if line == "" || line[0] == '%' || len(rows)*len(a.attributes) > sampleCells {
			continue
		}
		if cells, err := a.split(make([]string, 0, len(a.attributes)), line); err == nil {
			rows = append(rows, record{Cells: cells})
		}
	}
	return rows
}

// blankComments empties the comment lines, where old files name their authors in any encoding.
func blankComments(block []byte) {
	for line := range bytes.Lines(block) {
		if line[0] == '%' {
			clear(line[1 : len(line)-1])
		}
	}
}

func (a *arff) fault(line int, err error) error {
	if errors.Is(err, dialect.ErrTooWide) {
		return &table.Error{Source: a.info.Source, Line: line, Cause: dialect.ErrTooWide}
	}
	return &table.Error{Source: a.info.Source, Line: line, Cause: message.WithHint(err, message.New("arff:correct"))}
}

// declare reads a line of the header, and reports whether it was the last.
func (a *arff) declare(line string) (done bool, err error) {
	if line == "" || line[0] == '%' {
		return false, nil
	}
	keyword, rest, _ := cutWord(line, " \t%'\"")
	switch strings.ToLower(keyword) {
	case "@input", "@inputs": // as KEEL has them
		a.inputs, _, err = cutList(a.inputs, strings.Clone(rest))
		return false, err
	case "@output", "@outputs":
		a.outputs, _, err = cutList(a.outputs, strings.Clone(rest))
		return false, err
	case "@relation":
		return false, nil
	case "@data":
		if len(a.attributes) == 0 {
			return false, message.New("arff:no_attributes")
		}
		a.giveRoles()
		return true, nil
	case "@attribute":
	default:
		return false, message.New("arff:keyword", "word", keyword)
	}
	if len(a.attributes) == MaxColumns {
		return false, dialect.ErrTooWide
	}
	name, rest, err := cutWord(rest, " \t{")
	if err != nil {
		return false, err
	}
	var attr attribute
	switch sort, _, _ := cutWord(rest, " \t%[("); strings.ToLower(sort) {
	case "numeric", "real", "integer":
		attr = attribute{kind: table.Number, zero: "0"}
	case "string", "date":
		attr = attribute{kind: table.Text}
	default:
		list, isList := strings.CutPrefix(rest, "{")
		if !isList {
			return false, message.New("arff:type", "name", name, "type", sort)
		}
		values, end, err := cutList(nil, list)
		if err != nil {
			return false, err
		}
		if !strings.HasPrefix(end, "}") {
			return false, message.New("arff:open_list", "name", name)
		}
		attr = attribute{kind: table.Text, values: foldedSet(values), zero: strings.Clone(values[0])}
		for k, value := range values {
			values[k] = spelling.Composed(strings.Clone(value))
			attr.values[values[k]] = true
		}
		a.info.Declared[len(a.attributes)] = values
	}
	a.attributes, a.info.Names = append(a.attributes, attr), append(a.info.Names, strings.Clone(name))
	return false, nil
}

// giveRoles follows KEEL's lists. An attribute in neither is unused, or an output if only the inputs are listed.
func (a *arff) giveRoles() {
	inputs, outputs := spelling.NewMatcher(a.inputs), spelling.NewMatcher(a.outputs)
	listsInputs := slices.ContainsFunc(a.info.Names, func(name string) bool { return inputs.Find(name) >= 0 })
	for j, name := range a.info.Names {
		switch left := listsInputs && inputs.Find(name) < 0; {
		case outputs.Find(name) >= 0, left && a.outputs == nil:
			a.info.Labels = append(a.info.Labels, j)
		case left:
			a.info.Unused = append(a.info.Unused, j)
		}
	}
}

// cutWord returns the quoted text that s starts with, or else the text up to one of stops, and what follows the spaces after it.
func cutWord(s, stops string) (word, rest string, err error) {
	if s == "" || s[0] != '\'' && s[0] != '"' {
		end := strings.IndexAny(s, stops)
		if end < 0 {
			end = len(s)
		}
		return spelling.Trim(s[:end]), strings.TrimLeft(s[end:], " \t"), nil
	}
	var text []byte
	for i := 1; i < len(s); i++ {
		c := s[i]
		if c == s[0] {
			return spelling.Trim(string(text)), strings.TrimLeft(s[i+1:], " \t"), nil
		}
		if c == '\\' && i+1 < len(s) {
			i++
			if c = s[i]; c == 'n' || c == 'r' || c == 't' {
				c = "\n\r\t"[strings.IndexByte("nrt", c)]
			}
		}
		text = append(text, c)
	}
	return "", "", dialect.ErrOpenQuote
}

// cutList appends the words of s up to a closing brace, a comment or the end. Commas set them apart, or spaces if it has none.
func cutList(words []string, s string) (_ []string, rest string, err error) {
	stops := ",}%"
	if before, _, found := strings.Cut(s, ","); !found || strings.Contains(before, "%") && !strings.ContainsAny(before, `'"`) {
		stops += " \t"
	}
	for len(words) <= 2*MaxColumns {
		var word string
		if word, s, err = cutWord(strings.TrimLeft(s, " \t"), stops); err != nil {
			return nil, "", err
		}
		if words = append(words, word); s == "" || s[0] == '}' || s[0] == '%' {
			return words, s, nil
		}
		s = strings.TrimPrefix(s, ",")
	}
	return nil, "", dialect.ErrTooWide
}

func (a *arff) settle(kinds []table.Kind) (err error) {
	if a.plan, err = newPlan(a.info, a.opt, kinds, func(j int) table.Kind { return a.attributes[j].kind }); err != nil {
		return err
	}
	for j, attr := range a.attributes {
		if attr.values != nil && a.plan.columns[j].kind == table.Text {
			a.nominal = append(a.nominal, j)
		}
	}
	return nil
}

func (a *arff) next(buf []byte, want int) (block, error) { return a.stream.next(buf, want, a.fewLines) }

// fewLines cuts a block short where it is sparse rows of many columns, which grow when they are filled in.
func (a *arff) fewLines(text string) int {
	return len(firstLines(text, 1+blockSize/len(a.attributes)))
}

func (a *arff) parse(b block, rows *batch) (err error) {
	var cells []string
	line, next := b.line-1, 0
	for text := range strings.Lines(b.text()) {
		at := next
		line, next = line+1, next+len(text)
		if text = spelling.Trim(text); text == "" || text[0] == '%' {
			continue
		}
		if a.careful || !isPlainList(text) || plainRow(&weka, b, at, line, rows, isSparse) == 0 {
			if cells, err = a.split(cells[:0], text); err != nil {
				return a.fault(line, err)
			}
			if err := rows.addRow(cells, line); err != nil {
				return err
			}
		}
		if err := a.checkDeclared(rows, line); err != nil {
			return err
		}
	}
	return nil
}

var weka = dialect.Dialect{Delimiter: ",", Quoting: dialect.Single}

func isSparse(first string) bool { return strings.HasPrefix(first, "{") }

// checkDeclared refuses a text of the last row that its attribute does not list.
func (a *arff) checkDeclared(rows *batch, line int) error {
	first := len(rows.cells.places) - rows.texts
	for _, j := range a.nominal {
		cell, values := rows.cells.at(first+a.plan.columns[j].at), a.attributes[j].values
		if !values[cell] && !values[spelling.Fold(cell)] && !spelling.IsGap(cell) && !a.plan.missing.has(cell) {
			cause := message.New("arff:undeclared", "cell", cell)
			return &table.Error{Source: a.info.Source, Line: line, Column: a.info.Names[j], Cause: cause}
		}
	}
	return nil
}

// split appends a cell for each attribute.
func (a *arff) split(cells []string, row string) (_ []string, err error) {
	rest, sparse := strings.CutPrefix(row, "{")
	if sparse {
		cells, rest, err = a.splitSparse(cells, rest)
	} else {
		cells, rest, err = cutList(cells, rest)
	}
	n := len(a.attributes)
	switch {
	case err != nil:
		return nil, err
	case rest != "" && rest[0] != '%':
		return nil, message.New("arff:after_values", "rest", rest)
	case len(cells) < n || layout.Filled(cells[n:]) > 0:
		return nil, message.New("arff:width", "n", len(cells), "want", n)
	}
	return cells[:n], nil
}

// isPlainList reports whether commas cut a row, and it has no comment or weight.
func isPlainList(row string) bool {
	return strings.IndexByte(row, ',') >= 0 && strings.IndexByte(row, '%') < 0 && strings.IndexByte(row, '}') < 0
}

// splitSparse reads "1 X, 3 Y}".
func (a *arff) splitSparse(cells []string, s string) (_ []string, rest string, err error) {
	for _, attr := range a.attributes {
		cells = append(cells, attr.zero)
	}
	var seen []int
	for {
		s = strings.TrimLeft(s, " \t,")
		if rest, ok := strings.CutPrefix(s, "}"); ok {
			if slices.Sort(seen); len(seen) != len(slices.Compact(seen)) {
				return nil, "", message.New("arff:repeated")
			}
			return cells, spelling.Trim(rest), nil
		}
		if s == "" {
			return nil, "", message.New("arff:open_row")
		}
		var index string
		if index, s, err = cutWord(s, " \t,}"); err != nil {
			return nil, "", err
		}
		j, err := strconv.Atoi(index)
		if err != nil || j < 0 || j >= len(cells) {
			return nil, "", message.New("arff:index", "index", index, "most", len(cells)-1)
		}
		if cells[j], s, err = cutWord(s, ",}"); err != nil {
			return nil, "", err
		}
		seen = append(seen, j)
	}
}

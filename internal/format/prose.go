package format

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Labelling says where the labels of prose are kept.
type Labelling uint8

// The labellings.
const (
	ByFirstWord Labelling = iota // if the first words of the lines could be labels
	ByTargets                    // a file has one for each line, be it empty
	ByFile                       // the file's name is that of all its lines
	ByFolder                     // the file is one text, and its folder's name is the label
)

// A prose reads a text from each line. It knows no comments, quotes or delimiter.
type prose struct {
	textReader
	cut func(line string) (first, second string) // gives its cells
}

// NewProse returns a reader of lines of free text, which may each start with a label.
func NewProse(source string, r io.Reader, opt Options) (table.Reader, error) {
	keepsEmpty := opt.Labelling == ByFolder && opt.EveryRow // An empty file too gets its prediction.
	if keepsEmpty {
		r = io.MultiReader(r, strings.NewReader("\n"))
	}
	p, head, all, err := newProse(source, "text", r, opt)
	switch {
	case err != nil:
		return nil, err
	case opt.Labelling == ByFirstWord && layout.StartsWithLabels(head, all, opt.Hints()):
		p.notices = append(p.notices, message.New("prose:first_word"))
		p.cut, p.info.Names, p.info.Labels, p.info.Prose = layout.CutLabel, []string{"label", "text"}, []int{0}, []int{1}
	case spelling.Trim(head) == "" && all && !keepsEmpty:
		return nil, Fault(source, 0, "table:empty")
	}
	return p, nil
}

// NewFastText returns a reader of lines such as "__label__spam win a prize". A line may have any number of labels.
func NewFastText(source string, r io.Reader, opt Options) (table.Reader, error) {
	return readLists(r, opt, func(r io.Reader) (*textReader, []int, error) {
		p, head, all, err := newProse(source, "fasttext", r, opt)
		if err != nil {
			return nil, nil, err
		}
		p.cut, p.info.Names, p.info.Labels = cutLabels, []string{"text", "label"}, []int{1}
		if all && !hasSeveralLabels(head) && !predicting(opt) {
			return &p.textReader, nil, nil
		}
		return &p.textReader, p.info.Labels, nil
	})
}

func newProse(source, format string, r io.Reader, opt Options) (p *prose, head string, all bool, err error) {
	p = &prose{cut: func(line string) (string, string) { return spelling.Trim(line), "" }}
	text := bufio.NewReaderSize(r, 32<<10)
	first, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, "", false, err
	}
	p.start(p, table.Info{Source: source, Format: format, Names: []string{"text"}, Prose: []int{0}}, text, opt)
	p.stream.keepsCR = slices.Contains(first, '\n')
	head, all, err = p.stream.peek(headSize)
	p.info.Sample = func(j int) []string {
		var rows []record
		for line := range strings.Lines(head) {
			if first, second := p.cut(line); first != "" || second != "" {
				rows = append(rows, record{Cells: []string{first, second}})
			}
		}
		return profile.Sample(rows, j)
	}
	return p, head, all, err
}

const labelMark = "__label__"

// cutLabels takes the labels out of a line, wherever they stand. Some files join them with commas.
func cutLabels(line string) (text, label string) {
	labels := make([]string, 0, 4)
	for {
		before, marked, found := strings.Cut(line, labelMark)
		if text += before; !found {
			return spelling.Trim(text), ListCell(labels)
		}
		label, _, _ = strings.Cut(marked, labelMark)
		if end := strings.IndexFunc(label, unicode.IsSpace); end >= 0 {
			label = label[:end]
		}
		labels, line = append(labels, strings.TrimRight(label, ",;")), marked[len(label):]
		if spelling.Trim(text) == "" { // Joining nothing to the rest copies nothing.
			text = ""
		}
	}
}

func hasSeveralLabels(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Count(line, labelMark) > 1 })
}

func (p *prose) next(buf []byte, want int) (block, error) {
	if p.opt.Labelling == ByFolder {
		return p.stream.next(buf, want, func(string) int { return 0 }) // Only the file's end ends a row.
	}
	return p.textReader.next(buf, want)
}

func (*prose) cost(b block) int { return len(b.data) + 80*b.lines }

func (p *prose) parse(b block, rows *batch) error {
	if p.opt.Labelling == ByFolder && len(b.data) > 0 {
		return rows.addRow([]string{spelling.Trim(strings.ReplaceAll(b.text(), "\r\n", "\n"))}, 1)
	}
	number := b.line
	for line := range strings.Lines(b.text()) {
		switch first, second := p.cut(line); {
		case first != "" || second != "":
			if err := rows.addRow([]string{first, second}, number); err != nil {
				return err
			}
		case p.opt.EveryRow || p.opt.Labelling == ByTargets:
			rows.blanks = append(rows.blanks, int32(number))
		}
		number++
	}
	return nil
}

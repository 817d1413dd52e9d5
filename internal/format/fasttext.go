package format

import (
	"io"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

const labelMark = "__label__"

type fastText struct{ textReader }

// NewFastText returns a reader of lines such as "__label__spam win a prize". The label may be left out.
func NewFastText(source string, r io.Reader, opt Options) (table.Reader, error) {
	info := table.Info{Source: source, Format: "fasttext", Names: []string{"text", "label"}, Labels: []int{1}, Prose: []int{0}}
	f := &fastText{}
	f.start(f, info, r, opt)
	head, _, err := f.stream.peek(headSize)
	var sample []record
	for line := range strings.Lines(head) {
		if text, label, _ := cutLabel(line); text+label != "" {
			sample = append(sample, record{Cells: []string{text, label}})
		}
	}
	f.info.Sample = func(j int) []string { return profile.Sample(sample, j) }
	return f, err
}

// cutLabel takes the first label out of a line, wherever it stands. More is whether there is another.
func cutLabel(line string) (text, label string, more bool) {
	before, label, _ := strings.Cut(line, labelMark)
	after := ""
	if end := strings.IndexFunc(label, unicode.IsSpace); end >= 0 {
		label, after = label[:end], label[end:]
	}
	return spelling.Trim(before + after), strings.TrimSuffix(label, ","), strings.Contains(after, labelMark)
}

func (*fastText) cost(b block) int { return len(b.data) + 80*b.lines }

func (f *fastText) parse(b block, rows *batch) error {
	number := b.line
	for line := range strings.Lines(b.text()) {
		switch text, label, more := cutLabel(line); {
		case more && f.plan.columns[1].kind != table.Skip:
			return Fault(f.info.Source, number, "fasttext:labels")
		case text+label != "":
			if err := rows.addRow([]string{text, label}, number); err != nil {
				return err
			}
		case f.opt.EveryRow:
			rows.blanks = append(rows.blanks, int32(number))
		}
		number++
	}
	return nil
}

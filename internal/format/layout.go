package format

import (
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

type record = profile.Record

// findLayout has the builder read the table that lies among the first records of a file.
// Rows of a sheet are ragged. Whole says that the file has no more.
func (b *builder) findLayout(records []record, ragged, whole bool) (*layout.Layout, error) {
	opt := b.opt
	if m := newMissing(opt); m != nil {
		records = slices.Clone(records)
		for i := range records {
			records[i].Cells = slices.Clone(records[i].Cells)
		}
		m.blank(records)
	}
	hints := opt.Hints()
	hints.Source, hints.Ragged, hints.Whole = b.info.Source, ragged, whole
	l, err := layout.Find(records, hints)
	if err != nil {
		return nil, err
	}
	l.Info.Format = b.info.Format
	b.info, b.notices = l.Info, slices.Concat(b.notices, l.Notices)
	if opt.Decimal != "" && opt.Decimal != "." && opt.Decimal != "," {
		return nil, Fault("", 0, "table:bad_decimal", "mark", opt.Decimal)
	}
	if opt.Samples == "" {
		err = l.CheckOrientation()
	}
	return l, err
}

// planColumns settles the notation and kind of each column by its profile.
func (b *builder) planColumns(columns []profile.Column, kinds []table.Kind, d dialect.Delimiter) (err error) {
	for j := range min(len(kinds), len(columns)) {
		if kinds[j] == table.Skip {
			columns[j].Either = "" // It raises no doubt.
		}
	}
	if b.plan, err = newPlan(b.info, b.opt, kinds, func(j int) table.Kind { return columns[j].Kind() }); err != nil {
		return err
	}
	marks, err := b.notations(columns, d)
	b.heed(columns, marks)
	return err
}

// heed adds to the plan how each column writes its numbers, and tells of those that words have made text.
func (b *builder) heed(columns []profile.Column, marks []spelling.Notation) {
	for j := range columns {
		c, seen := &b.plan.columns[j], &columns[j]
		c.notation, c.percent, c.booleans = marks[j], seen.Percent(), seen.Booleans > seen.Numbers
		c.units = c.kind == table.Text && seen.HasUnits()
		if c.guessed && c.kind == table.Text && seen.Numeric() {
			b.notices = append(b.notices, message.New("table:words_among_numbers", "name", b.info.Names[j]))
		}
	}
	b.plan.findRuns()
}

// notations returns the decimal mark of each column, and tells of one that was in doubt.
func (b *builder) notations(columns []profile.Column, d dialect.Delimiter) ([]spelling.Notation, error) {
	all := func(n spelling.Notation) []spelling.Notation {
		return slices.Repeat([]spelling.Notation{n}, len(columns))
	}
	known := b.opt.KnownDecimal
	switch {
	case b.opt.Decimal == ".":
		return all(spelling.Point), nil
	case b.opt.Decimal == ",":
		return all(spelling.Comma), nil
	case d == ",": // Decimal commas would have needed quotes.
		known = ""
	}
	marks, j := profile.Notations(columns, known)
	if j < 0 {
		return marks, nil
	}
	doubt := columns[j].Either
	switch grouped, commas := strings.Contains(doubt, ","), slices.Contains(marks, spelling.Comma); {
	case grouped && d == "," && !commas:
		b.notices = append(b.notices, message.New("table:comma_groups", "cell", doubt))
		return all(spelling.Point), nil
	case grouped && d == ";" && columns[j].HasUnits() && !predicting(b.opt): // A plain number is refused where it is read.
		cause := message.WithHint(message.New("table:comma_ambiguous", "cell", doubt), message.New("table:name_mark"))
		return marks, &table.Error{Source: b.info.Source, Column: b.info.Names[j], Cause: cause}
	case !grouped && (d == ";" || commas):
		b.notices = append(b.notices, message.New("table:point_marks", "cell", doubt))
	}
	return marks, nil
}

// addLaidOut appends a row of the file to rows if it is data, and otherwise counts it.
func addLaidOut(rows *batch, l *layout.Layout, cells []string, line int) error {
	switch kind, cells := l.Judge(cells); kind {
	case layout.Data:
		return rows.addRow(cells, line)
	case layout.Misfit:
		return l.Misfit(cells, line)
	case layout.Gaps:
		rows.blanks = append(rows.blanks, int32(line))
	default:
		if isEmptyLine := kind == layout.Blank && len(cells) <= 1; !isEmptyLine {
			rows.passed.lines[kind]++
		}
	}
	return nil
}

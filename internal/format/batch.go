package format

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A plan says how to read each column. It is fixed by the first Read.
type plan struct {
	table.Info
	columns        []columnPlan
	numbers, texts int // how many columns are of each kind
	missing        *missing
	force          bool // as in Options
}

type columnPlan struct {
	kind     table.Kind // never Auto
	guessed  bool       // whether the caller asked for Auto
	notation spelling.Notation
	at       int // its place among the columns of its kind

	run      int   // how many columns from it on are plain numbers with one decimal mark
	percent  *bool // whether its numbers are percentages, if the first rows show it
	booleans bool  // whether they are written true and false
	units    bool  // whether it is text such as 54,5 m2, which keeps its decimal marks
}

// decimal is [table.Column.Decimal].
func (c columnPlan) decimal() string {
	if c.kind == table.Number && c.notation == spelling.Comma || c.units && c.notation != spelling.Unsettled {
		return string(c.notation.Mark())
	}
	return ""
}

// respelt returns a text of the column, with a point in place of the decimal comma if it is a number.
func (c columnPlan) respelt(cell string) string {
	if c.notation == spelling.Comma && !c.units && strings.Contains(cell, ",") {
		if s, ok := spelling.Comma.Plain(cell); ok {
			return s
		}
	}
	return cell
}

// newPlan settles each Auto among kinds with guess.
func newPlan(info table.Info, opt Options, kinds []table.Kind, guess func(column int) table.Kind) (*plan, error) {
	if len(kinds) != len(info.Names) {
		return nil, Fault(info.Source, 0, "table:kinds", "n", len(info.Names), "kinds", len(kinds))
	}
	p := &plan{Info: info, missing: newMissing(opt), force: opt.Force, columns: make([]columnPlan, len(kinds))}
	for j, kind := range kinds {
		c := &p.columns[j]
		if c.kind, c.guessed = kind, kind == table.Auto; c.guessed {
			c.kind = guess(j)
		}
		switch c.kind {
		case table.Number:
			c.at = p.numbers
			p.numbers++
		case table.Text:
			c.at = p.texts
			p.texts++
		}
	}
	p.findRuns()
	return p, nil
}

// newColumns returns those of a table, with no values yet.
func (p *plan) newColumns() []table.Column {
	columns := make([]table.Column, len(p.columns))
	for j, c := range p.columns {
		columns[j] = table.Column{Name: p.Names[j], Kind: c.kind, Decimal: c.decimal()}
		if c.kind == table.Number {
			columns[j].At = c.at
		}
	}
	return columns
}

// findRuns must be called again if a notation or a per cent changes.
func (p *plan) findRuns() {
	var next columnPlan
	for j := len(p.columns) - 1; j >= 0; j-- {
		c := &p.columns[j]
		switch {
		case c.kind != table.Number || c.booleans || c.percent != nil && *c.percent:
			c.run = 0
		case c.notation.Mark() == next.notation.Mark():
			c.run = next.run + 1
		default:
			c.run = 1
		}
		next = *c
	}
}

// rowSize is the memory that a row takes, without its text and sparse values.
func (p *plan) rowSize() int { return 8*p.numbers + 4*p.texts + 4 }

// number reads a trimmed cell of column j. The error has no line yet.
func (p *plan) number(j int, cell string) (value float64, rounded bool, _ *table.Error) {
	c := &p.columns[j]
	if p.missing.has(cell) {
		return math.NaN(), false, nil
	}
	if c.booleans {
		if value, ok := spelling.Boolean(cell); ok {
			return value, false, nil
		}
	}
	if s, ok := c.notation.Plain(cell); ok {
		if value, err := strconv.ParseFloat(s, 64); err == nil {
			if mixed := p.checkPercent(j, cell, value); mixed != nil {
				return p.unreadable(mixed)
			}
			return value, spelling.IsRounded(s, value), nil
		}
	} else if spelling.IsGap(cell) {
		return math.NaN(), false, nil
	}
	return p.unreadable(p.notNumber(j, cell))
}

// unreadable is the result for a cell with that fault.
func (p *plan) unreadable(fault *table.Error) (value float64, rounded bool, _ *table.Error) {
	if p.force {
		return math.NaN(), false, nil
	}
	return 0, false, fault
}

// checkPercent refuses 92 among percentages, and 50% among plain numbers: one or the other is a hundred times off.
func (p *plan) checkPercent(j int, cell string, value float64) *table.Error {
	if percent := p.columns[j].percent; percent == nil || value == 0 || *percent == spelling.IsPercent(cell) {
		return nil
	}
	return &table.Error{Source: p.Source, Column: p.Names[j], Cause: message.New("columns:mixed_percent", "cell", cell)}
}

func (p *plan) notNumber(j int, cell string) *table.Error {
	c := p.columns[j]
	_, tooLarge := c.notation.Plain(cell)
	_, asPoint := spelling.Point.Plain(cell)
	_, asComma := spelling.Comma.Plain(cell)
	name := cmp.Or(p.Names[j], strconv.Itoa(j+1))
	cause := message.New("table:not_number", "cell", cell)
	switch {
	case tooLarge || spelling.IsInfinite(cell):
		cause = message.New("table:not_finite", "cell", cell)
	case asPoint != asComma && c.notation == spelling.Unsettled:
		cause = message.New("table:mark_unseen", "cell", cell, "mark", map[bool]string{true: ".", false: ","}[asPoint])
	case spelling.IsNumeric(cell) && c.notation == spelling.Unsettled:
		cause = message.WithHint(message.New("table:comma_ambiguous", "cell", cell), message.New("table:name_mark"))
	case spelling.IsNumeric(cell):
		cause = message.New("table:other_mark", "cell", cell, "mark", string(c.notation.Mark()))
	case !c.guessed:
		cause = message.WithHint(cause, message.New("table:correct_cell"))
	case strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsDigit(r) && r != '.' && r != ',' }):
		cause = message.WithHint(cause, message.New("table:correct_word", "name", name, "cell", fmt.Sprintf("%.60s", cell)))
	default:
		cause = message.WithHint(cause, message.New("table:correct_number", "name", name))
	}
	return &table.Error{Source: p.Source, Column: p.Names[j], Cause: cause}
}

// A batch is a few rows on their way into a table, small enough to stay in the cache.
// Its texts may share the memory of the block that they were read from.
type batch struct {
	*plan
	lines   []int32
	values  []float64 // the Number cells, row by row
	cells   cellTexts
	rounded []int // the column of each rounded cell

	index         []int32 // of the sparse inputs
	stored        []float64
	ends          []int // of each row in index
	width         int   // one more than the highest index
	sparseRounded int

	blanks []int32 // the lines of empty rows, which count only if a row follows them
	passed passed
}

// passed is what gave no row or no column.
type passed struct {
	lines [len(passedNotices)]int // by their [layout.Kind]
	key   string                  // the first in JSON records that is no column
}

var passedNotices = [...]string{
	layout.Comment: "table:passed.comments", layout.Blank: "table:passed.blanks",
	layout.Totals: "table:passed.totals", layout.Header: "table:passed.headers",
}

func newBatch(p *plan) *batch {
	b := &batch{plan: p}
	b.reset()
	return b
}

func (b *batch) reset() {
	b.cells.reset()
	*b = batch{plan: b.plan, lines: b.lines[:0], values: b.values[:0], cells: b.cells, rounded: b.rounded[:0],
		index: b.index[:0], stored: b.stored[:0], ends: b.ends[:0], blanks: b.blanks[:0]}
}

// makeRoom spares an empty batch from growing by steps. A number takes two bytes of a block or more.
func (b *batch) makeRoom(from block) {
	if n := min(from.lines*b.numbers, len(from.data)/2); n > cap(b.values) {
		b.values = memory.Full[float64](n + n/8)[:0]
	}
}

// addCell appends the trimmed cell of column j to the row being built.
func (b *batch) addCell(j int, cell string, line int) *table.Error {
	switch b.columns[j].kind {
	case table.Text:
		b.cells.add(j, cell)
	case table.Number:
		value, rounded, err := b.number(j, cell)
		if err != nil {
			err.Line = line
			return err
		}
		b.values = append(b.values, value)
		if rounded {
			b.rounded = append(b.rounded, j)
		}
	}
	return nil
}

// addRow appends a row of trimmed cells. Those that it lacks are empty.
func (b *batch) addRow(cells []string, line int) error {
	b.keepBlanks()
	for j := range b.columns {
		if err := b.addCell(j, cellAt(cells, j), line); err != nil {
			return err
		}
	}
	b.lines = append(b.lines, int32(line))
	return nil
}

// keepBlanks turns the waiting empty rows into rows of gaps.
func (b *batch) keepBlanks() {
	for _, line := range b.blanks {
		for j, c := range b.columns {
			switch c.kind {
			case table.Text:
				b.cells.add(j, "")
			case table.Number:
				b.values = append(b.values, math.NaN())
			}
		}
		b.lines = append(b.lines, line)
	}
	b.blanks = b.blanks[:0]
}

func cellAt(cells []string, j int) string {
	if j < len(cells) {
		return cells[j]
	}
	return ""
}

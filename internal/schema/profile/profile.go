// Package profile sums up the first cells of a column. Every guess about a table rests on that:
// where its header is, how its numbers are written, and what each column holds.
package profile

import (
	"strings"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// Dozen is the number of rows from which a pattern is no accident, and the most values that count as few.
const Dozen = 12

// SampleRows is the most rows in [table.Info.Sample].
const SampleRows = 4000

// A Record is a row of trimmed cells.
type Record struct {
	Cells []string
	Line  int
	Text  string // that it was split from, with its line end
}

// Cell returns cell j, which is empty if the row is shorter.
func (r Record) Cell(j int) string {
	if j < len(r.Cells) {
		return r.Cells[j]
	}
	return ""
}

// Sample returns a copy of column j of the first records.
func Sample(records []Record, j int) []string {
	return ColumnOf(records[:min(len(records), SampleRows)], j)
}

// ColumnOf returns a copy of column j of all the records.
func ColumnOf(records []Record, j int) []string {
	cells := make([]string, len(records))
	for i, r := range records {
		cells[i] = r.Cell(j)
	}
	return cells
}

// A Column is the profile of some cells. A gap counts for nothing in it.
type Column struct {
	Numbers, Words int    // how many cells are each
	Booleans       int    // how many of the words are true or false, which count as 1 and 0
	Either         string // a number that has two readings, as 1.234 has

	quantities      int // words that are a number and a unit, whose marks count too
	points, commas  int // numbers that can be read with only that decimal mark
	percents, zeros int

	// Most columns hold plain numbers, so their cells stay in the records until they are asked for.
	cells   Cells
	records []Record
	at      int
}

// Columns returns the profiles of the first width columns of records.
func Columns(records []Record, width int) []Column {
	columns := make([]Column, width)
	for j := range columns {
		columns[j].records, columns[j].at = records, j
	}
	for _, r := range records {
		for j, cell := range r.Cells[:min(width, len(r.Cells))] {
			columns[j].add(cell)
		}
	}
	return columns
}

func (c *Column) add(cell string) {
	point := strings.IndexByte(cell, '.')
	mayBeGrouped := point >= 0 && len(cell)-point == len(".000")
	if !mayBeGrouped && spelling.IsPlain(cell) {
		c.Numbers++
		c.points += min(point+1, 1)
		if cell == "0" {
			c.zeros++
		}
		return
	}
	switch _, isBoolean := spelling.Boolean(cell); {
	case c.addMark(cell):
		c.Numbers++
		if spelling.IsPercent(cell) {
			c.percents++
		}
	case isBoolean:
		c.Words++
		c.Booleans++
	case !spelling.IsGap(cell):
		c.Words++
		if number, unit := spelling.CutUnit(cell); unit != "" && c.addMark(number) {
			c.quantities++
		}
	}
}

// addMark notes which decimal marks a number can be read with. It reports whether there is any.
func (c *Column) addMark(number string) bool {
	asPoint, isPoint := spelling.Point.Plain(number)
	asComma, isComma := spelling.Comma.Plain(number)
	switch {
	case !isPoint && !isComma:
		return false
	case !isComma:
		c.points++
	case !isPoint:
		c.commas++
	case asPoint != asComma:
		c.Either = number
	}
	return true
}

// Cells returns the cells that are not gaps.
func (c *Column) Cells() Cells {
	if c.records != nil {
		c.cells, c.records = WithoutGaps(ColumnOf(c.records, c.at)), nil
	}
	return c.cells
}

// Empty reports whether there are only gaps.
func (c *Column) Empty() bool { return c.Numbers+c.Words == 0 }

// Numeric reports whether the column is mostly numbers.
func (c *Column) Numeric() bool { return c.Numbers > 0 && c.Numbers >= c.Words }

// HasUnits reports whether the column is mostly numbers, a fair part of which have a unit.
func (c *Column) HasUnits() bool {
	return c.quantities > 0 && 2*c.quantities > c.Words && 2*c.quantities >= c.Numbers
}

// Percent reports whether the numbers are mostly percentages, or nil if there are none to tell by.
func (c *Column) Percent() *bool {
	if c.Numbers == 0 {
		return nil
	}
	return new(c.percents > 0 && 2*c.percents >= c.Numbers-c.zeros)
}

// A serial is a long run of digits that may have a prefix or a check letter, as on identity cards.
var serial = spelling.Pattern(`^([A-Z]{1,2}\d{7,}|\d{8,}[A-Zx]?)$`)

// Kind tells whether the column is text, or is numbers, among which any word is then an error.
func (c *Column) Kind() table.Kind {
	if c.Words == 0 || c.Booleans == c.Words+c.Numbers {
		return table.Number
	}
	if c.Numbers == 0 || c.Cells().All(serial().MatchString) {
		return table.Text
	}
	var numbers, words, codes, wordRows int // The first three count distinct cells.
	for cell, rows := range c.Cells().Counts() {
		switch {
		case spelling.IsNumeric(cell):
			numbers++
		case !spelling.IsInfinite(cell):
			words, wordRows = words+1, wordRows+rows
			if StartsWithLetter(cell) {
				codes++
			}
		}
	}
	const many, often = 10, 3
	whole := c.points+c.commas == 0
	mostlyWords := words > numbers && (codes > 0 || words >= many)
	manyCodes := codes >= many && many*codes >= numbers // as on tickets: 17463, PC 17599
	allRecur := wordRows >= max(often, 2*words) && c.Numbers >= 2*numbers
	if mostlyWords || whole && (manyCodes || allRecur) {
		return table.Text
	}
	return table.Number
}

// Notations gives each column the decimal mark that its numbers show, or else the one that all the others show,
// or else the known one, which may be "". Doubt is a column whose mark nothing settles, or -1.
func Notations(columns []Column, known string) (marks []spelling.Notation, doubt int) {
	doubt = -1
	marks = make([]spelling.Notation, len(columns))
	var seen [spelling.Comma + 1]bool
	for j, c := range columns {
		switch {
		case !c.Numeric() && !c.HasUnits():
		case c.commas > c.points:
			marks[j] = spelling.Comma
		case c.points > 0:
			marks[j] = spelling.Point
		}
		seen[marks[j]] = true
	}
	seen[spelling.Comma] = seen[spelling.Comma] || known == "," && !seen[spelling.Point]
	for j, c := range columns {
		switch numeric := c.Numeric() || c.HasUnits(); {
		case marks[j] != spelling.Unsettled:
		case seen[spelling.Point] && !seen[spelling.Comma]:
			marks[j] = spelling.Point
		case seen[spelling.Comma] && !seen[spelling.Point] && numeric:
			marks[j] = spelling.Comma
		case numeric && c.Either != "":
			doubt = j
		}
	}
	return marks, doubt
}

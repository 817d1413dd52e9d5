package report

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Printable spells out the control characters in users' text, but for those allowed, so that a terminal obeys none.
func Printable(s, allowed string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) && !strings.ContainsRune(allowed, r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// A Grid lines up cells by their width on a terminal, where a Chinese character takes two places.
type Grid struct {
	Left   int // how many columns are aligned left; the rest are aligned right
	rows   [][]string
	widths []int
}

// Add adds a row.
func (g *Grid) Add(cells ...string) {
	for j := range cells {
		cells[j] = Printable(cells[j], "")
		if j == len(g.widths) {
			g.widths = append(g.widths, 0)
		}
		g.widths[j] = max(g.widths[j], runewidth.StringWidth(cells[j]))
	}
	g.rows = append(g.rows, cells)
}

// Take returns the rows added since it was last called. Columns only ever widen.
func (g *Grid) Take() string {
	var b strings.Builder
	for _, row := range g.rows {
		for j, cell := range row {
			if j < g.Left {
				row[j] = runewidth.FillRight(cell, g.widths[j])
			} else {
				row[j] = runewidth.FillLeft(cell, g.widths[j])
			}
		}
		b.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
	g.rows = g.rows[:0]
	return b.String()
}

// Len returns how many rows wait to be taken.
func (g *Grid) Len() int { return len(g.rows) }

package engine

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
)

// Data is the points on the page, in the columns of their file.
type Data struct {
	Name    string   `json:"name"` // of the file, without its extension
	Columns []string `json:"columns"`
	Labels  []label  `json:"labels"`
	Classes []class  `json:"classes"`
	Rows    [][]cell `json:"rows"`
	Y       []int    `json:"y"` // each row's place in Classes

	Categories map[int][]string `json:"categories,omitempty"` // of the columns that have them
	Common     map[int]int      `json:"common,omitempty"`     // of those whose later categories are too rare to be inputs, how many are not
	Notations  map[int]notation `json:"notations,omitempty"`  // of the columns whose numbers are not written plainly
	Positive   string           `json:"positive,omitempty"`   // the class to learn against the rest
	Blanks     []int            `json:"blanks,omitempty"`     // where a file with no header has other columns, from 0
	Sparse     bool             `json:"sparse,omitempty"`     // whether the columns are the indices of a LIBSVM file
	Missing    []string         `json:"missing,omitempty"`    // more spellings of a gap, which a model must know
	Declared   bool             `json:"declared,omitempty"`   // whether all of Classes count, in order, even with no points
	Numbers    []int            `json:"numbers,omitempty"`    // of the rows in the file, unless they are 1, 2, 3, …
	Of         int              `json:"of,omitempty"`         // how many rows the file had, if these are a sample
}

// A cell is a number, or a place among its column's categories. A gap is NaN, and null in JSON.
type cell float64

func (c cell) gap() bool { return math.IsNaN(float64(c)) }

func (c cell) MarshalJSON() ([]byte, error) {
	if c.gap() {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(c), 'g', -1, 64), nil
}

func (c *cell) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(strings.Replace(string(text), "null", "NaN", 1), 64)
	*c = cell(value)
	return err
}

// A notation is how a file writes a column's numbers, as in [feature.Column]. A model must know it to read that file.
type notation struct {
	Decimal string `json:"decimal,omitempty"`
	Unit    string `json:"unit,omitempty"`
	Date    string `json:"date,omitempty"`
}

// A label keeps its place, so that a model fits a file whose columns have no names.
type label struct {
	Name  string `json:"name"`
	After int    `json:"after"` // how many of Columns come before it
}

// A class is one colour on the page.
type class struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`          // one for each label
	Title  Text     `json:"title,omitempty"` // what a lesson calls it
}

var errDamaged = message.New("lab:damaged")

func (d *Data) validate() error {
	if err := cmp.Or(
		atMost(maxRows, len(d.Rows), "points"),
		atMost(maxColumns, len(d.Columns), "inputs"),
		atMost(maxColumns, len(d.Blanks), "inputs"),
		atMost(maxCells, len(d.Rows)*len(d.Columns), "cells"),
		atMost(maxClasses, len(d.Classes), "classes"),
		atMost(maxClasses, len(d.Labels), "labels"),
	); err != nil {
		return err
	}
	if len(d.Columns) == 0 || len(d.Labels) == 0 || len(d.Y) != len(d.Rows) || !d.holds(d.Rows) ||
		slices.ContainsFunc(d.Y, func(c int) bool { return c < 0 || c >= len(d.Classes) }) ||
		slices.ContainsFunc(d.Classes, func(c class) bool { return len(c.Values) != len(d.Labels) }) ||
		slices.ContainsFunc(d.Labels, func(l label) bool { return l.After < 0 || l.After > len(d.Columns) }) {
		return errDamaged
	}
	longest := slices.MaxFunc(d.texts(), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	return atMost(maxName, len(longest), "bytes")
}

// category returns the text of a cell, or "" for a gap.
func (d *Data) category(column int, c cell) string {
	if c.gap() {
		return ""
	}
	return at(d.Categories[column], int(c))
}

// fileRow returns the place of a point among the rows of its file, from 0.
func (d *Data) fileRow(i int) int { return cmp.Or(at(d.Numbers, i), i+1) - 1 }

// isIndexed reports whether the points are those of a LIBSVM file with one label.
func (d *Data) isIndexed() bool { return d.Sparse && len(d.Labels) == 1 }

// firstIndex returns that of a LIBSVM file: 0 or 1.
func (d *Data) firstIndex() int {
	first, _ := strconv.Atoi(strings.TrimPrefix(d.Columns[0], "x"))
	return first
}

// holds reports whether rows fit the columns.
func (d *Data) holds(rows [][]cell) bool {
	for _, row := range rows {
		if len(row) != len(d.Columns) {
			return false
		}
		for j, categories := range d.Categories {
			if j < 0 || j >= len(row) || row[j] < 0 || row[j] >= cell(len(categories)) {
				return false
			}
		}
	}
	return true
}

// texts returns every name in the data.
func (d *Data) texts() []string {
	texts := slices.Concat(d.Columns, d.Missing)
	for _, l := range d.Labels {
		texts = append(texts, l.Name)
	}
	for _, c := range d.Classes {
		texts = append(texts, c.Values...)
	}
	for _, categories := range d.Categories {
		texts = append(texts, categories...)
	}
	for _, n := range d.Notations {
		texts = append(texts, n.Decimal, n.Unit, n.Date)
	}
	return texts
}

var unsafeInName = spelling.Pattern(`[^\pL\pN_]+`)

// fileName names a download. It never takes the name of the user's own file, which it may not equal.
func (d *Data) fileName(suffix string) string {
	stem := []rune(strings.Trim(unsafeInName().ReplaceAllString(strings.TrimSuffix(d.Name, "-lab"), "-"), "-"))
	return cmp.Or(string(stem[:min(len(stem), 40)]), "points") + "-lab" + suffix
}

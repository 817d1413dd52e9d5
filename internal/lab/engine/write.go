package engine

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
)

// written returns the points as the file that is both learnt from and downloaded. Its flags leave nothing to a guess.
func (d *Data) written() origin {
	o := origin{File: File{Flags: Flags{}}}
	if d.Positive != "" {
		o.Flags["positive"] = []string{d.Positive}
	}
	if d.Sparse && len(d.Labels) == 1 {
		o.Name, o.Bytes = d.fileName(".libsvm"), d.libsvm()
		return o
	}
	columns, labels, width := d.positions()
	o.Refs, o.Positions = layout.NumberedNames(width), columns
	for k, at := range labels {
		o.Refs[at] = d.Labels[k].Name
		o.Flags.add("label", o.Refs[at])
		o.Flags.add("categorical", o.Refs[at])
	}
	for j, at := range columns {
		o.Refs[at] = d.Columns[j]
		switch {
		case d.Categories[j] == nil:
			o.Flags.add("numeric", o.Refs[at])
		case d.Common[j] == 0: // Else the flag would make an input of each rare value.
			o.Flags.add("categorical", o.Refs[at])
		}
	}
	for at, ref := range o.Refs {
		if slices.Contains(d.Blanks, at) {
			o.Flags.add("ignore", ref)
		}
	}
	delimiter, decimal := d.marks()
	for flag, value := range map[string]string{
		"format": "csv", "header": "true", "delimiter": string(delimiter), "decimal": decimal, "case": "keep",
	} {
		o.Flags.add(flag, value)
	}
	o.Name, o.Bytes = d.fileName(".csv"), d.csv(o.Refs, columns, labels)
	return o
}

// pins are the flags of [Data.written] that a reader can most often do without.
var pins = []string{"format", "header", "delimiter", "decimal", "case", "numeric", "categorical"}

func (flags Flags) add(flag, value string) { flags[flag] = append(flags[flag], value) }

// positions returns the place in a line of each column and label, and how many places there are.
func (d *Data) positions() (columns, labels []int, width int) {
	next := func() int {
		for slices.Contains(d.Blanks, width) {
			width++
		}
		width++
		return width - 1
	}
	labels = make([]int, len(d.Labels))
	for j := range len(d.Columns) + 1 {
		for k, l := range d.Labels {
			if l.After == j {
				labels[k] = next()
			}
		}
		if j < len(d.Columns) {
			columns = append(columns, next())
		}
	}
	return columns, labels, next()
}

// csv writes every text in a form that no spreadsheet runs, and that the readers undo.
func (d *Data) csv(header []string, columns, labels []int) []byte {
	var b bytes.Buffer
	markUnicode(&b, d.texts())
	w, line := csv.NewWriter(&b), make([]string, len(header))
	var decimal string
	w.Comma, decimal = d.marks()
	for at, name := range header {
		line[at] = spelling.Guarded(name)
	}
	_ = w.Write(line)
	clear(line)
	for i, row := range d.Rows {
		for j, at := range columns {
			line[at] = d.spelt(j, row[j], decimal)
		}
		for k, at := range labels {
			line[at] = spelling.Guarded(d.Classes[d.Y[i]].Values[k])
		}
		_ = w.Write(line)
	}
	w.Flush()
	return b.Bytes()
}

// marks returns the delimiter and the decimal mark.
func (d *Data) marks() (rune, string) {
	for _, n := range d.Notations {
		if n.Decimal == "," {
			return ';', ","
		}
	}
	return ',', "."
}

func (d *Data) spelt(column int, c cell, decimal string) string {
	number := strings.Replace(spelling.FormatNumber(float64(c)), ".", decimal, 1)
	switch categories, n := d.Categories[column], d.Notations[column]; {
	case c.gap():
		return ""
	case categories != nil:
		return spelling.Guarded(categories[int(c)])
	case n.Unit != "":
		return spelling.Guarded(number + " " + n.Unit)
	case n.Date != "":
		const day = 24 * 60 * 60
		seconds := int64(math.Round(float64(c) * day))
		if seconds%day != 0 {
			n.Date += " " + time.TimeOnly
		}
		return spelling.Guarded(time.Unix(seconds, 0).UTC().Format(n.Date))
	}
	return number
}

// libsvm always writes the first row's first and last index, which settle the model's width.
func (d *Data) libsvm() []byte {
	var b bytes.Buffer
	first, _ := strconv.Atoi(strings.TrimPrefix(d.Columns[0], "x"))
	for i, row := range d.Rows {
		b.WriteString(d.Classes[d.Y[i]].Values[0])
		for j, c := range row {
			if c != 0 || i == 0 && (j == 0 || j == len(row)-1) {
				fmt.Fprintf(&b, " %d:%s", first+j, spelling.FormatNumber(float64(c)))
			}
		}
		b.WriteByte('\n')
	}
	return b.Bytes()
}

// markUnicode starts a CSV that will hold more than ASCII with the mark by which Excel knows UTF-8.
func markUnicode(w io.Writer, texts []string) {
	if all := strings.Join(texts, ""); utf8.RuneCountInString(all) < len(all) {
		_, _ = io.WriteString(w, "\uFEFF")
	}
}

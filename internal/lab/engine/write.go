package engine

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
)

// written returns the data download, without its bytes. Its flags leave nothing to a guess.
func (d *Data) written() origin {
	o := origin{File: File{Name: d.fileName(".csv"), Flags: Flags{"missing": d.Missing}}}
	if d.Positive != "" {
		o.Flags.add("positive", d.Positive)
	}
	if d.Declared && len(d.Labels) == 1 {
		o.Flags.add("classes", d.classList())
	}
	if d.isIndexed() {
		o.Name = d.fileName(".libsvm")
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
	o.Flags["delimiter"], o.Flags["decimal"] = []string{string(delimiter)}, []string{decimal}
	o.Flags["format"], o.Flags["header"], o.Flags["case"] = []string{"csv"}, []string{"true"}, []string{"keep"}
	return o
}

// classList returns the classes as the option classes takes them.
func (d *Data) classList() string {
	var names []string
	for _, c := range d.Classes {
		names = append(names, c.Values[0])
	}
	var list strings.Builder
	_ = csv.NewWriter(&list).WriteAll([][]string{names})
	return strings.TrimSuffix(list.String(), "\n")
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

// bytes returns those of the data download. Every text has a form that no spreadsheet runs, and that the readers undo.
func (d *Data) bytes() []byte {
	if d.isIndexed() {
		return d.libsvm()
	}
	columns, labels, _ := d.positions()
	header := d.written().Refs
	var b bytes.Buffer
	if all := strings.Join(d.texts(), ""); utf8.RuneCountInString(all) < len(all) {
		b.WriteString("\uFEFF") // by which Excel knows UTF-8
	}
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

func (d *Data) libsvm() (text []byte) {
	x := d.sparse()
	for i, class := range d.Y {
		text = append(text, d.Classes[class].Values[0]...)
		values, index := x.Row(i)
		for k, j := range index {
			text = fmt.Appendf(text, " %d:%s", d.firstIndex()+int(j), spelling.FormatNumber(values[k]))
		}
		text = append(text, '\n')
	}
	return text
}

package engine

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
)

// bytes returns those of the data download. Every text has a form that no spreadsheet runs, and that the readers undo.
func (d *Data) bytes() []byte {
	if d.isIndexed() {
		return d.libsvm()
	}
	var b bytes.Buffer
	if all := strings.Join(d.texts(), ""); utf8.RuneCountInString(all) < len(all) {
		b.WriteString("\uFEFF") // by which Excel knows UTF-8
	}
	lines := make([][]string, 1+len(d.Rows))
	for _, c := range d.inFileOrder(d.spelt) {
		for i, text := range append([]string{c.Name}, c.Texts...) {
			if _, isNumber := spelling.ParseNumber(strings.Replace(text, ",", ".", 1)); !isNumber {
				text = spelling.Guarded(text)
			}
			lines[i] = append(lines[i], text)
		}
	}
	w := csv.NewWriter(&b)
	w.Comma, _ = d.marks()
	_ = w.WriteAll(lines)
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

// spelt returns a column as texts, in the notation of its file.
func (d *Data) spelt(j int) pipeline.Column {
	c, n := d.column(j), d.Notations[j]
	_, decimal := d.marks()
	for _, value := range c.Numbers {
		text := strings.TrimSpace(strings.Replace(spelling.FormatNumber(value), ".", decimal, 1) + " " + n.Unit)
		switch {
		case math.IsNaN(value):
			text = ""
		case n.Date != "":
			moment := time.Unix(int64(math.Round(value*secondsADay)), 0).UTC()
			text = strings.TrimSuffix(moment.Format(n.Date+" "+time.TimeOnly), " 00:00:00")
		}
		c.Texts = append(c.Texts, text)
	}
	return c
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

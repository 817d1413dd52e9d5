package engine

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// points returns the rows of a file that has been loaded, as the page gets them.
func (f *File) points(ctx context.Context, loaded *pipeline.Data) (_ *Data, err error) {
	d := &Data{Positive: at(f.Flags["positive"], 0), Missing: loaded.Encoder.Missing}
	d.Name, _, _ = strings.Cut(filepath.Base(f.Name), ".")
	if label := loaded.Labels[0]; label.Rest { // The points keep the classes that the rest has merged.
		every := File{Name: f.Name, Bytes: f.Bytes, Flags: maps.Clone(f.Flags)}
		delete(every.Flags, "positive")
		if label.RestGaps != nil || spelling.IsGap(label.Classes[1]) {
			every.Flags.add("categorical", refsOf(loaded.Info)[label.Position-1])
		}
		if loaded, err = every.load(ctx, pipeline.Job{}, nil); err != nil {
			return nil, err
		}
	}
	y, err := d.nameClasses(loaded)
	if err := cmp.Or(d.nameColumns(loaded), atMost(maxColumns, loaded.Plain.Cols, "inputs"), err); err != nil {
		return nil, err
	}
	rows := sample(y, min(maxRows, maxCells/len(d.Columns)))
	for _, i := range rows {
		d.Y, d.Numbers = append(d.Y, y[i]), append(d.Numbers, loaded.RowNumber(i))
	}
	if err := d.readCells(ctx, f, loaded, rows); err != nil {
		return nil, err
	}
	if len(rows) < len(y) {
		d.Of = len(y)
	}
	if d.Numbers[len(rows)-1] == len(rows) {
		d.Numbers = nil
	}
	d.Declared = len(f.Flags["classes"]) > 0 || slices.Min(y) == slices.Max(y)
	return d, d.validate()
}

func (d *Data) nameColumns(loaded *pipeline.Data) error {
	e := loaded.Encoder
	if d.Sparse = e.Indexed != nil; d.Sparse {
		d.Columns = e.Names()
	}
	taken := map[int]bool{}
	d.Categories, d.Common, d.Notations = map[int][]string{}, map[int]int{}, map[int]notation{}
	for j, c := range e.Columns {
		d.Columns, taken[c.Position] = append(d.Columns, c.Name), true
		switch n := (notation{c.Decimal, c.Unit, c.Date}); {
		case c.Kind == feature.Category:
			d.Categories[j] = slices.Clone(c.Categories)
		case !c.Numeric():
			return message.New("lab:text_column", "name", c.Name)
		case n != notation{}:
			d.Notations[j] = n
		}
	}
	for _, l := range loaded.Labels {
		after := slices.IndexFunc(e.Columns, func(c feature.Column) bool { return c.Position > l.Position })
		if after < 0 {
			after = len(d.Columns)
		}
		d.Labels, taken[l.Position] = append(d.Labels, label{l.Name, after}), true
	}
	for at := range e.FileColumns {
		if !e.Header && !d.Sparse && !taken[at+1] {
			d.Blanks = append(d.Blanks, at)
		}
	}
	return nil
}

// readCells gives the points the cells of some loaded rows. It reads the file again, since inputs do not tell which
// numbers were gaps, nor the rare categories.
func (d *Data) readCells(ctx context.Context, f *File, loaded *pipeline.Data, rows []int) error {
	for _, i := range rows {
		row := make([]cell, len(d.Columns))
		for j := 0; d.Sparse && j < len(row); j++ {
			row[j] = cell(loaded.Plain.At(i, j))
		}
		d.Rows = append(d.Rows, row)
	}
	r, err := f.open()
	if err != nil {
		return err
	}
	defer r.Close()
	kinds := slices.Repeat([]table.Kind{table.Skip}, len(r.Info().Names))
	for _, c := range loaded.Encoder.Columns {
		if kinds[c.Position-1] = table.Text; c.Numeric() && !c.Spelt() {
			kinds[c.Position-1] = table.Number
		}
	}
	t, err := r.Read(ctx, kinds, 0)
	if err != nil {
		return err
	}
	for j, c := range loaded.Encoder.Columns {
		written, known := &t.Columns[c.Position-1], spelling.NewMatcher(c.Categories)
		for k, number := range d.Numbers {
			if written.Kind == table.Number {
				d.Rows[k][j] = cell(t.Numbers.At(number-1, written.At))
			} else {
				d.Rows[k][j] = d.cellOf(j, &c, known, written.Levels[written.Codes[number-1]])
			}
		}
	}
	return nil
}

// cellOf reads a quantity, a date or a category. A rare category goes after the known ones.
func (d *Data) cellOf(column int, c *feature.Column, known spelling.Matcher, text string) cell {
	switch place := known.Find(text); {
	case c.Numeric():
		value, _ := c.Parse(text) // It has been read once.
		return cell(value)
	case place >= 0:
		return cell(place)
	case spelling.IsGap(text):
		return cell(math.NaN())
	case !slices.Contains(d.Categories[column], text):
		d.Common[column], d.Categories[column] = len(c.Categories), append(d.Categories[column], text)
	}
	return cell(slices.Index(d.Categories[column], text))
}

// nameClasses lists the classes of one label, or the combinations that occur of several. It returns each row's place.
func (d *Data) nameClasses(loaded *pipeline.Data) ([]int, error) {
	labels := loaded.Labels
	if err := cmp.Or(atMost(maxClasses, len(labels), "labels"), atMost(maxClasses, len(labels[0].Classes), "classes")); err != nil {
		return nil, err
	}
	// A combination is a number with a digit for each label.
	y := make([]int, loaded.Plain.Rows)
	for k, digits := range loaded.Y {
		for i, digit := range digits {
			y[i] = y[i]*len(labels[k].Classes) + int(digit)
		}
	}
	met := slices.Clone(y)
	for class := 0; len(labels) == 1 && class < len(labels[0].Classes); class++ {
		met = append(met, class)
	}
	slices.Sort(met)
	met = slices.Compact(met)
	if err := atMost(maxClasses, len(met), "classes"); err != nil {
		return nil, err
	}
	for i := range y {
		y[i] = slices.Index(met, y[i])
	}
	for _, code := range met {
		values := make([]string, len(labels))
		for k, l := range slices.Backward(labels) {
			values[k], code = l.Classes[code%len(l.Classes)], code/len(l.Classes)
		}
		d.Classes = append(d.Classes, class{Name: strings.Join(values, ", "), Values: values})
	}
	return y, nil
}

// sample returns, in order, at most limit rows: always the same ones, with every class among them.
func sample(y []int, limit int) []int {
	var first, rest []int
	met := map[int]bool{}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(y)) {
		if !met[y[i]] {
			met[y[i]], first = true, append(first, i)
		} else if len(rest) < limit {
			rest = append(rest, i)
		}
	}
	return slices.Sorted(slices.Values(slices.Concat(first, rest)[:min(limit, len(y))]))
}

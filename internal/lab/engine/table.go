package engine

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/pipeline"
)

// load makes the points ready for a job that learns from some of the columns. They have the places and the roles that
// they have in the data download, so that its command repeats the run.
func (d *Data) load(ctx context.Context, inputs []int, job pipeline.Job) (*pipeline.Data, error) {
	file := d.written()
	_, columns, err := file.using(inputs).Flags.parse()
	if err != nil {
		return nil, err
	}
	t := new(pipeline.Table)
	if job.Columns = columns; d.isIndexed() {
		t.Matrix, t.Columns = d.sparse(), []pipeline.Column{d.label(0)}
		job.Columns.Labels, job.Columns.Categorical = []string{d.Labels[0].Name}, []string{d.Labels[0].Name}
	} else {
		t.Columns = d.columns(file.Refs)
	}
	loaded, err := pipeline.Load(ctx, pipeline.Source{Name: file.Name, Table: t}, job)
	if err == nil && d.isIndexed() {
		loaded.Encoder.Indexed.First = d.firstIndex()
	}
	return loaded, err
}

// columns returns all those of the points' file, under the given names.
func (d *Data) columns(names []string) []pipeline.Column {
	places, labels, width := d.positions()
	all := slices.Repeat([]pipeline.Column{{Numbers: make([]float64, len(d.Rows))}}, width)
	for k, at := range labels {
		all[at] = d.label(k)
	}
	for j, at := range places {
		var c pipeline.Column
		for _, row := range d.Rows {
			if d.Categories[j] == nil {
				c.Numbers = append(c.Numbers, float64(row[j]))
			} else {
				c.Texts = append(c.Texts, d.category(j, row[j]))
			}
		}
		all[at] = c
	}
	for at, name := range names {
		all[at].Name = name
	}
	return all
}

func (d *Data) label(k int) pipeline.Column {
	c := pipeline.Column{Name: d.Labels[k].Name}
	for _, class := range d.Y {
		c.Texts = append(c.Texts, d.Classes[class].Values[k])
	}
	return c
}

// sparse keeps the first row's first and last value even if they are 0, since they settle the model's width.
func (d *Data) sparse() *matrix.Matrix {
	x := &matrix.Matrix{Rows: len(d.Rows), Cols: len(d.Columns), Start: []int{0}}
	for i, row := range d.Rows {
		for j, c := range row {
			if settlesWidth := i == 0 && (j == 0 || j == len(row)-1); c != 0 || settlesWidth {
				x.Values, x.Index = append(x.Values, float64(c)), append(x.Index, int32(j))
			}
		}
		x.Start = append(x.Start, len(x.Values))
	}
	return x
}

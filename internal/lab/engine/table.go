package engine

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/pipeline"
)

const secondsADay = 24 * 60 * 60

// load makes the points ready for a job, with the roles that the flags of a file give their columns.
func (d *Data) load(ctx context.Context, f *File, job pipeline.Job) (_ *pipeline.Data, err error) {
	if _, job.Columns, err = f.source(); err != nil {
		return nil, err
	}
	t := new(pipeline.Table)
	if d.isIndexed() {
		t.Matrix, t.Columns = d.sparse(), []pipeline.Column{d.label(0)}
		job.Columns.Labels, job.Columns.Categorical = []string{d.Labels[0].Name}, []string{d.Labels[0].Name}
	} else {
		t.Columns = d.inFileOrder(d.column)
	}
	return pipeline.Load(ctx, pipeline.Source{Name: f.Name, Table: t}, job)
}

// inFileOrder returns the columns, the labels and the blanks, in the places that they have in the points' file.
func (d *Data) inFileOrder(column func(j int) pipeline.Column) (all []pipeline.Column) {
	for j := range len(d.Columns) + 1 {
		for k, l := range d.Labels {
			if l.After == j {
				all = append(all, d.label(k))
			}
		}
		if j < len(d.Columns) {
			all = append(all, column(j))
		}
	}
	for _, at := range d.Blanks {
		blank := pipeline.Column{Name: blankName(at), Texts: make([]string, len(d.Rows))}
		all = slices.Insert(all, max(0, min(at, len(all))), blank)
	}
	return all
}

func blankName(at int) string { return fmt.Sprint("x", at+1) }

func (d *Data) column(j int) pipeline.Column {
	c, isDate := pipeline.Column{Name: d.Columns[j]}, d.Notations[j].Date != ""
	for _, row := range d.Rows {
		switch value := float64(row[j]); {
		case d.Categories[j] != nil:
			c.Texts = append(c.Texts, d.category(j, row[j]))
		case isDate: // A file holds whole seconds.
			c.Numbers = append(c.Numbers, math.Round(value*secondsADay)/secondsADay)
		default:
			c.Numbers = append(c.Numbers, value)
		}
	}
	return c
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

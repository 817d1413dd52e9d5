package engine

import (
	"context"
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

// points are the rows of a file, as the pipeline read them and as the page gets them.
type points struct {
	*Data
	loaded *pipeline.Data
	oneHot bool  // whether the targets are, so that the rule decides if train takes them for one label or several
	rows   []int // the place in loaded of each point
}

// Points returns the file's rows for the page, or the reason that the lab cannot open it.
func (f *File) Points(ctx context.Context) (*Data, error) {
	p, err := f.points(ctx, func(*message.Message) {})
	if err != nil {
		return nil, err
	}
	return p.Data, nil
}

func (f *File) points(ctx context.Context, notify func(*message.Message)) (*points, error) {
	loaded, job, err := f.load(ctx, pipeline.Job{}, notify)
	if err != nil {
		return nil, err
	}
	if err := atMost(maxColumns, loaded.Plain.Cols, "inputs"); err != nil {
		return nil, err
	}
	stem, _, _ := strings.Cut(filepath.Base(f.Name), ".")
	p := &points{Data: &Data{Name: stem, Positive: job.Columns.Positive}, loaded: loaded}
	if loaded.Labels[0].Rest {
		// The points keep their own classes, which the rest has merged.
		if p.loaded, err = f.withEveryClass(ctx, job, loaded); err != nil {
			return nil, err
		}
	}
	if len(loaded.Info.Labels) > 1 {
		p.mergeTargets(ctx, f)
	}
	if err := p.nameColumns(); err != nil {
		return nil, err
	}
	y, err := p.nameClasses()
	if err != nil {
		return nil, err
	}
	p.rows = sample(y, min(maxRows, maxCells/len(p.Columns)))
	if len(p.rows) < len(y) {
		p.Of = len(y)
	}
	for _, i := range p.rows {
		p.Rows, p.Y = append(p.Rows, p.cells(i)), append(p.Y, y[i])
	}
	if err := p.restoreCells(ctx, f); err != nil {
		return nil, err
	}
	return p, p.validate()
}

// mergeTargets makes one label of one-hot targets, as the rule does with which a long file opens.
func (p *points) mergeTargets(ctx context.Context, f *File) {
	merged := *f
	merged.oneHot = true
	d, _, err := merged.load(ctx, pipeline.Job{}, nil)
	p.oneHot = err == nil && len(d.Labels) < len(p.loaded.Labels)
	if p.oneHot && d.Plain.Rows > byHand {
		p.loaded, *f = d, merged
	}
}

func (f *File) withEveryClass(ctx context.Context, job pipeline.Job, loaded *pipeline.Data) (*pipeline.Data, error) {
	src, columns, err := f.source()
	if err != nil {
		return nil, err
	}
	label, refs := loaded.Labels[0], refsOf(loaded.Info)
	if columns.Positive = ""; label.RestGaps != nil || spelling.IsGap(job.Columns.Positive) {
		columns.Categorical = append(columns.Categorical, refs[label.Position-1])
	}
	return pipeline.Load(ctx, src, pipeline.Job{Columns: columns})
}

func (p *points) nameColumns() error {
	e := p.loaded.Encoder
	if p.Sparse = e.Indexed != nil; p.Sparse {
		p.Columns = e.Names()
	}
	taken := map[int]bool{}
	p.Categories, p.Common, p.Notations = map[int][]string{}, map[int]int{}, map[int]notation{}
	for j, c := range e.Columns {
		p.Columns, taken[c.Position] = append(p.Columns, c.Name), true
		switch n := (notation{c.Decimal, c.Unit, c.Date}); {
		case c.Kind == feature.Category:
			p.Categories[j] = slices.Clone(c.Categories)
		case !c.Numeric():
			return message.New("lab:text_column", "name", c.Name)
		case n != notation{}:
			p.Notations[j] = n
		}
	}
	for _, l := range p.loaded.Labels {
		after := slices.IndexFunc(e.Columns, func(c feature.Column) bool { return c.Position > l.Position })
		if after < 0 {
			after = len(p.Columns)
		}
		p.Labels, taken[l.Position] = append(p.Labels, label{l.Name, after}), true
	}
	for at := range e.FileColumns {
		if !e.Header && !p.Sparse && !taken[at+1] {
			p.Blanks = append(p.Blanks, at)
		}
	}
	return nil
}

// cells returns one of the loaded rows by column, with any gap among numbers still filled.
func (p *points) cells(i int) []cell {
	inputs, row := make([]float64, p.loaded.Plain.Cols), make([]cell, len(p.Columns))
	p.loaded.Plain.DenseRow(inputs, i)
	for j := range row {
		width := max(1, len(p.Categories[j]))
		switch set := slices.Index(inputs[:width], 1); {
		case p.Categories[j] == nil:
			row[j] = cell(inputs[0])
		case set < 0:
			row[j] = cell(math.NaN())
		default:
			row[j] = cell(set)
		}
		inputs = inputs[width:]
	}
	return row
}

// restoreCells reads the file again for what its inputs do not tell: which numbers were gaps, and the rare categories.
func (p *points) restoreCells(ctx context.Context, f *File) error {
	if p.loaded.Filled == 0 && !slices.ContainsFunc(p.loaded.Encoder.Columns, func(c feature.Column) bool { return c.Partial }) {
		return nil
	}
	r, err := f.open()
	if err != nil {
		return err
	}
	defer r.Close()
	kinds := slices.Repeat([]table.Kind{table.Skip}, len(r.Info().Names))
	for _, c := range p.loaded.Encoder.Columns {
		kinds[c.Position-1] = table.Text
	}
	t, err := r.Read(ctx, kinds, 0)
	if err != nil {
		return err
	}
	for j, c := range p.loaded.Encoder.Columns {
		written := &t.Columns[c.Position-1]
		for k, i := range p.rows {
			p.Rows[k][j] = p.restored(j, p.Rows[k][j], written.Levels[written.Codes[p.loaded.RowNumber(i)-1]])
		}
	}
	return nil
}

// restored returns the cell that was written as text, and read as loaded.
func (p *points) restored(column int, loaded cell, text string) cell {
	switch c := &p.loaded.Encoder.Columns[column]; {
	case c.Numeric() && loaded == cell(c.Fill):
		if value, err := c.Parse(text); err != nil || value != c.Fill {
			return cell(math.NaN())
		}
	case c.Partial && loaded.gap() && !spelling.IsGap(text):
		if !slices.Contains(p.Categories[column], text) {
			p.Common[column], p.Categories[column] = len(c.Categories), append(p.Categories[column], text)
		}
		return cell(slices.Index(p.Categories[column], text))
	}
	return loaded
}

// nameClasses lists the combinations of label values that occur, in order, and returns each row's place among them.
func (p *points) nameClasses() ([]int, error) {
	d := p.loaded
	if len(d.Labels) == 1 {
		if err := atMost(maxClasses, len(d.Labels[0].Classes), "classes"); err != nil {
			return nil, err
		}
	}
	codes := make([]int32, len(d.Labels))
	var met [][]int32
	find := func(i int) (int, bool) {
		for k := range codes {
			codes[k] = d.Y[k][i]
		}
		return slices.BinarySearchFunc(met, codes, slices.Compare)
	}
	y := make([]int, d.Plain.Rows)
	for i := range y {
		if at, known := find(i); !known {
			met = slices.Insert(met, at, slices.Clone(codes))
		}
		if err := atMost(maxClasses, len(met), "codes"); err != nil {
			return nil, err
		}
	}
	for i := range y {
		y[i], _ = find(i)
	}
	for _, codes := range met {
		var values []string
		for k, code := range codes {
			values = append(values, d.Labels[k].Classes[code])
		}
		p.Classes = append(p.Classes, class{Name: strings.Join(values, ", "), Values: values})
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
	rows := slices.Concat(first, rest)[:min(limit, len(y))]
	slices.Sort(rows)
	return rows
}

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

// points are the rows of a file, as the pipeline read them and as the page gets them.
type points struct {
	*Data
	loaded *pipeline.Data
	oneHot bool // whether the targets are, so that the rule decides if train takes them for one label or several
}

// Points returns the file's rows for the page, or the reason that the lab cannot open it.
func (f *File) Points(ctx context.Context) (*Data, error) {
	p, err := f.points(ctx)
	if err != nil {
		return nil, err
	}
	return p.Data, nil
}

func (f *File) points(ctx context.Context) (*points, error) {
	loaded, err := f.load(ctx, pipeline.Job{})
	if f.notify = nil; err != nil {
		return nil, err
	}
	stem, _, _ := strings.Cut(filepath.Base(f.Name), ".")
	d := &Data{Name: stem, Positive: at(f.Flags["positive"], 0), Missing: loaded.Encoder.Missing}
	p := &points{Data: d, loaded: loaded}
	if loaded.Labels[0].Rest {
		if p.loaded, err = f.withEveryClass(ctx, loaded); err != nil {
			return nil, err
		}
	}
	if len(loaded.Info.Labels) > 1 {
		p.mergeTargets(ctx, f)
	}
	y, err := p.nameClasses()
	if err := cmp.Or(p.nameColumns(), atMost(maxColumns, loaded.Plain.Cols, "inputs"), err); err != nil {
		return nil, err
	}
	rows := sample(y, min(maxRows, maxCells/len(p.Columns)))
	for _, i := range rows {
		p.Y, p.Numbers = append(p.Y, y[i]), append(p.Numbers, p.loaded.RowNumber(i))
	}
	if err := p.readCells(ctx, f, rows); err != nil {
		return nil, err
	}
	if len(rows) < len(y) {
		p.Of = len(y)
	}
	if p.Numbers[len(rows)-1] == len(rows) {
		p.Numbers = nil
	}
	p.Declared = len(f.Flags["classes"]) > 0 || slices.Min(y) == slices.Max(y)
	return p, p.validate()
}

// mergeTargets makes one label of one-hot targets, as the rule does with which a long file opens.
func (p *points) mergeTargets(ctx context.Context, f *File) {
	merged := *f
	merged.oneHot = true
	d, err := merged.load(ctx, pipeline.Job{})
	p.oneHot = err == nil && len(d.Labels) < len(p.loaded.Labels)
	if p.oneHot && d.Plain.Rows > byHand {
		p.loaded, *f = d, merged
	}
}

// withEveryClass reads the file again with no positive class, so that the points keep those that the rest has merged.
func (f *File) withEveryClass(ctx context.Context, loaded *pipeline.Data) (*pipeline.Data, error) {
	label := loaded.Labels[0]
	f = new(*f)
	f.Flags = maps.Clone(f.Flags)
	if label.RestGaps != nil || spelling.IsGap(label.Classes[1]) {
		f.Flags.add("categorical", refsOf(loaded.Info)[label.Position-1])
	}
	delete(f.Flags, "positive")
	return f.load(ctx, pipeline.Job{})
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

// readCells gives the points the cells of some loaded rows. It reads the file again, since inputs do not tell which
// numbers were gaps, nor the rare categories.
func (p *points) readCells(ctx context.Context, f *File, rows []int) error {
	for _, i := range rows {
		row := make([]cell, len(p.Columns))
		for j := 0; p.Sparse && j < len(row); j++ {
			row[j] = cell(p.loaded.Plain.At(i, j))
		}
		p.Rows = append(p.Rows, row)
	}
	r, err := f.open()
	if err != nil {
		return err
	}
	defer r.Close()
	kinds := slices.Repeat([]table.Kind{table.Skip}, len(r.Info().Names))
	for _, c := range p.loaded.Encoder.Columns {
		if kinds[c.Position-1] = table.Text; c.Numeric() && !c.Spelt() {
			kinds[c.Position-1] = table.Number
		}
	}
	t, err := r.Read(ctx, kinds, 0)
	if err != nil {
		return err
	}
	for j, c := range p.loaded.Encoder.Columns {
		written, known := &t.Columns[c.Position-1], spelling.NewMatcher(c.Categories)
		for k, number := range p.Numbers {
			if written.Kind == table.Number {
				p.Rows[k][j] = cell(t.Numbers.At(number-1, written.At))
			} else {
				p.Rows[k][j] = p.cellOf(j, known, written.Levels[written.Codes[number-1]])
			}
		}
	}
	return nil
}

// cellOf reads a quantity, a date or a category. A rare category goes after the known ones.
func (p *points) cellOf(column int, known spelling.Matcher, text string) cell {
	switch c, place := &p.loaded.Encoder.Columns[column], known.Find(text); {
	case c.Numeric():
		value, _ := c.Parse(text) // It has been read once.
		return cell(value)
	case place >= 0:
		return cell(place)
	case spelling.IsGap(text):
		return cell(math.NaN())
	case !slices.Contains(p.Categories[column], text):
		p.Common[column], p.Categories[column] = len(c.Categories), append(p.Categories[column], text)
	}
	return cell(slices.Index(p.Categories[column], text))
}

// nameClasses lists the classes of one label, or the combinations that occur of several. It returns each row's place.
func (p *points) nameClasses() ([]int, error) {
	labels := p.loaded.Labels
	if err := cmp.Or(atMost(maxClasses, len(labels), "labels"), atMost(maxClasses, len(labels[0].Classes), "classes")); err != nil {
		return nil, err
	}
	// A combination is a number with a digit for each label.
	y := make([]int, p.loaded.Plain.Rows)
	for k, digits := range p.loaded.Y {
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

package schema

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/grow"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/internal/text"
	"github.com/perceptron/perceptron/table"
)

// WithClasses returns the labels of a model with those of some classes that it lacks, after its own.
func WithClasses(labels []feature.Label, classes []string) ([]feature.Label, error) {
	label := labels[0]
	known := spelling.NewMatcher(label.Classes)
	added := slices.DeleteFunc(slices.Clone(classes), func(class string) bool { return known.Find(class) >= 0 })
	switch {
	case len(added) == 0:
		return labels, nil
	case len(labels) > 1 || label.Rest:
		return nil, message.New("resume:two_classes_only", "class", added[0])
	case len(label.Classes)+len(added) > MaxClasses:
		return nil, message.New("resume:many_classes", "limit", MaxClasses)
	}
	label.Classes = slices.Concat(label.Classes, added)
	return []feature.Label{label}, nil
}

// A Growth gathers what the rows of a file add to the model that it is bound to.
type Growth struct {
	guard  *Binding
	survey Survey // of the texts and the indices; the guard surveys the numbers
}

// Guard returns a binding for [Binding.Compare] on rows to be learnt. Their classes get a stricter check of their own.
func (b *Binding) Guard() *Binding {
	guard := b.Fresh(b.encoder)
	guard.Labels = nil
	return guard
}

// Growth starts to gather it.
func (b *Binding) Growth() *Growth {
	g := &Growth{guard: b.Guard(), survey: Survey{Columns: make([]Tally, len(b.columns))}}
	for k, c := range b.encoder.Columns {
		if c.Kind == feature.Text {
			g.survey.Columns[k].Terms = &text.Counter{JoinsUnknown: !c.Vocabulary.SplitsUnknown}
		}
	}
	return g
}

// Add takes in the rows of t, unless the guard refuses them.
func (g *Growth) Add(t *table.Table) error {
	for k, j := range g.guard.columns {
		switch c, tally := &t.Columns[j], &g.survey.Columns[k]; g.guard.encoder.Columns[k].Kind {
		case feature.Text:
			tally.addTexts(c, g.guard.Threads)
		case feature.Category:
			tally.addLevels(c.Levels, rowsByLevel(c), false)
		}
	}
	g.survey.addIndices(t)
	return g.guard.Compare(t)
}

// Grown returns the model's inputs with all that the rows have brought, and what the user should know of that.
func (g *Growth) Grown() (*feature.Encoder, []*message.Message) {
	b, notices := g.guard, g.guard.Differences()
	in, roomy := grow.New(b.encoder, len(b.labels[0].Classes)), true
	for k, tally := range g.survey.Columns {
		if numbers := &b.compared.numbers.Columns[b.columns[k]]; numbers.Count > 0 {
			in.Widen(k, numbers.Low, numbers.High)
		}
		if tally.Terms != nil {
			roomy = in.AddTexts(k, tally.Terms) && roomy
		}
		for level, name := range tally.Levels {
			roomy = in.AddCategory(k, name, tally.Counts[level]) && roomy
		}
		if tally.Crowded {
			roomy, in.Start.Columns[k].Closed = false, false
		}
	}
	for index := range g.survey.Indices.All() {
		roomy = in.AddIndex(index-b.encoder.Indexed.First) && roomy
	}
	if added := in.Width() - b.encoder.Width(); added > 0 {
		notices = append(notices, message.New("resume:grown", "n", added))
	}
	if !roomy {
		notices = append(notices, in.Stopped())
	}
	e, _ := in.Settled()
	return e, notices
}

// Rows returns a function that gives each row of t as a learner takes it, in memory that the next call reuses.
// It uses t up.
func (b *Binding) Rows(t *table.Table) func(i int) feature.Row {
	var row feature.Row
	if in := b.encoder.Indexed; in != nil {
		return func(i int) feature.Row {
			values, index := t.Sparse.Row(i)
			if len(index) > 0 && int(index[0]) < in.First {
				values, index = values[1:], index[1:]
			}
			row.Values, row.Index = values, slices.Grow(row.Index[:0], 1)
			for _, j := range index {
				row.Index = append(row.Index, j-int32(in.First))
			}
			return row
		}
	}
	if storageOf(b.encoder) == inPlace {
		x := b.Encode(t)
		return func(i int) feature.Row {
			row.Values, _ = x.Row(i)
			return row
		}
	}
	row.Cells = make([]feature.Cell, len(b.columns))
	return func(i int) feature.Row {
		for k, j := range b.columns {
			if c := &t.Columns[j]; c.Kind == table.Text {
				row.Cells[k].Text = c.Levels[c.Codes[i]]
			} else {
				row.Cells[k].Number = t.Numbers.Values[i*t.Numbers.Cols+c.At]
			}
		}
		return row
	}
}

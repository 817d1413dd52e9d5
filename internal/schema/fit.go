package schema

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Fit is what was made of the training columns.
type Fit struct {
	Encoder *feature.Encoder // with no lift yet
	Labels  []feature.Label
	LeftOut []string // the names of the columns that are not used
	Notices []*message.Message
}

// Fit chooses the classes, categories and fill values from a survey of the labelled training rows.
func (p *Plan) Fit(s *Survey) (*Fit, error) {
	if s.Rows == 0 {
		return nil, fileError(p.Info, message.New("columns:no_rows"))
	}
	f := &Fit{Encoder: &feature.Encoder{Header: p.Info.Header, FileColumns: len(p.Info.Names)}}
	f.Notices = slices.Concat(p.skipped.notices(), p.tellGuess(s), p.notices)
	for _, j := range p.Labels {
		if err := p.fitLabel(f, s, j); err != nil {
			return nil, err
		}
	}
	if p.Info.Sparse {
		f.Encoder.Indexed = s.indexed()
	}
	f.Encoder.Columns = slices.Grow(f.Encoder.Columns, len(s.Columns)-len(p.Labels))
	var firstLeftOut *message.Message
	for j := range s.Columns {
		why := p.columns[j].leftOut
		if p.isInput(j) {
			var err error
			if why, err = p.fitColumn(f, s, j); err != nil {
				return nil, err
			}
		}
		if why != nil || p.Kinds[j] == table.Skip {
			f.LeftOut = append(f.LeftOut, p.name(j))
		}
		if why != nil {
			f.Notices = append(f.Notices, why)
		}
		if firstLeftOut == nil {
			firstLeftOut = why
		}
	}
	p.leaveOutTwins(f, s)
	if f.Encoder.PlainWidth() == 0 {
		return nil, fileError(p.Info, message.New("columns:no_input", "hint", firstLeftOut))
	}
	return f, nil
}

// fitColumn adds column j to the encoder, or returns why it is left out.
func (p *Plan) fitColumn(f *Fit, s *Survey, j int) (leftOut *message.Message, err error) {
	tally := &s.Columns[j]
	var c feature.Column
	if spelt := p.columns[j].spelt; spelt != nil {
		c = *spelt
	}
	c.Name, c.Kind, c.Position = p.name(j), feature.Number, j+1
	c.Fill, c.Decimal = tally.Mean, tally.Decimal
	if tally.Terms != nil {
		if v := tally.Terms.Vocabulary(p.mostTerms(f.Labels)); v.Width() > 0 {
			c.Kind, c.Vocabulary = feature.Text, v
		}
	} else if tally.Kind == table.Text {
		if leftOut, err = p.fitCategories(f, &c, s, j); leftOut != nil || err != nil {
			return leftOut, err
		}
	}
	if c.Numeric() && tally.Count == 0 && (!p.Spec.AsGiven || tally.Kind == table.Text) {
		return message.New("columns:left_out_anyway", "name", c.Name, "reason", message.New("columns:empty")), nil
	}
	if tally.Count >= telling && tally.Low < tally.High {
		c.Range = []float64{tally.Low, tally.High}
	}
	f.Encoder.Columns = append(f.Encoder.Columns, c)
	return nil, nil
}

// telling is how many training rows show what a column may hold.
const telling = 20

func (p *Plan) fitCategories(f *Fit, c *feature.Column, s *Survey, j int) (leftOut *message.Message, err error) {
	tally := &s.Columns[j]
	least, reason := textKind(p.columns[j].heading, tally, s.Rows)
	common := tally.withRows(least)
	noneCommon := len(common.Levels) == 0 || cells(common.Levels).All(spelling.IsGap)
	// The few phrases that recur in free text are not what it says.
	hasCategories := least == 1 || !noneCommon && reason != "columns:free_text"
	switch guessed := !p.columns[j].vouched; {
	case guessed && hasCategories:
	case guessed && !p.Spec.AsGiven:
		option := map[string]string{"columns:free_text": "text", "columns:dates": "numeric"}[reason]
		return p.whyLeftOut(j, reason, cmp.Or(option, "categorical")), nil
	case tally.Crowded:
		return nil, p.fault(j, message.New("columns:many_categories", "limit", MaxCategories, "ref", p.ref(j)))
	default:
		least, common = 1, tally
	}
	names, counts, err := p.mergeSpellings(f, common, j)
	if len(names) == 0 {
		return nil, err
	}
	if least > 1 {
		f.Notices = append(f.Notices, message.New("columns:rare_values", "name", c.Name, "n", len(names)))
	}
	// The share of rows whose category came only once is the chance that a new row has a new one.
	rows, once := 0, 0
	for _, n := range counts {
		if rows += n; n == 1 {
			once++
		}
	}
	c.Kind, c.Categories = feature.Category, names
	c.Closed = least == 1 && rows >= telling && 10*once < rows && reason != "columns:dates"
	c.Partial = least > 1
	return nil, nil
}

// indexed covers the indices from 1, or from 0 if a row has it, to the highest.
func (s *Survey) indexed() *feature.Indexed {
	in := &feature.Indexed{First: 1}
	if s.Width > 0 && s.Indices.Has(0) {
		in.First = 0
	}
	in.Count = max(0, s.Width-in.First)
	used := s.Indices.Len()
	if used == in.Count {
		return in
	}
	runs, next := make([][2]int, 0, min(used+1, in.Count-used)), in.First // There can be no more.
	for index := range s.Indices.All() {
		if next < index {
			runs = append(runs, [2]int{next, index - 1})
		}
		next = index + 1
	}
	if next < s.Width {
		runs = append(runs, [2]int{next, s.Width - 1})
	}
	in.Unseen = runs
	return in
}

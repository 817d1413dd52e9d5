package schema

import (
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

type cells = profile.Cells

const dozen = profile.Dozen

func (p *Plan) sample(j int) cells {
	c := &p.columns[j]
	if c.sample == nil && p.Info.Sample != nil {
		c.sample = profile.WithoutGaps(p.Info.Sample(j))
	}
	return c.sample
}

// guessColumn decides from its first cells how to read column j, or that it is no input.
// What is left as [table.Auto] is numbers or text, as the reader finds it.
func (p *Plan) guessColumn(j int) error {
	c := &p.columns[j]
	switch {
	case c.option == "numeric":
		return p.planNumbers(j, p.sample(j))
	case c.option == "text", c.option == "" && slices.Contains(p.Info.Prose, j):
		p.readAsText(j)
		return nil
	case c.option != "" || slices.Contains(p.Labels, j):
		return nil
	case slices.Contains(p.Info.Unused, j):
		p.Kinds[j] = table.Skip
		return nil
	case c.vouched:
		p.Kinds[j] = table.Text
		return nil
	case p.isInner(j):
		return nil
	}
	sample := p.sample(j)
	numbered := sample.Most(0.9, profile.IsWhole)
	c.sentences = sample.AreSentences() && !properHeading().MatchString(c.heading) && !codeHeading().MatchString(c.heading)
	areCodes := sample.HavePadding() || numbered && codeHeading().MatchString(c.heading)
	switch reason := p.noMeasure(j, sample, numbered); {
	case reason != "" && !p.Spec.AsGiven:
		p.Kinds[j], c.leftOut = table.Skip, p.whyLeftOut(j, reason, "numeric")
	case reason != "":
	case areCodes, p.Spec.Version2 && sample.All(isBoolean):
		p.Kinds[j] = table.Text
	case !numbered && sample.Unit() != "":
		return p.planNumbers(j, sample)
	case p.Spec.AsGiven && !numbered && !usable(sample, c.heading):
		p.keepText(j, sample, false)
	}
	return nil
}

func isBoolean(cell string) bool {
	_, ok := spelling.Boolean(cell)
	return ok
}

// isInner reports whether column j lies deep in a wide table, among its measurements, where nothing need be guessed.
func (p *Plan) isInner(j int) bool {
	const outer = 250
	return outer <= j && j < len(p.columns)-outer
}

// noMeasure returns why a column of whole numbers measures nothing, or "".
func (p *Plan) noMeasure(j int, sample cells, numbered bool) string {
	heading := p.columns[j].heading
	long := func(cell string) bool { return len(cell) >= len("10000") }
	coded := numbered && (codeHeading().MatchString(heading) || serialHeading().MatchString(heading) && sample.Most(0.9, long))
	switch {
	case slices.Contains(p.Info.RowNames, j), numbered && p.countsRows(j, sample):
		return "columns:row_numbers"
	case numbered && (sample.All(profile.IsDate) || dateHeading().MatchString(heading) && sample.All(profile.IsDayNumber)):
		return "columns:dates"
	case sample.AreSerials(), coded && sample.SeldomRecur():
		return "columns:identifiers"
	}
	return ""
}

// countsRows reports whether a column of whole numbers is row numbers.
func (p *Plan) countsRows(j int, sample cells) bool {
	heading := p.columns[j].heading
	return sample.CountRows(j == 0) || unnamedHeading().MatchString(heading) ||
		counterHeading().MatchString(heading) && sample.Distinct() == len(sample)
}

// whyLeftOut returns the notice for a column, which names the option that would keep it.
func (p *Plan) whyLeftOut(j int, reason, option string) *message.Message {
	return message.New("columns:left_out", "name", p.name(j), "reason", message.New(reason),
		"option", message.Option{Name: option, Value: p.ref(j)})
}

// planNumbers has column j read as numbers, be they plain, dates or written with a unit.
func (p *Plan) planNumbers(j int, sample cells) error {
	var spelt feature.Column
	switch layouts := sample.DateLayouts(); {
	case len(layouts) > 1:
		return p.fault(j, message.New("columns:day_or_month", "cell", sample[0]))
	case len(layouts) == 1:
		spelt.Date = layouts[0]
	default:
		spelt.Unit, spelt.Decimal = sample.Unit(), sample.Decimal()
	}
	p.Kinds[j] = table.Number
	if spelt.Spelt() {
		p.Kinds[j], p.columns[j].spelt = table.Text, &spelt
	}
	return nil
}

// keepOnlyInputs keeps what would be left out, if nothing else could be an input. It takes the first of these that
// there is: free text; counters and other texts; the one column with the heading of an identifier.
func (p *Plan) keepOnlyInputs() {
	if p.Info.Sparse || p.Info.Sample == nil || p.Spec.AsGiven {
		return
	}
	var prose, plain, headed []int
	for j, c := range p.columns {
		if !p.isInput(j) && c.leftOut == nil {
			continue
		}
		switch sample := p.sample(j); {
		case c.leftOut == nil && (c.option != "" || c.vouched || c.text || usable(sample, c.heading)):
			return
		case sample.Distinct() < 2:
		case sample.ArePhrases():
			prose = append(prose, j)
		case namesRows(c.heading):
			headed = append(headed, j)
		default:
			plain = append(plain, j)
		}
	}
	switch {
	case prose != nil:
		plain = prose
	case plain == nil && len(headed) == 1:
		plain = headed
	}
	for _, j := range plain {
		if c := &p.columns[j]; c.leftOut != nil {
			p.Kinds[j], c.leftOut = table.Auto, nil
		} else {
			p.keepText(j, p.sample(j), true)
		}
	}
}

// keepText makes inputs of texts that are no categories: dates become days, and phrases free text.
// So do names and codes, if they are all that there is.
func (p *Plan) keepText(j int, sample cells, onlyInput bool) {
	if len(sample) > 0 && len(sample.DateLayouts()) == 1 {
		_ = p.planNumbers(j, sample) // Only two layouts are an error.
	} else if onlyInput || sample.ArePhrases() {
		p.readAsText(j)
	}
}

// usable reports whether the cells are likely to tell rows apart as they are: numbers, or categories that
// a fair part of the rows have. The nil cells are those of a matrix.
func usable(c cells, heading string) bool {
	if c == nil || c.Most(0.5, spelling.IsNumeric) || c.Unit() != "" {
		return true
	}
	var tally Tally
	tally.addLevels(c, slices.Repeat([]int{1}, len(c)), false)
	least, _ := textKind(heading, &tally, len(c))
	covered := 0
	for _, rows := range tally.withRows(least).Counts {
		covered += rows
	}
	return !c.ArePhrases() && len(tally.Levels) > 1 && 4*covered >= len(c)
}

// textKind says what a column of text holds, by all its values. It returns the fewest rows that a category must have,
// and the reason to leave the column out if none has that many.
func textKind(heading string, tally *Tally, allRows int) (least int, reason string) {
	const tested = 200
	var values cells
	rows := 0
	for k, level := range tally.Levels {
		if !spelling.IsGap(level) {
			values, rows = append(values, level), rows+tally.Counts[k]
		}
	}
	if tally.Crowded {
		rows = allRows
	}
	distinct := len(values)
	values = values[:min(distinct, tested)]
	reason = "columns:identifiers"
	switch {
	case values.Most(0.9, profile.IsDate):
		reason = "columns:dates"
		if distinct > dozen || 2*distinct > rows {
			return rows + 1, reason
		}
	case values.Most(0.5, profile.IsPhrase):
		reason = "columns:free_text"
	}
	// In a handful of rows even true categories may never recur.
	handful := 8
	if reason == "columns:free_text" || namesRows(heading) || nameHeading().MatchString(heading) {
		handful = 3
	}
	neverRecur, seldomRecur := distinct >= handful && distinct == rows, distinct > 20 && 2*distinct > rows
	switch {
	case !tally.Crowded && !neverRecur && !seldomRecur:
		return 1, reason
	case nameHeading().MatchString(heading): // Namesakes are no category.
		return rows + 1, reason
	}
	return max(3, min(5, rows/20), rows/1000), reason
}

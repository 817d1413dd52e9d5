package schema

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
)

// guessLabel takes the column that is headed as the label, or else the last that is neither an identifier,
// a list of measurements nor free text. If it comes from a list, each of that list's columns is a label.
func (p *Plan) guessLabel() error {
	if p.Info.Format == "text" {
		return fileError(p.Info, message.New("prose:no_label"))
	}
	var free, headed []int
	for j, c := range p.columns {
		if c.option == "categorical" || c.option == "" && !c.text && !slices.Contains(p.Info.Unused, j) {
			free = append(free, j)
			if labelHeading().MatchString(c.heading) {
				headed = append(headed, j)
			}
		}
	}
	if headed != nil {
		classes := slices.DeleteFunc(slices.Clone(headed), p.measures)
		if len(classes) == 0 {
			classes = headed[:1]
		}
		p.takeLabel(classes[len(classes)-1])
		return nil
	}
	for _, name := range p.Info.PassedOver {
		if heading := words(name); labelHeading().MatchString(heading) || outcomeHeading().MatchString(heading) {
			return fileError(p.Info, message.New("columns:label_passed_over", "name", name))
		}
	}
	free = slices.DeleteFunc(free, p.isIdentifier)
	if len(free) == 0 {
		return fileError(p.Info, message.New("columns:no_label_left"))
	}
	if others := slices.DeleteFunc(slices.Clone(free), p.isInVector); len(others) > 0 {
		free = others
	}
	last := free[len(free)-1]
	if p.holdsProse(last) {
		if others := slices.DeleteFunc(free, p.holdsProse); len(others) == 1 {
			p.takeLabel(others[0]) // It is the one column that could be.
			return nil
		}
	}
	p.takeLabel(last)
	p.LabelGuessed = !p.columns[last].vouched && !outcomeHeading().MatchString(p.columns[last].heading)
	return nil
}

func (p *Plan) takeLabel(j int) {
	if p.Labels = p.columns[j].list; p.Labels == nil || len(p.Labels) == len(p.columns) {
		p.Labels = []int{j}
	}
}

// isInVector reports whether column j comes from a list of numbers that is not headed as an outcome.
func (p *Plan) isInVector(j int) bool {
	c := p.columns[j]
	return c.list != nil && strings.HasSuffix(p.Info.Names[c.list[0]], "[0]") && !outcomeHeading().MatchString(c.heading)
}

// isIdentifier reports whether both the heading and the values of column j say that it names the rows.
func (p *Plan) isIdentifier(j int) bool {
	c := p.columns[j]
	switch {
	case slices.Contains(p.Info.RowNames, j):
		return true
	case !p.Info.Header || p.isInner(j) || !namesRows(c.heading):
		return false
	}
	sample := p.sample(j)
	return c.leftOut != nil || len(sample) > 2 && sample.Distinct() == len(sample)
}

// measures reports whether the first cells of column j are many different numbers, or the file vouches for that.
func (p *Plan) measures(j int) bool {
	sample := p.sample(j)
	return sample == nil || sample.All(spelling.IsNumeric) && !sample.All(profile.IsWhole) && sample.Distinct() > dozen
}

func (p *Plan) holdsProse(j int) bool {
	sample := p.sample(j)
	return !p.columns[j].vouched && sample.ArePhrases() && (sample.Distinct() > dozen || sample.SeldomRecur())
}

// doubtLabel returns an error if label j, which the user did not vouch for, seems to hold something other than classes,
// or if the file has another column with as good a claim.
func (p *Plan) doubtLabel(s *Survey, j int) error {
	tally := &s.Columns[j]
	// Against the rest, any value may be a class, unless a guess has found a column of many that lacks it.
	lacksPositive := p.LabelGuessed && len(tally.Levels) > dozen && !slices.Contains(tally.Levels, p.Spec.Positive)
	if cause := notClasses(tally, s.Rows, p.LabelGuessed); cause != nil && (p.Spec.Positive == "" || lacksPositive) {
		insist := "categorical"
		if notClasses(tally, s.Rows, false) == nil {
			insist = "label"
		}
		return p.fault(j, message.WithHint(cause, message.Clauses(p.suggestLabel(p.likelyLabels(s)),
			message.New("columns:insist", "option", message.Option{Name: insist, Value: p.ref(j)}))))
	}
	if rival := p.rival(s, j); rival >= 0 {
		return fileError(p.Info, message.New("columns:two_labels", "one", p.name(j), "other", p.name(rival),
			"oneRef", p.ref(j), "otherRef", p.ref(rival)))
	}
	return nil
}

// notClasses returns why a label column seems to hold something else, or nil.
// One that only its place chose is held to more: it has few values, or numbers its classes from 0 or 1.
func notClasses(tally *Tally, rows int, byPlace bool) *message.Message {
	var numbers []float64
	fractions := 0
	for _, level := range tally.Levels {
		if value, ok := spelling.ParseNumber(level); ok {
			numbers = append(numbers, value)
			if isFraction(value) {
				fractions++
			}
		}
	}
	distinct := len(tally.Levels)
	seldomRecur := distinct > 20 && 3*distinct > rows || distinct > 10 && distinct == rows
	numeric := len(numbers) == distinct
	years := numeric && fractions == 0 && areYears(slices.Min(numbers), slices.Max(numbers))
	shifts := cells(tally.Levels).All(func(cell string) bool { return len(cell) <= len("06:00") })
	manyFractions := 2*fractions > distinct && (distinct > dozen || distinct > 3 && distinct == rows)
	manyValues := distinct > dozen || distinct > 4 && 2*distinct > rows
	switch {
	case byPlace && (years || !shifts && cells(tally.Levels).All(profile.IsDate)):
		return message.New("columns:label_dates", "values", message.List(tally.Levels[:min(3, distinct)]))
	case numeric && (seldomRecur || manyFractions), numeric && byPlace && manyValues && !numberClasses(numbers, tally.Counts):
		return message.New("columns:label_measures", "n", distinct, "rows", rows)
	case seldomRecur && 2*distinct > rows:
		return message.New("columns:label_names", "n", distinct, "rows", rows)
	}
	return nil
}

func isFraction(v float64) bool { return v != math.Trunc(v) }

func areYears(low, high float64) bool { return 1900 <= low && high <= 2100 }

// numberClasses reports whether numbers run from 0 or 1 with none left out, and without the thin tail that counts have.
func numberClasses(numbers []float64, counts []int) bool {
	const uneven = 10
	low := slices.Min(numbers)
	return (low == 0 || low == 1) && slices.Max(numbers) == low+float64(len(numbers)-1) &&
		slices.Max(counts) < uneven*slices.Min(counts)
}

// rival returns a column whose heading competes with that which made column j the label, or -1.
func (p *Plan) rival(s *Survey, j int) int {
	heading := p.columns[j].heading
	if p.Spec.Labels != nil || len(p.Info.Labels) > 0 || !labelHeading().MatchString(heading) {
		return -1
	}
	for _, k := range p.likelyLabels(s) {
		other := p.columns[k].heading
		outcome := p.headedAsOutcome(s, k) || heading == "class" && s.Columns[k].yesOrNo() && len(s.Columns[j].Levels) > 2
		endsInOutcome := outcome && k == len(p.columns)-1
		if labelHeading().MatchString(other) || endsInOutcome && categoryHeading().MatchString(heading) {
			return k
		}
	}
	return -1
}

func (p *Plan) headedAsOutcome(s *Survey, j int) bool {
	heading := p.columns[j].heading
	return outcomeHeading().MatchString(heading) || answerHeading().MatchString(heading) && s.Columns[j].values() == 2
}

// values counts the different ones, as far as they are listed.
func (c *Tally) values() int { return len(c.Levels) + len(c.Few) }

func (c *Tally) yesOrNo() bool {
	answers := []string{"yes", "no", "y", "n", "true", "false"}
	return len(c.Few) == 2 && c.Low == 0 && c.High == 1 ||
		cells(c.Levels).All(func(level string) bool { return slices.Contains(answers, spelling.Fold(level)) })
}

// likelyLabels returns the inputs that have a few values that recur, the likeliest label first:
// one that is headed so, then the first column, then one with fewer values.
func (p *Plan) likelyLabels(s *Survey) (likely []int) {
	const mostTexts = 100
	for j := range s.Columns {
		c := &s.Columns[j]
		fewTexts := 2 <= len(c.Levels) && len(c.Levels) <= mostTexts
		fewNumbers := c.Low < c.High && len(c.Few) <= dozen && !areYears(c.Low, c.High) && !slices.ContainsFunc(c.Few, isFraction)
		free := p.isInput(j) && p.columns[j].option != "numeric" && p.columns[j].spelt == nil
		if free && (fewTexts || fewNumbers) && 2*c.values() <= s.Rows {
			likely = append(likely, j)
		}
	}
	rank := func(j int) int {
		switch heading := p.columns[j].heading; {
		case labelHeading().MatchString(heading):
			return -2
		case p.headedAsOutcome(s, j):
			return -1
		case j == 0:
			return 0
		}
		return s.Columns[j].values()
	}
	slices.SortStableFunc(likely, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return likely
}

// suggestLabel is the next step when the label is in doubt.
func (p *Plan) suggestLabel(likely []int) *message.Message {
	const most = 5
	var options []message.Option
	for _, j := range likely[:min(most, len(likely))] {
		options = append(options, message.Option{Name: "label", Value: p.ref(j)})
	}
	if options == nil {
		return message.New("columns:name_label")
	}
	return message.New("columns:try_labels", "options", message.Or(options))
}

// tellGuess returns the notice that the label is a guess, if other columns could be it. A short exercise gets none.
func (p *Plan) tellGuess(s *Survey) []*message.Message {
	if !p.LabelGuessed || p.Spec.AsGiven || s.Rows < dozen {
		return nil
	}
	likely := p.likelyLabels(s)
	if likely == nil || p.headedAsOutcome(s, p.Labels[0]) && !p.headedAsOutcome(s, likely[0]) {
		return nil
	}
	return []*message.Message{message.New("columns:label_guessed", "name", p.name(p.Labels[0]), "next", p.suggestLabel(likely))}
}

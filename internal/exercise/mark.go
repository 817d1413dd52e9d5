package exercise

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
)

// Marks are what is found in one table.
type Marks struct {
	Right    bool      `json:"right"`
	Mistakes []Mistake `json:"mistakes"`
	Ending   Ending    `json:"ending,omitempty"`
	Steps    int       `json:"steps"`              // how far the table goes
	Unmarked []string  `json:"unmarked,omitempty"` // the headings of the columns that were passed over

	OtherRule bool `json:"-"` // whether any of those is a column of another rule's table
}

// An Ending tells of a table that does not end with its own run. If nothing else is wrong, it is a mistake too.
type Ending string

// The wrong endings.
const (
	StopsEarly Ending = "stops-early"
	GoesOn     Ending = "goes-on"
)

const mostRows = 200 // of a problem to mark

// A marker goes through a table as the student did, from the student's own weights.
type marker struct {
	Problem
	position
	ctx context.Context
	err error // the first that a step met

	mistakes []Mistake
	cost     int // of believing that the table was meant so

	updates        int
	clean          int  // steps since the last update
	passIsClean    bool // so far, and with no mistake
	idle, unlisted int  // steps that are listed and do not update, and steps that are not listed

	passesFrom map[string]bool // the weights that each pass has started from
	mayEnd     bool
	end        int // the last step of the student's own run, from 1; 0 until it is met
}

// Markable returns an error unless p could have been worked by hand.
func (p Problem) Markable() error {
	switch err := cmp.Or(ByHand(p.Options), p.Data.Validate()); {
	case err != nil:
		return err
	case p.Data.Weights != nil:
		return refusal("exercise:not_by_hand", "option", message.Option{Name: "sample-weight"})
	case p.Data.X.Rows > mostRows || p.Data.X.Cols*p.neurons() > mostRows:
		return message.New("exercise:too_large", "most", mostRows)
	}
	return nil
}

func (p Problem) newMarker(ctx context.Context) (*marker, error) {
	if err := p.Markable(); err != nil {
		return nil, err
	}
	p.Options = p.Options.WithDefaults(1)
	m := &marker{Problem: p, ctx: ctx, position: position{weights: p.start()}, passIsClean: true}
	if p.Options.Rule == perceptron.Dual {
		m.alpha = slices.Repeat([][]float64{make([]float64, p.Data.X.Rows)}, p.neurons())
	}
	return m, nil
}

// Mark marks a table with a line for each step, or only for each update. It need not say which, nor number its
// lines, so it is read in both ways, and the one that finds less fault stands.
func (p Problem) Mark(ctx context.Context, a *Answer) (*Marks, error) {
	start, err := p.newMarker(ctx)
	if err != nil {
		return nil, err
	}
	entries, unmarked, err := start.read(a)
	if err != nil {
		return nil, err
	}
	readings := [][]entry{entries}
	if len(entries) > 0 && start.showsStart(entries[0]) {
		readings = append(readings, entries[1:])
	}
	var best *Marks
	least := math.MaxInt
	for _, entries := range readings {
		for _, skips := range []bool{false, true} {
			m := *start
			marks := m.mark(withoutCounter(entries), skips, least)
			if m.err != nil {
				return nil, m.err
			}
			if m.cost < least {
				best, least = marks, m.cost
			}
		}
	}
	best.Unmarked, best.OtherRule = unmarked, countKnown(unmarked) > 0
	return best, nil
}

// showsStart reports whether an entry may be the start and no step.
func (m *marker) showsStart(e entry) bool {
	weights := maps.Clone(e)
	maps.DeleteFunc(weights, func(name string, _ float64) bool { return !isWeight(name) })
	s := m.take(m.Options, nil)
	s.After, s.Alpha = m.weights, m.alpha
	return !hasSignals(e) && len(m.differences(weights, s, exactly)) == 0
}

// hasSignals reports whether an entry has any of the working between the row and the new weights.
func hasSignals(e entry) bool {
	for name := range e {
		if !isPlace(name) && !isWeight(name) {
			return true
		}
	}
	return false
}

// withoutCounter takes out a column of steps that only counts the lines, which may be updates.
func withoutCounter(entries []entry) (plain []entry) {
	for i, e := range entries {
		if first := entries[0]["step"]; first > 1 || e["step"] != first+float64(i) {
			return entries
		}
		plain = append(plain, maps.Clone(e))
		delete(plain[i], "step")
	}
	return plain
}

// The costs by which one way to read a table is preferred to another.
const (
	costOfSlip      = 2
	costOfMistake   = 4
	costOfEnding    = 3
	costOfMisplaced = 100 // in the search for a line's step
)

func (j judgement) cost() int {
	switch {
	case j.mistake == nil:
		return 0
	case j.explained:
		return costOfSlip
	}
	return costOfMistake
}

// mark goes through the entries, and gives up once the cost reaches the limit. If skips, steps may be left out.
func (m *marker) mark(entries []entry, skips bool, limit int) *Marks {
	m.passesFrom = map[string]bool{fmt.Sprint(m.weights): true}
	absent := m.absent(entries)
	for _, e := range entries {
		if m.cost >= limit || m.err != nil {
			return nil
		}
		for step := m.find(e, absent, skips); m.step < step; m.unlisted++ {
			m.advance(m.judge(absent))
		}
		j := m.judge(e)
		if !j.due {
			m.idle++
		}
		m.advance(j)
	}
	marks := &Marks{Mistakes: append([]Mistake{}, m.mistakes...), Steps: m.step}
	ending, mistake := m.finish(absent)
	if ending != "" {
		marks.Ending, m.cost = ending, m.cost+costOfEnding
	}
	if ending != "" && len(marks.Mistakes) == 0 {
		marks.Mistakes = []Mistake{mistake}
	}
	marks.Right = len(marks.Mistakes) == 0
	return marks
}

// absent returns what a table says of a step by leaving it out: that nothing changes.
func (m *marker) absent(entries []entry) entry {
	e := entry{}
	names, _ := m.columns(m.take(m.Options, nil))
	for _, name := range names {
		if isWeight(name) {
			e[name] = math.NaN()
		}
	}
	if !m.isBatch() || slices.ContainsFunc(entries, hasSignals) { // A batch may be shown by its weights alone.
		e["updated"] = 0
	}
	return e
}

// find returns the step that an entry is most likely meant for, counting the updates that would have been missed.
func (m *marker) find(e, absent entry, skips bool) (step int) {
	if !skips {
		return m.step
	}
	ahead, least, missed := *m, math.MaxInt, 0
	for ; ahead.step < m.step+2*m.Data.X.Rows && missed < least; ahead.step++ {
		j := ahead.judge(e)
		cost := missed + j.cost() + costOfMisplaced*j.misplaced
		if j.mistake != nil && !j.due {
			cost++
		}
		if cost < least {
			step, least = ahead.step, cost
		}
		missed += ahead.judge(absent).cost()
	}
	return step
}

// advance goes past a step. A batch has one update for a pass, so a pass counts as one mistake at most.
func (m *marker) advance(j judgement) {
	m.cost += j.cost()
	if j.mistake != nil {
		last := len(m.mistakes) - 1
		if counted := m.isBatch() && last >= 0 && m.mistakes[last].Pass == j.mistake.Pass; !counted {
			m.mistakes = append(m.mistakes, *j.mistake)
		}
	}
	m.clean++
	if !sameLayer(j.taken.After, m.weights) || j.mistake == nil && j.taken.Updated {
		m.updates, m.clean = m.updates+1, 0
	}
	m.passIsClean = m.passIsClean && m.clean > 0 && j.mistake == nil
	m.position = position{m.step + 1, j.taken.After, j.taken.Alpha}

	o, rows := m.Options, m.Data.X.Rows
	ended := o.MaxUpdates > 0 && m.updates >= o.MaxUpdates
	repeats := false
	if m.step%rows == 0 {
		weights := fmt.Sprint(m.weights)
		ended, repeats = ended || m.passIsClean || m.step/rows >= o.Epochs, m.passesFrom[weights]
		m.passesFrom[weights], m.passIsClean = true, true
	}
	if ended && m.end == 0 {
		m.end = m.step
	}
	m.mayEnd = m.mayEnd || ended || repeats
}

// finish tells whether the table ends with its run. One with every step must show each row right by its last weights,
// or show that they repeat.
func (m *marker) finish(absent entry) (Ending, Mistake) {
	rows, last := m.Data.X.Rows, m.step
	wrongLength := func(step, expected int) Mistake {
		return Mistake{
			Step: step + 1, Pass: step/rows + 1, Row: step%rows + 1, Column: "step",
			Given: float64(last), Expected: float64(expected),
		}
	}
	if m.end > 0 && m.end < last {
		return GoesOn, wrongLength(m.end, m.end)
	}
	var missed []Mistake
	for m.err == nil && !m.mayEnd && (m.clean < rows || m.isBatch()) {
		j := m.judge(absent)
		if j.mistake != nil {
			missed = append(missed, *j.mistake)
		}
		cost := m.cost
		m.advance(j)
		m.cost = cost
	}
	listsEveryStep := m.unlisted == 0 && m.idle > 1 && !m.isBatch()
	switch {
	case listsEveryStep && m.step > last:
		return StopsEarly, wrongLength(last, last+1)
	case len(missed) == 0:
		return "", Mistake{}
	case slices.ContainsFunc(missed, func(other Mistake) bool { return other.Cause != missed[0].Cause }):
		missed[0].Cause = ""
	}
	return StopsEarly, missed[0]
}

// sign returns the y of a row for a neuron.
func (p Problem) sign(neuron, row int) float64 {
	y, positive := layer.TargetRows(p.Data.Labels, p.Data.Y, neuron)
	return perceptron.Hardlims.Output(y[row] == positive)
}

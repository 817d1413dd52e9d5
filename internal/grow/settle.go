package grow

import (
	"maps"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
)

// Known returns as much of the settled encoder as a file is matched and compared with. It costs nothing for a term.
func (in *Inputs) Known() *feature.Encoder {
	e := clone(in.Start)
	for k, c := range in.columns {
		if c.byKey != nil {
			categories := slices.Clip(e.Columns[k].Categories)
			for _, place := range c.late {
				categories = append(categories, in.late[place].Category)
			}
			e.Columns[k].Categories = categories
		}
	}
	if len(in.indices) > 0 {
		e.Indexed = &feature.Indexed{First: e.Indexed.First, Count: in.count}
		if _, hasZero := in.indices[-1]; hasZero {
			e.Indexed = &feature.Indexed{First: 0, Count: in.count + 1}
		}
	}
	return e
}

// Settled returns the encoder of all the inputs, which later rows do not change, and the place that each has in it.
// The places are nil if there is no late input.
func (in *Inputs) Settled() (e *feature.Encoder, places []int32) {
	e = in.Known()
	late, first := make([]int32, len(in.late)), 0
	for k, c := range in.columns {
		var terms []int32
		if c.terms != nil {
			e.Columns[k].Vocabulary, terms = c.terms.Settled()
		}
		for n, place := range c.late {
			if c.terms != nil {
				late[place] = int32(first) + terms[n]
			} else {
				late[place] = int32(first + in.Start.Columns[k].Width() + n)
			}
		}
		first += e.Columns[k].Width()
	}
	if len(in.late) == 0 {
		return e, nil
	}
	if e.Indexed != nil {
		e.Indexed.Unseen = in.stillUnseen()
		for j, place := range in.indices {
			late[place] = int32(j + in.Start.Indexed.First - e.Indexed.First)
		}
	}
	places = Places(in.Start, e)
	e.Lifts = moveLifts(e.Lifts, places, e.PlainWidth())
	return e, append(places, late...)
}

// stillUnseen returns the runs of indices that no row has had, as in [feature.Indexed].
func (in *Inputs) stillUnseen() (unseen [][2]int) {
	start := in.Start.Indexed
	late := slices.Sorted(maps.Keys(in.indices))
	beyond := [2]int{start.First + start.Count, start.First + in.count - 1}
	for _, run := range append(slices.Clip(start.Unseen), beyond) {
		for ; len(late) > 0 && late[0]+start.First <= run[1]; late = late[1:] {
			index := late[0] + start.First
			if index > run[0] {
				unseen = append(unseen, [2]int{run[0], index - 1})
			}
			run[0] = max(run[0], index+1)
		}
		if run[0] <= run[1] {
			unseen = append(unseen, run)
		}
	}
	return unseen
}

// moveLifts returns lifts that find the plain inputs at those places, among so many. Ferns never have to.
func moveLifts(l feature.Lifts, places []int32, plain int) feature.Lifts {
	move := func(inputs []int) (moved []int) {
		for _, j := range inputs {
			moved = append(moved, int(places[j]))
		}
		return moved
	}
	l.Gaps, l.Ranks, l.Products = move(l.Gaps), slices.Clone(l.Ranks), slices.Clone(l.Products)
	for k := range l.Ranks {
		l.Ranks[k].Input = int(places[l.Ranks[k].Input])
	}
	for k, factors := range l.Products {
		l.Products[k] = move(factors)
	}
	if f := l.Fourier; f != nil {
		l.Fourier = &feature.Fourier{Amplitude: f.Amplitude, Phases: f.Phases}
		for _, omega := range f.Frequencies {
			l.Fourier.Frequencies = append(l.Fourier.Frequencies, Move(omega, places, plain))
		}
	}
	return l
}

// Move returns a value for each of so many inputs: the given ones at their places, and else 0. It keeps nil.
func Move(values []float64, places []int32, width int) []float64 {
	if values == nil {
		return nil
	}
	moved := memory.Floats(width)
	for j, place := range places[:min(len(places), len(values))] {
		moved[place] = values[j]
	}
	return moved
}

// Places returns where each input of one encoder is in another, or nil if that has not grown from it.
// Of the added inputs only ranks grow, and only where they come last.
func Places(from, to *feature.Encoder) (places []int32) {
	added := from.Width() - from.PlainWidth()
	lateRanks := max(0, len(to.Ranks)-len(from.Ranks))
	if len(from.Columns) != len(to.Columns) || added+lateRanks != to.Width()-to.PlainWidth() {
		return nil
	}
	run := func(first, n int) {
		for j := range n {
			places = append(places, int32(first+j))
		}
	}
	if was, is := from.Indexed, to.Indexed; was != nil {
		if is.First > was.First || is.First+is.Count < was.First+was.Count {
			return nil
		}
		run(was.First-is.First, was.Count)
	}
	first := 0
	for k := range from.Columns {
		was, is := &from.Columns[k], &to.Columns[k]
		switch {
		case was.Kind != is.Kind || !StartsWith(is.Categories, was.Categories):
			return nil
		case was.Kind == feature.Text:
			for _, place := range is.Vocabulary.PlacesOf(was.Vocabulary) {
				places = append(places, int32(first)+place)
			}
		default:
			run(first, was.Width())
		}
		first += is.Width()
	}
	if run(to.PlainWidth(), added); len(places) != from.Width() {
		return nil
	}
	return places
}

// StartsWith reports whether some categories or classes are the earlier ones, and then any others.
func StartsWith(names, earlier []string) bool {
	return len(earlier) <= len(names) && slices.Equal(names[:len(earlier)], earlier)
}

// Saved returns all that [Restore] needs.
func (in *Inputs) Saved() (*feature.Encoder, []Late) {
	e, late := clone(in.Start), slices.Clone(in.late)
	for k, c := range in.columns {
		if c.terms != nil {
			e.Columns[k].Vocabulary = c.terms.Start()
			for n, place := range c.late {
				late[place].Term = new(c.terms.Late(n))
			}
		}
	}
	return e, late
}

// Restore adds the late inputs that were saved, and reports whether they fit, as they may not in a damaged file.
func (in *Inputs) Restore(late []Late) bool {
	for n, l := range late {
		switch {
		case in.Start.Indexed != nil:
			if l.Index >= 0 {
				in.AddIndex(l.Index)
			}
		case l.Column < 0 || l.Column >= len(in.columns):
		case in.columns[l.Column].byKey != nil:
			in.AddCategory(l.Column, l.Category, 1)
		case in.columns[l.Column].terms != nil && l.Term != nil && in.columns[l.Column].terms.Restore(*l.Term):
			in.listTerms(l.Column)
		}
		if len(in.late) != n+1 {
			return false
		}
	}
	return true
}

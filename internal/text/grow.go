package text

import (
	"cmp"
	"math"
	"slices"
)

// A Growing vocabulary learns from further texts, at a cost in step with those. Its first inputs are those that it
// started with, and late terms follow in order of arrival, so that no input ever moves.
type Growing struct {
	start *Vocabulary
	own   *Vocabulary // has the counts and the lookups of all the terms, but lists only the start's
	late  []Term

	splitter Splitter
	inputs   []int32
}

// A Term is a late one.
type Term struct {
	Kind  int      `json:"kind"` // from 0: a word, a pair, a pair that skips a word, a gram
	Text  string   `json:"text,omitempty"`
	Words [2]int32 `json:"words,omitzero"` // of a pair: inputs plus 1, or 0 for the start or end of the text
	Count int32    `json:"count"`          // only in [Growing.Late]
}

const (
	wordKind = iota
	pairKind
	skipKind
	gramKind
	kinds
)

// MostTerms returns how many each of so many columns of text may have. Many classes share out a limit on the weights.
func MostTerms(classes, columns int) int {
	const most, fewest, weights = 1 << 20, 1 << 16, 1 << 24
	return min(most, max(fewest, weights/classes)) / columns
}

// NewGrowing starts from v, which does not change.
func NewGrowing(v *Vocabulary) *Growing {
	g := &Growing{start: v, own: v.counted(v.Texts, v.Counts)}
	g.own.once.Do(g.own.index)
	return g
}

// counted returns the terms of v with a copy of other counts.
func (v *Vocabulary) counted(texts int, counts []int32) *Vocabulary {
	return &Vocabulary{
		Texts: texts, SplitsUnknown: v.SplitsUnknown, Counts: slices.Clone(counts),
		Words: slices.Clip(v.Words), Pairs: slices.Clip(v.Pairs), Skips: slices.Clip(v.Skips), Grams: slices.Clip(v.Grams),
	}
}

// sizes returns how many terms of each kind v lists.
func (v *Vocabulary) sizes() [kinds]int {
	return [kinds]int{len(v.Words), len(v.Pairs) / 2, len(v.Skips) / 2, len(v.Grams)}
}

// term returns one of those that v lists.
func (v *Vocabulary) term(input int) Term {
	kind := wordKind
	for sizes := v.sizes(); input >= sizes[kind]; kind++ {
		input -= sizes[kind]
	}
	switch kind {
	case wordKind:
		return Term{Kind: kind, Text: v.Words[input]}
	case pairKind:
		return Term{Kind: kind, Words: [2]int32(v.Pairs[2*input:])}
	case skipKind:
		return Term{Kind: kind, Words: [2]int32(v.Skips[2*input:])}
	}
	return Term{Kind: kind, Text: v.Grams[input]}
}

// Width is the number of inputs.
func (g *Growing) Width() int { return g.own.Width() }

// input returns that of a term. It adds the term unless there are already so many, and then returns -1.
func (g *Growing) input(t Term, most int) int32 {
	v := g.own
	terms := [kinds]*lookup{&v.words, &v.pairs, &v.skips, &v.grams}[t.Kind]
	isPair, key := t.Kind == pairKind || t.Kind == skipKind, pairKey(t.Words[0], t.Words[1])
	var input int32
	if isPair {
		input = terms.get(key)
	} else {
		input = terms.getTerm([]byte(t.Text))
	}
	if input >= 0 {
		return input
	}
	var grams []int32
	if t.Kind == wordKind { // A word comes only with all its grams.
		eachGram([]byte(" "+t.Text+" "), func(gram []byte) {
			grams = append(grams, g.input(Term{Kind: gramKind, Text: string(gram)}, most))
		})
	}
	if v.Width() >= most || min(t.Words[0], t.Words[1]) < 0 {
		return -1
	}
	input = int32(v.Width())
	if isPair {
		terms.set(key, input)
	} else {
		terms.setTerm(t.Text, input)
	}
	v.wordGrams = append(append(v.wordGrams, make([][]int32, int(input)-len(v.wordGrams))...), grams)
	v.Counts, g.late = append(v.Counts, 0), append(g.late, t)
	return input
}

// wordNumber is how a pair names the word with that input: -1 if it has none.
func wordNumber(input int32) int32 {
	if input < 0 {
		return -1
	}
	return input + 1
}

// mostTexts keeps the counts from overflowing.
const mostTexts = math.MaxInt32 - 1

// Learn counts one text, and adds its terms up to a width of most. It reports whether all found room.
// One text adds no pair that skips a word, as that must come twice.
func (g *Growing) Learn(text string, most int) (roomy bool) {
	if g.own.Texts == mostTexts {
		return false
	}
	roomy = true
	last, words := int32(0), 0
	follow := func(word int32) {
		roomy = g.input(Term{Kind: pairKind, Words: [2]int32{last, word}}, most) >= 0 && roomy
		last = word
	}
	g.splitter.eachWord(text, !g.own.SplitsUnknown, func(padded []byte) {
		follow(wordNumber(g.input(Term{Text: string(padded[1 : len(padded)-1])}, most)))
		words++
	})
	if words > 0 {
		follow(0)
	}
	g.own.Texts++
	g.inputs = g.AppendInputs(g.inputs[:0], text, &g.splitter)
	for _, input := range g.inputs {
		g.own.Counts[input]++
	}
	return roomy
}

// Merge is [Growing.Learn] for the vocabulary of many texts. The commonest terms find room first.
func (g *Growing) Merge(later *Vocabulary, most int) (roomy bool) {
	if later.Texts > mostTexts-g.own.Texts {
		return false
	}
	order := make([]int, later.Width())
	for k := range order {
		order[k] = k
	}
	// No pair is commoner than its words, so these come before it.
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(later.Counts[b], later.Counts[a]), a-b) })
	roomy = true
	numbers := make([]int32, 1+len(later.Words))
	for _, k := range order {
		t := later.term(k)
		t.Words = [2]int32{numbers[t.Words[0]], numbers[t.Words[1]]}
		input := g.input(t, most)
		if t.Kind == wordKind {
			numbers[k+1] = wordNumber(input)
		}
		if roomy = roomy && input >= 0; input >= 0 {
			g.own.Counts[input] += later.Counts[k]
		}
	}
	g.own.Texts += later.Texts
	return roomy
}

// AppendInputs is [Vocabulary.AppendInputs].
func (g *Growing) AppendInputs(dst []int32, text string, s *Splitter) []int32 {
	return g.own.AppendInputs(dst, text, s)
}

// AppendValues is [Vocabulary.AppendValues], by the counts so far.
func (g *Growing) AppendValues(dst []float64, inputs []int32) []float64 {
	weights := [kinds]float64{wordWeight, pairWeight, skipWeight, gramWeight}
	from, started := len(dst), g.start.Width()
	for _, input := range inputs {
		var t Term
		if j := int(input); j < started {
			t = g.start.term(j)
		} else {
			t = g.late[j-started]
		}
		dst = append(dst, weights[t.Kind]*g.own.rarity(g.own.Counts[input]))
	}
	normalise(dst[from:])
	return dst
}

// Start returns the terms that g started with, by the counts so far.
func (g *Growing) Start() *Vocabulary {
	return g.start.counted(g.own.Texts, g.own.Counts[:g.start.Width()])
}

// Late returns the kth late term.
func (g *Growing) Late(k int) Term {
	t := g.late[k]
	t.Count = g.own.Counts[g.start.Width()+k]
	return t
}

// Restore adds a term that [Growing.Late] gave, and reports whether it could have been the next one.
func (g *Growing) Restore(t Term) bool {
	next, started := g.Width(), g.start.Width()
	noWord := func(number int32) bool {
		late := int(number) - 1 - started
		return int(number) > len(g.start.Words) && (late < 0 || late >= len(g.late) || g.late[late].Kind != wordKind)
	}
	sound := 0 <= t.Kind && t.Kind < kinds && 1 <= t.Count && int(t.Count) <= g.own.Texts
	if !sound || slices.ContainsFunc(t.Words[:], noWord) || int(g.input(t, next+1)) != next {
		return false
	}
	g.own.Counts[next] = t.Count
	return true
}

// Settled returns the vocabulary of all the terms, where each late one follows the others of its kind,
// and the input that each late one has there.
func (g *Growing) Settled() (v *Vocabulary, late []int32) {
	v = g.start.counted(g.own.Texts, g.own.Counts)
	started := g.start.Width()
	number := func(word int32) int32 {
		if int(word) <= started {
			return word
		}
		return late[int(word)-1-started] + 1
	}
	for _, t := range g.late {
		late = append(late, int32(v.sizes()[t.Kind])) // so far, its place among its kind
		switch t.Kind {
		case wordKind:
			v.Words = append(v.Words, t.Text)
		case pairKind:
			v.Pairs = append(v.Pairs, number(t.Words[0]), number(t.Words[1]))
		case skipKind:
			v.Skips = append(v.Skips, number(t.Words[0]), number(t.Words[1]))
		default:
			v.Grams = append(v.Grams, t.Text)
		}
	}
	sizes := v.sizes()
	for k, t := range g.late {
		for _, size := range sizes[:t.Kind] {
			late[k] += int32(size)
		}
	}
	for input, place := range append(v.PlacesOf(g.start), late...) {
		v.Counts[place] = g.own.Counts[input]
	}
	return v, late
}

// PlacesOf returns the input in v of each term of an earlier vocabulary, or nil if v has not grown from that.
func (v *Vocabulary) PlacesOf(earlier *Vocabulary) (places []int32) {
	if !startsWith(v.Words, earlier.Words) || !startsWith(v.Pairs, earlier.Pairs) ||
		!startsWith(v.Skips, earlier.Skips) || !startsWith(v.Grams, earlier.Grams) {
		return nil
	}
	first := 0
	for kind, size := range earlier.sizes() {
		for k := range size {
			places = append(places, int32(first+k))
		}
		first += v.sizes()[kind]
	}
	return places
}

func startsWith[T comparable](s, start []T) bool {
	return len(start) <= len(s) && slices.Equal(s[:len(start)], start)
}

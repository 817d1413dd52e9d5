package text

import (
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
)

// A Counter counts the texts that have each term. Counters of consecutive texts merge into that of them all.
// The zero value has seen no text.
type Counter struct {
	JoinsUnknown bool `json:",omitzero"` // to count for a vocabulary without SplitsUnknown

	Texts        int
	Words, Grams Tally[string]
	Pairs, Skips Tally[uint64] // by [pairKey]

	splitter  Splitter
	wordGrams [][]int32 // for each word, the places of its grams, once they have been looked up
}

// A Tally lists the terms of one kind, in order of first appearance.
type Tally[T comparable] struct {
	Terms  []T
	Counts []int32

	places lookup
	last   []int32 // for each term, the number of the last text that had it

	_ [64]byte // Threads that fill two tallies share no cache line.
}

// placeOfPair returns that of a pair, which it adds if need be.
func placeOfPair(t *Tally[uint64], pair uint64) int32 {
	for k := len(t.last); k < len(t.Terms); k++ { // The terms came without their places.
		t.places.set(t.Terms[k], int32(k))
		t.last = append(t.last, 0)
	}
	place := t.places.get(pair)
	if place < 0 {
		place = t.add(pair)
		t.places.set(pair, place)
	}
	return place
}

// placeOf is [placeOfPair] for a word or a gram.
func placeOf(t *Tally[string], term []byte) int32 {
	for k := len(t.last); k < len(t.Terms); k++ {
		t.places.setTerm(t.Terms[k], int32(k))
		t.last = append(t.last, 0)
	}
	place := t.places.getTerm(term)
	if place < 0 {
		place = t.add(string(term))
		t.places.setTerm(t.Terms[place], place)
	}
	return place
}

func (t *Tally[T]) add(term T) (place int32) {
	t.Terms = memory.Append(t.Terms, term)
	t.Counts = memory.Append(t.Counts, 0)
	t.last = memory.Append(t.last, 0)
	return int32(len(t.Terms) - 1)
}

// count adds copies to a term, once in each text.
func (t *Tally[T]) count(place, text, copies int32) {
	if t.last[place] != text {
		t.last[place] = text
		t.Counts[place] += copies
	}
}

// A split is a text whose words are counted, and whose other terms are not yet.
type split struct {
	number, copies int32
	words          []int32 // from 1, with a 0 at each end
}

// Add counts so many copies of each text. Where the calls divide the texts changes no result.
func (c *Counter) Add(texts []string, copies []int, threads int) {
	const termsAtOnce = 1 << 19
	var splits []split
	mostTerms := 0 // that they can add
	for k, text := range texts {
		if copies[k] > 0 {
			s, letters := c.countWords(text, copies[k])
			splits, mostTerms = append(splits, s), mostTerms+2*len(s.words)+letters
		}
		if k == len(texts)-1 || mostTerms > min(termsAtOnce, mostCounted-c.size()) {
			c.countOthers(splits, threads)
			c.bound(mostCounted)
			splits, mostTerms, c.splitter.sequence = splits[:0], 0, c.splitter.sequence[:0]
		}
	}
}

// countWords counts the words of a text, and returns them with the sum of their lengths.
func (c *Counter) countWords(text string, copies int) (_ split, letters int) {
	c.Texts += copies
	s, number := &c.splitter, int32(c.Texts)
	from := len(s.sequence)
	s.sequence = append(s.sequence, 0)
	s.eachWord(text, c.JoinsUnknown, func(padded []byte) {
		word := placeOf(&c.Words, padded[1:len(padded)-1])
		c.Words.count(word, number, int32(copies))
		s.sequence, letters = append(s.sequence, word+1), letters+len(padded)
	})
	if letters > 0 { // An empty text has no pair of a start and an end.
		s.sequence = append(s.sequence, 0)
	}
	return split{number, int32(copies), s.sequence[from:]}, letters
}

// countOthers counts the grams, the pairs and the skips of some texts, side by side.
func (c *Counter) countOthers(splits []split, threads int) {
	_ = kernel.Parallel(threads, 3, func(apart int) error {
		switch apart {
		case 0:
			c.countGrams(splits)
		case 1:
			countPairs(&c.Pairs, splits, apart)
		default:
			countPairs(&c.Skips, splits, apart)
		}
		return nil
	})
}

func (c *Counter) countGrams(splits []split) {
	c.wordGrams = append(c.wordGrams, make([][]int32, len(c.Words.Terms)-len(c.wordGrams))...)
	var padded []byte
	found := []int32{} // A word with no gram has an empty list.
	for _, s := range splits {
		for k := 1; k < len(s.words)-1; k++ {
			word := s.words[k] - 1
			if c.wordGrams[word] == nil {
				from := len(found)
				padded = pad(padded, c.Words.Terms[word])
				eachGram(padded, func(gram []byte) { found = append(found, placeOf(&c.Grams, gram)) })
				c.wordGrams[word] = found[from:]
			}
			for _, gram := range c.wordGrams[word] {
				c.Grams.count(gram, s.number, s.copies)
			}
		}
	}
}

// countPairs counts the pairs of words that stand so far apart.
func countPairs(t *Tally[uint64], splits []split, apart int) {
	for _, s := range splits {
		for k := apart; k < len(s.words); k++ {
			t.count(placeOfPair(t, pairKey(s.words[k-apart], s.words[k])), s.number, s.copies)
		}
	}
}

// Merge adds the counts of later texts.
func (c *Counter) Merge(later *Counter) {
	c.Texts += later.Texts
	ofTerm := func(t *Tally[string], term string) int32 { return placeOf(t, []byte(term)) }
	moved := renumber(c.Words.merge(&later.Words, ofTerm))
	ofPair := func(t *Tally[uint64], pair uint64) int32 { return placeOfPair(t, moved(pair)) }
	c.Grams.merge(&later.Grams, ofTerm)
	c.Pairs.merge(&later.Pairs, ofPair)
	c.Skips.merge(&later.Skips, ofPair)
	c.bound(mostCounted)
}

// merge adds the terms of later, and returns their places.
func (t *Tally[T]) merge(later *Tally[T], placeIn func(*Tally[T], T) int32) (places []int32) {
	for k, term := range later.Terms {
		place := placeIn(t, term)
		t.Counts[place] += later.Counts[k]
		places = append(places, place)
	}
	return places
}

// renumber returns a function that gives a pair the new places of its words.
func renumber(places []int32) func(uint64) uint64 {
	number := func(old uint32) int32 {
		if old == 0 {
			return 0
		}
		return places[old-1] + 1
	}
	return func(pair uint64) uint64 { return pairKey(number(uint32(pair>>32)), number(uint32(pair))) }
}

func (c *Counter) size() int {
	return len(c.Words.Terms) + len(c.Grams.Terms) + len(c.Pairs.Terms) + len(c.Skips.Terms)
}

// mostCounted bounds the memory of a counter, to about 200 MB.
const mostCounted = 1 << 22

// bound forgets the rarer half of the terms when there are more than so many.
func (c *Counter) bound(most int) {
	if c.size() > most {
		*c = *c.commonest(most/2, 1)
	}
}

// commonest returns a counter of at most n terms: all that have some count or more. Skips must also have leastSkips.
func (c *Counter) commonest(n int, leastSkips int32) *Counter {
	least := int32(1)
	if c.size() > n {
		skips := slices.DeleteFunc(slices.Clone(c.Skips.Counts), func(count int32) bool { return count < leastSkips })
		if all := slices.Concat(c.Words.Counts, c.Grams.Counts, c.Pairs.Counts, skips); len(all) > n {
			slices.Sort(all)
			least = all[len(all)-n-1] + 1
		}
	}
	places, kept := make([]int32, len(c.Words.Terms)), int32(0)
	for k, count := range c.Words.Counts {
		places[k] = kept
		if count >= least {
			kept++
		}
	}
	// No pair is commoner than its words, so these are kept with it.
	same, moved := func(term string) string { return term }, renumber(places)
	return &Counter{
		JoinsUnknown: c.JoinsUnknown, Texts: c.Texts,
		Words: c.Words.from(least, same), Grams: c.Grams.from(least, same),
		Pairs: c.Pairs.from(least, moved), Skips: c.Skips.from(max(least, leastSkips), moved),
	}
}

// from returns the terms that have at least that count, each as rename gives it.
func (t *Tally[T]) from(least int32, rename func(T) T) (kept Tally[T]) {
	kept.Terms, kept.Counts = make([]T, 0, len(t.Terms)), make([]int32, 0, len(t.Terms))
	for k, count := range t.Counts {
		if count >= least {
			kept.Terms, kept.Counts = append(kept.Terms, rename(t.Terms[k])), append(kept.Counts, count)
		}
	}
	return kept
}

// Vocabulary returns at most so many terms, the commonest. A pair that skips a word must have come twice.
func (c *Counter) Vocabulary(most int) *Vocabulary {
	kept := c.commonest(most, 2)
	unpack := func(pairs []uint64) []int32 {
		words := make([]int32, 0, 2*len(pairs))
		for _, pair := range pairs {
			words = append(words, int32(pair>>32), int32(uint32(pair)))
		}
		return words
	}
	return &Vocabulary{
		Texts: c.Texts, SplitsUnknown: !c.JoinsUnknown, Words: kept.Words.Terms, Grams: kept.Grams.Terms,
		Pairs: unpack(kept.Pairs.Terms), Skips: unpack(kept.Skips.Terms),
		Counts: slices.Concat(kept.Words.Counts, kept.Pairs.Counts, kept.Skips.Counts, kept.Grams.Counts),
	}
}

// Package text turns free text in any script into sparse inputs. docs/reference.md#text gives the recipe.
//
// This file, words.go and unicode.go are all that predicting needs. Package export copies what follows
// their imports into generated code, so they may use only the standard library of Go 1.22.
package text

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"sync"
	"unicode/utf8"
)

// A Vocabulary is the terms that the training texts had. Each is one input:
// first the words, then the pairs, the pairs that skip a word, and the grams.
type Vocabulary struct {
	Texts int `json:"texts"` // how many there were

	// SplitsUnknown makes a word of a character that Unicode 15.0 lacks. Older models pass over it.
	SplitsUnknown bool `json:"splits_unknown,omitempty"`

	Words []string `json:"words,omitempty"`
	Pairs []int32  `json:"pairs,omitempty"` // two numbers for each: words, from 1, or 0 for the start or end of the text
	Skips []int32  `json:"skips,omitempty"` // the same
	Grams []string `json:"grams,omitempty"` // runs of characters in a word, which has a space at each end

	Counts []int32 `json:"counts,omitempty"` // for each input, how many texts had it

	once                       sync.Once
	words, pairs, skips, grams lookup    // their inputs
	wordGrams                  [][]int32 // the inputs of each word's grams
	values                     []float64 // of each input, before a row is scaled to length 1
}

// What a term of each kind weighs, and how many characters a gram has.
const (
	wordWeight, pairWeight, skipWeight, gramWeight = 1, 1, 0.7, 0.7

	gramLength = 4
)

func (v *Vocabulary) index() {
	v.values = claimValues(len(v.Counts))
	rarity := map[int32]float64{}
	next := func(weight float64) int32 {
		count := v.Counts[len(v.values)]
		idf, known := rarity[count]
		if !known {
			idf = v.rarity(count)
			rarity[count] = idf
		}
		v.values = append(v.values, weight*idf)
		return int32(len(v.values) - 1)
	}
	ofTerms := func(terms []string, weight float64) (inputs lookup) {
		inputs.reserve(len(terms))
		for _, term := range terms {
			inputs.setTerm(term, next(weight))
		}
		return inputs
	}
	ofPairs := func(words []int32, weight float64) (inputs lookup) {
		inputs.reserve(len(words) / 2)
		for k := 0; k < len(words); k += 2 {
			inputs.set(pairKey(words[k], words[k+1]), next(weight))
		}
		return inputs
	}
	v.words = ofTerms(v.Words, wordWeight)
	v.pairs = ofPairs(v.Pairs, pairWeight)
	v.skips = ofPairs(v.Skips, skipWeight)
	v.grams = ofTerms(v.Grams, gramWeight)

	var padded []byte
	grams := make([]int32, 0, 6*len(v.Words))
	v.wordGrams = make([][]int32, len(v.Words))
	for k, word := range v.Words {
		from := len(grams)
		padded = pad(padded, word)
		grams = v.appendGrams(grams, padded)
		v.wordGrams[k] = grams[from:]
	}
}

// pad returns a word with a space at each end, in the memory of dst.
func pad(dst []byte, word string) []byte { return append(append(append(dst[:0], ' '), word...), ' ') }

// rarity is the inverse document frequency of a term that so many texts had.
func (v *Vocabulary) rarity(count int32) float64 {
	return Log(float64(1+v.Texts)/float64(1+count)) + 1
}

func (v *Vocabulary) appendGrams(inputs []int32, padded []byte) []int32 {
	eachGram(padded, func(gram []byte) {
		if input := v.grams.getTerm(gram); input >= 0 {
			inputs = append(inputs, input)
		}
	})
	return inputs
}

func pairKey(first, second int32) uint64 { return uint64(uint32(first))<<32 | uint64(uint32(second)) }

// A Splitter is the memory for taking texts apart. One goroutine may use it again and again.
type Splitter struct {
	word            []byte
	sequence        []int32
	present, blocks []uint64 // a bit for each input, and one for each 64 of those; all 0 between texts
}

// AppendInputs adds to dst, in rising order, the inputs whose terms a text has.
func (v *Vocabulary) AppendInputs(dst []int32, text string, s *Splitter) []int32 {
	v.once.Do(v.index)
	from := len(dst)
	s.sequence = append(s.sequence[:0], 0)
	s.eachWord(text, !v.SplitsUnknown, func(padded []byte) {
		input := v.words.getTerm(padded[1 : len(padded)-1])
		if input >= 0 {
			dst, s.sequence = append(append(dst, input), v.wordGrams[input]...), append(s.sequence, input+1)
		} else {
			dst, s.sequence = v.appendGrams(dst, padded), append(s.sequence, -1)
		}
	})
	s.sequence = append(s.sequence, 0)
	for apart, inputs := range [...]*lookup{&v.pairs, &v.skips} {
		for k := apart + 1; k < len(s.sequence); k++ {
			if input := inputs.get(pairKey(s.sequence[k-apart-1], s.sequence[k])); input >= 0 {
				dst = append(dst, input)
			}
		}
	}
	return s.sortFrom(dst, from, len(v.Counts))
}

// sortFrom sorts the end of a list of inputs and drops repeats, by way of a set of bits.
func (s *Splitter) sortFrom(inputs []int32, from, width int) []int32 {
	if len(s.present) <= width/64 {
		s.present, s.blocks = make([]uint64, width/64+1), make([]uint64, width/4096+1)
	}
	for _, j := range inputs[from:] {
		s.present[j/64] |= 1 << (j & 63)
		s.blocks[j/4096] |= 1 << (j / 64 & 63)
	}
	inputs = inputs[:from]
	for k, block := range s.blocks {
		for ; block != 0; block &= block - 1 {
			at := 64*k + bits.TrailingZeros64(block)
			for set := s.present[at]; set != 0; set &= set - 1 {
				inputs = append(inputs, int32(64*at+bits.TrailingZeros64(set)))
			}
			s.present[at] = 0
		}
	}
	clear(s.blocks)
	return inputs
}

// AppendValues adds to dst the values of the inputs of one text. Together they have length 1.
func (v *Vocabulary) AppendValues(dst []float64, inputs []int32) []float64 {
	from := len(dst)
	for _, j := range inputs {
		dst = append(dst, v.values[j])
	}
	normalise(dst[from:])
	return dst
}

func normalise(values []float64) {
	sum := 0.0
	for _, value := range values {
		sum += float64(value * value)
	}
	factor := 1 / math.Sqrt(sum)
	for k := range values {
		values[k] *= factor
	}
}

// eachGram visits the runs of gramLength characters in a word.
func eachGram(padded []byte, visit func(gram []byte)) {
	var starts [gramLength]int
	for at, n := 0, 0; at < len(padded); n++ {
		starts[n%gramLength] = at
		at++
		for at < len(padded) && !utf8.RuneStart(padded[at]) {
			at++
		}
		if n >= gramLength-1 {
			visit(padded[starts[(n+1)%gramLength]:at])
		}
	}
}

// A lookup gives the places of terms, or -1. It is an open hash table, which misses the cache less than Go's map.
// A term of up to 8 bytes is its own key.
type lookup struct {
	slots []slot // a power of two of them, at most half in use
	used  int
	long  map[string]int32
}

type slot struct {
	key   uint64
	place int32 // from 1
}

// scatter is odd, and random so that no texts can be made to collide. No result depends on it.
var scatter = rand.Uint64() | 1

func (l *lookup) find(key uint64) *slot {
	mask := uint64(len(l.slots) - 1)
	hash := key * scatter
	for at := (hash ^ hash>>32) * scatter >> 32; ; at++ {
		if s := &l.slots[at&mask]; s.place == 0 || s.key == key {
			return s
		}
	}
}

func (l *lookup) get(key uint64) int32 {
	if l.used == 0 {
		return -1
	}
	return l.find(key).place - 1
}

func (l *lookup) set(key uint64, place int32) {
	l.used++
	l.reserve(l.used)
	*l.find(key) = slot{key, place + 1}
}

func (l *lookup) reserve(n int) {
	if 2*n <= len(l.slots) {
		return
	}
	old := l.slots
	l.slots = claimSlots(2 << bits.Len(uint(n)))
	for _, s := range old {
		if s.place > 0 {
			*l.find(s.key) = s
		}
	}
}

func (l *lookup) getTerm(term []byte) int32 {
	if len(term) <= 8 {
		return l.get(shortKey(term))
	}
	return l.long[string(term)] - 1
}

func (l *lookup) setTerm(term string, place int32) {
	if len(term) <= 8 {
		l.set(shortKey(term), place)
		return
	}
	if l.long == nil {
		l.long = map[string]int32{}
	}
	l.long[term] = place + 1
}

func shortKey[T string | []byte](term T) (key uint64) {
	for k := range len(term) {
		key = key<<8 | uint64(term[k])
	}
	return key
}

// Log is the natural one, to about 14 digits and with the same bits on every CPU, for x > 0.
func Log(x float64) float64 {
	const terms = 15
	fraction, exponent := math.Frexp(x)
	z := (fraction - 1) / (fraction + 1)
	sum := 0.0
	for k := terms - 1; k >= 0; k-- {
		sum = float64(sum*float64(z*z)) + 1/float64(2*k+1)
	}
	return float64(2*z*sum) + float64(float64(exponent)*math.Ln2)
}

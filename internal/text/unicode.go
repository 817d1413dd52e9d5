package text

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// What is known of each character is frozen at Unicode 15.0. Package unicode changes with Go,
// and a model must split a text in the same way for ever.

// The sorts of character.
const (
	unknownRune  = 'U' // not in Unicode 15.0
	unseenRune   = 'C' // a control, a mark of format, or for private use
	spaceRune    = 'Z'
	letterRune   = 'L' // or a digit
	markRune     = 'M'
	syllableRune = 'H' // of Chinese, Japanese or Korean
	signRune     = 'S'
)

// A runeRange is the characters from first to the next range's, which are alike.
type runeRange struct {
	first    rune
	sort     byte
	toLower  rune  // what is added for lower case
	order    uint8 // the canonical combining class
	composes bool  // whether composing may change it, or join it to the one before
}

type runeTable struct {
	ranges   []runeRange
	basic    [1 << 16]uint16  // the range of each character of the first plane
	parts    map[rune][]rune  // canonical decompositions, by one step
	composed map[[2]rune]rune // and the way back, where there is one
}

// runes reads unicodeText, which has ranges as first:sort,toLower,order,composes,
// pairs as whole=first,second, and other decompositions as whole>part,…. The numbers are hexadecimal.
var runes = sync.OnceValue(func() *runeTable {
	t := &runeTable{parts: map[rune][]rune{}, composed: map[[2]rune]rune{}}
	number := func(s string) rune {
		n, _ := strconv.ParseInt(s, 16, 32) // What is left out is 0.
		return rune(n)
	}
	for _, entry := range strings.Fields(unicodeText) {
		at := strings.IndexAny(entry, ":=>")
		r, values := number(entry[:at]), strings.Split(entry[at+1:], ",")
		if entry[at] == ':' {
			values = append(values, "0", "0", "0")
			t.ranges = append(t.ranges, runeRange{r, values[0][0], number(values[1]), uint8(number(values[2])), values[3] == "1"})
			continue
		}
		for _, value := range values {
			t.parts[r] = append(t.parts[r], number(value))
		}
		if entry[at] == '=' {
			t.composed[[2]rune(t.parts[r])] = r
		}
	}
	k := 0
	for r := range t.basic {
		if t.ranges[k+1].first == rune(r) {
			k++
		}
		t.basic[r] = uint16(k)
	}
	return t
})

func (t *runeTable) of(r rune) *runeRange {
	if int(r) < len(t.basic) {
		return &t.ranges[t.basic[r]]
	}
	next, _ := slices.BinarySearchFunc(t.ranges, r+1, func(c runeRange, r rune) int { return int(c.first - r) })
	return &t.ranges[next-1]
}

// Compose writes each accented letter and Korean syllable of a text in one way, as Unicode's form NFC does.
// macOS often stores é as two characters.
func Compose(text string) string {
	const firstMarkByte = 0xCC // Nothing below U+0300 changes.
	for at := range len(text) {
		if text[at] >= firstMarkByte {
			return runes().compose(text, at)
		}
	}
	return text
}

// compose looks from a byte on for what might change, before it takes the text apart.
func (t *runeTable) compose(text string, from int) string {
	var before uint8
	for _, r := range text[from:] {
		c := t.of(r)
		if c.composes || 0 < c.order && c.order < before {
			return string(t.join(t.decompose(make([]rune, 0, utf8.RuneCountInString(text)), []rune(text))))
		}
		before = c.order
	}
	return text
}

// decompose appends the parts of some characters. Korean syllables stay whole.
func (t *runeTable) decompose(dst, text []rune) []rune {
	for _, r := range text {
		if parts := t.parts[r]; parts != nil {
			dst = t.decompose(dst, parts)
		} else {
			dst = append(dst, r)
		}
	}
	return dst
}

// join puts each run of marks in order, and joins to each letter those that no mark of their class stands before.
func (t *runeTable) join(text []rune) []rune {
	for from, to := 0, 0; from < len(text); from = to + 1 {
		for to = from; to < len(text) && t.of(text[to]).order > 0; {
			to++
		}
		slices.SortStableFunc(text[from:to], func(a, b rune) int { return int(t.of(a).order) - int(t.of(b).order) })
	}
	joined, letter := text[:0], -1
	for _, r := range text {
		last, order := len(joined)-1, t.of(r).order
		if letter >= 0 && (letter == last || t.of(joined[last]).order < order) {
			if whole := t.pair(joined[letter], r); whole != 0 {
				joined[letter] = whole
				continue
			}
		}
		if order == 0 {
			letter = len(joined)
		}
		joined = append(joined, r)
	}
	return joined
}

// pair returns the character that two make up, or 0. A Korean syllable is a consonant, a vowel and perhaps a tail.
func (t *runeTable) pair(first, second rune) rune {
	const consonants, vowels, tails = 19, 21, 28
	consonant, syllable, vowel, tail := first-0x1100, first-0xAC00, second-0x1161, second-0x11A7
	switch {
	case 0 <= consonant && consonant < consonants && 0 <= vowel && vowel < vowels:
		return 0xAC00 + (consonant*vowels+vowel)*tails
	case 0 <= syllable && syllable < consonants*vowels*tails && syllable%tails == 0 && 0 < tail && tail < tails:
		return first + tail
	}
	return t.composed[[2]rune{first, second}]
}

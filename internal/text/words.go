package text

import (
	"unicode/utf8"
)

// eachWord visits the words of a text, in lower case and with a space at each end. A word is a run of letters and
// digits, one character of a script in which that is a syllable, or one sign.
// A character that is unknown, such as a new emoji, is a sign; but with joinUnknown it is passed over.
func (s *Splitter) eachWord(text string, joinUnknown bool, visit func(padded []byte)) {
	s.word = append(s.word[:0], ' ')
	word := s.word
	end := func() {
		if len(word) > 1 {
			word = append(word, ' ')
			visit(word)
			word = word[:1]
		}
	}
	for _, r := range Compose(text) {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			word = append(word, byte(r))
			continue
		}
		switch r, sort := plainRune(r); {
		case sort == spaceRune:
			end()
		case sort == letterRune, sort == markRune && len(word) > 1:
			word = utf8.AppendRune(word, r)
		case sort == syllableRune, sort == signRune, sort == unknownRune && !joinUnknown:
			end()
			word = utf8.AppendRune(word, r)
			end()
		}
	}
	end()
	s.word = word
}

// plainRune returns a character as words have it, and its sort.
func plainRune(r rune) (rune, byte) {
	switch {
	case r == ' ':
		return r, spaceRune
	case r == '’':
		return '\'', signRune
	case '！' <= r && r <= '～': // full-width twins of ASCII
		r += '!' - '！'
	}
	c := runes().of(r)
	return r + c.toLower, c.sort
}

func isSyllable(r rune) bool { return runes().of(r).sort == syllableRune }

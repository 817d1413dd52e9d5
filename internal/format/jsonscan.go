package format

import (
	"encoding/json"
	"strings"

	"github.com/perceptron/perceptron/internal/spelling"
)

// wholeRecords is the cutter for records that may span lines, or share one.
func wholeRecords(text string) (end int) {
	for {
		open := strings.IndexByte(text[end:], '{')
		if open < 0 {
			return end
		}
		closed := nestEnd(text, end+open)
		if closed > len(text) {
			return end
		}
		end = closed
	}
}

// nestEnd returns the place after the list or record that starts at open, or a place past text.
func nestEnd(text string, open int) int {
	for depth, at := 0, open; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = stringEnd(text, at)
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text) + 1
}

// stringEnd returns the place of the quote that closes the one at open, or the length of text.
func stringEnd(text string, open int) int {
	for at := open + 1; at < len(text); at++ {
		switch text[at] {
		case '"':
			return at
		case '\\':
			at++
		}
	}
	return len(text)
}

// A jsonScanner gives values as they are written, and takes the NaN that Python writes. Package json does neither in a stream.
type jsonScanner struct {
	text   string
	at     int
	record int // where the last one starts
	key    string
	first  bool // whether the next key would be the first of its record
	broken bool
}

// peek passes over white space, and returns the next byte or 0.
func (s *jsonScanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' {
			return c
		}
	}
	return 0
}

func (s *jsonScanner) expect(c byte) {
	if s.peek() == c {
		s.at++
	} else {
		s.broken = true
	}
}

func (s *jsonScanner) openRecord() bool {
	for !s.broken && strings.IndexByte("[],#/`", s.peek()) >= 0 {
		if c := s.text[s.at]; c == '#' || c == '/' || c == '`' { // a comment, or a code fence
			s.at += max(strings.IndexByte(s.text[s.at:], '\n'), 0)
		}
		s.at++
	}
	if s.broken || s.peek() == 0 {
		return false
	}
	s.record = s.at
	s.expect('{')
	s.first = true
	return !s.broken
}

func (s *jsonScanner) nextKey() bool {
	if s.broken {
		return false
	}
	if !s.first && s.peek() != '}' {
		s.expect(',')
	}
	if !s.broken && s.peek() == '}' {
		s.at++
		return false
	}
	s.first, s.key = false, s.quoted()
	s.expect(':')
	return !s.broken
}

func (s *jsonScanner) quoted() (text string) {
	if s.peek() != '"' {
		s.broken = true
		return ""
	}
	open, escaped := s.at, false
	for s.at++; s.at < len(s.text) && s.text[s.at] != '"'; s.at++ {
		if s.text[s.at] == '\\' {
			s.at, escaped = s.at+1, true
		}
	}
	if s.at >= len(s.text) {
		s.at, s.broken = open, true
		return ""
	}
	s.at++
	if !escaped {
		return s.text[open+1 : s.at-1]
	}
	plain := new(string)
	s.broken = s.broken || json.Unmarshal([]byte(s.text[open:s.at]), plain) != nil
	return *plain
}

// value returns the next value as a cell, or passes over a list or a record.
func (s *jsonScanner) value() (cell string, nested bool) {
	switch s.peek() {
	case '"':
		return spelling.Trim(s.quoted()), false
	case '[', '{':
		s.at = min(nestEnd(s.text, s.at), len(s.text))
		return "", true
	}
	start := s.at
	for s.at < len(s.text) && s.text[s.at] > ' ' && s.text[s.at] != ',' && s.text[s.at] != '}' && s.text[s.at] != ']' {
		s.at++
	}
	if cell = s.text[start:s.at]; cell == "null" {
		return "", false
	}
	s.broken = s.broken || cell == ""
	return cell, false
}

// items appends the items of the list that comes next. It reports whether they are all unquoted, as numbers are,
// and whether any is a list or a record.
func (s *jsonScanner) items(items []string) (_ []string, bare, nested bool) {
	bare = true
	for s.expect('['); !s.broken && s.peek() != ']'; {
		bare = bare && s.peek() != '"'
		item, isNested := s.value()
		if items, nested = append(items, item), nested || isNested; s.peek() != ']' {
			s.expect(',')
		}
	}
	s.expect(']')
	return items, bare, nested
}

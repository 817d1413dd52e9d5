package xlsx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/perceptron/perceptron/internal/spelling"
)

// maxRow is the most bytes in one row of a sheet, and so in any one tag or text.
const maxRow = 16 << 20

var errLongRow = errors.New("too long")

// A scanner reads the tags of a sheet or of the shared strings. These are most of a workbook,
// and package xml would take ten times as long over them as all the rest of the reading.
type scanner struct {
	r      io.Reader
	buffer []byte
	rest   []byte // of buffer, not yet scanned

	// The last tag, which holds until the next one is read.
	name, attributes []byte // the name has no prefix
	closing, empty   bool   // </a>, <a/>
	before           []byte // the text between it and the one before, as it is written
}

// next moves to the next tag. The end of the XML is an error: the caller knows its last tag.
func (s *scanner) next() error {
	for !s.cutTag() {
		if len(s.rest) >= maxRow {
			return errLongRow
		}
		if size := max(2*len(s.rest), 32<<10); len(s.buffer) < size {
			s.buffer = make([]byte, size)
		}
		kept := copy(s.buffer, s.rest)
		n, err := io.ReadFull(s.r, s.buffer[kept:])
		if n == 0 {
			return io.ErrUnexpectedEOF
		}
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		s.rest = s.buffer[:kept+n]
	}
	return nil
}

// cutTag takes the next tag off s.rest, if all of it is there.
func (s *scanner) cutTag() bool {
	data, open := s.rest, 0
	for ; ; open++ {
		if open+1 >= len(data) {
			return false
		}
		if data[open] != '<' {
			continue
		}
		if data[open+1] != '!' {
			break
		}
		n := specialLength(data[open:])
		if n < 0 {
			return false
		}
		open += n - 1
	}
	start := open + 1
	if s.closing = data[start] == '/'; s.closing {
		start++
	}
	nameEnd := start
	for ; nameEnd < len(data) && data[nameEnd] > ' ' && data[nameEnd] != '>' && data[nameEnd] != '/'; nameEnd++ {
		if data[nameEnd] == ':' {
			start = nameEnd + 1
		}
	}
	var quote byte
	for end := nameEnd; end < len(data); end++ {
		switch c := data[end]; {
		case c > '>':
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '>':
			s.before, s.name, s.attributes = data[:open], data[start:nameEnd], data[nameEnd:end]
			s.empty, s.rest = data[end-1] == '/', data[end+1:]
			return true
		}
	}
	return false
}

// specialLength returns the length of the comment or CDATA section that data starts with, or -1 if it goes on.
func specialLength(data []byte) int {
	end := "-->"
	if bytes.HasPrefix(data, []byte("<![")) {
		end = "]]>"
	}
	if n := bytes.Index(data, []byte(end)); n >= 0 {
		return n + len(end)
	}
	return -1
}

func (s *scanner) opens(name string) bool { return !s.closing && string(s.name) == name }

// ends reports whether the tag is the last of an element.
func (s *scanner) ends(name string) bool { return (s.closing || s.empty) && string(s.name) == name }

// eachAttribute yields the names and values of the tag's attributes.
func (s *scanner) eachAttribute(yield func(name, value []byte) bool) {
	for rest := s.attributes; ; {
		open := 0
		for open < len(rest) && rest[open] != '"' && rest[open] != '\'' {
			open++
		}
		end := open + 1
		for end < len(rest) && rest[end] != rest[open] {
			end++
		}
		if end >= len(rest) {
			return
		}
		name := rest[:open]
		for len(name) > 0 && name[0] <= ' ' {
			name = name[1:]
		}
		for len(name) > 0 && name[len(name)-1] <= '=' {
			name = name[:len(name)-1]
		}
		if !yield(name, rest[open+1:end]) {
			return
		}
		rest = rest[end+1:]
	}
}

// appendText appends the text before the tag.
func (s *scanner) appendText(text []byte) ([]byte, error) {
	if bytes.IndexByte(s.before, '&') < 0 && bytes.IndexByte(s.before, '<') < 0 {
		return append(text, s.before...), nil
	}
	var plain string
	err := xml.Unmarshal(slices.Concat([]byte("<t>"), s.before, []byte("</t>")), &plain)
	return append(text, plain...), err
}

// richText appends the runs of text up to the end of an element, without the phonetic guides over them.
func (s *scanner) richText(text []byte, element string) (_ []byte, err error) {
	for guide := false; err == nil && !s.ends(element); {
		switch err = s.next(); {
		case err != nil:
		case len(text) > maxRow:
			err = errLongRow
		case string(s.name) == "rPh":
			guide = !s.ends("rPh")
		case s.closing && string(s.name) == "t" && !guide:
			text, err = s.appendText(text)
		}
	}
	return text, err
}

var escaped = spelling.Pattern(`(?:_x[0-9A-Fa-f]{4}_)+`)

// unescape reads the way in which a workbook writes characters that XML cannot hold, as in _x000D_.
func unescape(text string) string {
	if strings.Contains(text, "_x") {
		text = escaped().ReplaceAllStringFunc(text, func(run string) string {
			var units []uint16
			for ; run != ""; run = run[len("_x000D_"):] {
				unit, _ := strconv.ParseUint(run[2:6], 16, 16)
				units = append(units, uint16(unit))
			}
			return string(utf16.Decode(units))
		})
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\ufffd")
}

package format

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/spelling"
)

const blockSize = 256 << 10 // with its batch, it fits in a core's cache

// A block is some whole rows of a text file. Its lines end in LF or CRLF.
type block struct {
	data  []byte // has room for overread more bytes
	line  int    // of its first byte
	lines int

	records []record // in place of data, if the file comes cut into cells
}

// text shares the block's memory, so it holds only until the next block is read into that.
func (b block) text() string { return unsafe.String(unsafe.SliceData(b.data), len(b.data)) }

// A stream cuts a text file into blocks.
type stream struct {
	source  string
	r       io.Reader
	longest int    // row, in bytes
	size    int64  // of the whole text, or 0 if not known
	ahead   []byte // ahead[at:] was read from r, but not yet handed out
	at      int
	ended   bool  // whether r has no more
	offset  int64 // bytes handed out
	line    int   // lines handed out

	keepsCR bool               // whether a lone CR is text
	mend    func(block []byte) // may be nil
}

func newStream(source string, r io.Reader, opt Options) *stream {
	return &stream{source: source, r: r, size: opt.Size, longest: longestLine(opt)}
}

// A cutter returns the length of the whole rows at the start of text.
type cutter func(text string) int

// next reads about want bytes of whole rows into buf. At the end of the file the block is empty.
func (s *stream) next(buf []byte, want int, cut cutter) (block, error) {
	b := block{data: buf[:0], line: s.line + 1}
	for ; ; want = min(2*want, s.longest+1) {
		if err := s.fill(&b, want); err != nil {
			return b, err
		}
		last := len(b.data) < want
		if last && len(b.data) > 0 && b.data[len(b.data)-1] != '\n' {
			b.data = append(b.data, '\n')
		}
		if n := cut(b.text()); n > 0 {
			s.unread(b.data[n:])
			b.data = b.data[:n]
			break
		}
		if last {
			break
		}
		if want > s.longest {
			return b, Fault(s.source, b.line, "table:long_row", "most", s.longest>>20)
		}
	}
	if s.mend != nil {
		s.mend(b.data)
	}
	b.data = slices.Grow(b.data, spelling.Overread)
	b.lines = bytes.Count(b.data, []byte{'\n'})
	s.line += b.lines
	s.offset += int64(len(b.data))
	if s.line > MaxRows {
		return b, Fault(s.source, 0, "table:too_many_rows", "most", MaxRows)
	}
	return b, nil
}

// fill extends b to want bytes, or to the end of the file.
func (s *stream) fill(b *block, want int) error {
	if s.size > 0 {
		b.data = slices.Grow(b.data, max(0, int(min(int64(want), s.size))+2*spelling.Overread-len(b.data)))
	}
	n := min(want-len(b.data), len(s.ahead)-s.at)
	b.data = append(b.data, s.ahead[s.at:s.at+n]...)
	s.at += n
	for len(b.data) < want && !s.ended {
		s.ahead, s.at = s.ahead[:0], 0
		if cap(b.data)-len(b.data) <= spelling.Overread {
			b.data = slices.Grow(b.data, min(want-len(b.data), max(8<<10, 3*len(b.data)))+2*spelling.Overread)
		}
		n, err := s.r.Read(b.data[len(b.data):min(want, cap(b.data)-spelling.Overread)])
		b.data = b.data[:len(b.data)+n]
		if s.ended = errors.Is(err, io.EOF); err != nil && !s.ended {
			return err
		}
	}
	if !s.keepsCR {
		endLinesAtCR(b.data)
	}
	return nil
}

// endLinesAtCR turns each CR that no LF follows into an LF. It cannot tell of the last byte.
func endLinesAtCR(data []byte) {
	for rest := data; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 || i == len(rest)-1 {
			return
		}
		if rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}

// unread puts back the bytes that fill gave last.
func (s *stream) unread(tail []byte) {
	if len(tail) <= s.at {
		s.at -= len(tail)
		copy(s.ahead[s.at:], tail)
	} else {
		s.ahead, s.at = slices.Insert(s.ahead[s.at:], 0, tail...), 0
	}
}

// peek returns about want bytes of whole lines and leaves them to be read again.
// All is true if they are the rest of the file.
func (s *stream) peek(want int) (text string, all bool, err error) {
	return s.peekWith(want, dialect.WholeLines)
}

func (s *stream) peekWith(want int, cut cutter) (text string, all bool, err error) {
	line, offset := s.line, s.offset
	b, err := s.next(nil, want, cut)
	if err != nil {
		return "", false, err
	}
	all = s.ended && len(bytes.TrimSpace(s.ahead[s.at:])) == 0
	s.unread(b.data)
	s.line, s.offset = line, offset
	return b.text(), all, checkUTF8(s.source, b.text(), line+1)
}

// rest returns the text that was not handed out, with its lines in their places.
func (s *stream) rest() io.Reader {
	return io.MultiReader(strings.NewReader(strings.Repeat("\n", s.line)), bytes.NewReader(s.ahead[s.at:]), s.r)
}

// skip passes over text, which peek has just returned.
func (s *stream) skip(text string) {
	s.at += len(text)
	s.offset += int64(len(text))
	s.line += strings.Count(text, "\n")
}

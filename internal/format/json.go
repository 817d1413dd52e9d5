package format

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// sampleCells is about how many cells of a sheet or a typed file settle its layout and kinds.
const sampleCells = 1 << 18

type jsonRecords struct {
	textReader
	cut     cutter
	keys    []string       // of the columns, as the file writes them
	columns map[string]int // by key; -1 for a key that holds lists or records
	sample  []record
	quoted  []string // each key as it is most likely written
}

// NewJSON returns a reader of flat JSON records, which stand one to a line or in an array.
func NewJSON(source string, r io.Reader, opt Options) (table.Reader, error) {
	j := &jsonRecords{cut: wholeRecords}
	j.start(j, table.Info{Source: source, Format: "json", Header: true}, r, opt)
	var head string
	var all bool
	for _, size := range []int{headSize, mostHeadSize} {
		var err error
		if head, all, err = j.stream.peekWith(size, wholeRecords); err == nil {
			err = j.findColumns(head)
		}
		if err != nil {
			return nil, err
		}
		// Where there are gaps, a key or its first value may come late.
		if all || !slices.ContainsFunc(j.sample, func(r record) bool { return slices.Contains(r.Cells, "") }) {
			break
		}
	}
	if line, _, _ := strings.Cut(head, "\n"); strings.HasPrefix(line, "{") && wholeRecords(line) > 0 {
		j.cut = wholeLines
	}
	// One object that holds others is a document, such as a model.
	isDocument := all && len(j.sample) == 1 && len(j.keys) < len(j.columns) && !strings.HasPrefix(spelling.Trim(head), "[")
	if len(j.keys) == 0 || isDocument {
		return nil, Fault(source, 0, "foreign:json")
	}
	newMissing(opt).blank(j.sample)
	j.info.Names = slices.Clone(j.keys)
	j.info.Sample = func(k int) []string { return profile.Sample(j.sample, k) }
	j.notices = append(j.notices, layout.UniqueNames(j.info.Names)...)
	return j, CheckWidth(opt, source, len(j.keys))
}

// findColumns takes the keys from the first records. Writers leave out nulls,
// so a key that comes late is put after the one before it in its record.
func (j *jsonRecords) findColumns(head string) error {
	after, nested := map[string]string{}, map[string]bool{} // The first key is after start, and the last before it.
	const start = "\xff"
	after[start] = start
	s := &jsonScanner{text: head}
	for s.openRecord() {
		for last := start; s.nextKey(); last = s.key {
			if _, known := after[s.key]; !known {
				after[last], after[s.key] = s.key, after[last]
			}
			if _, isNested := s.value(); isNested {
				nested[s.key] = true
			}
		}
	}
	j.columns, j.keys, j.quoted, j.sample, j.notices = map[string]int{}, nil, nil, nil, nil
	for key := after[start]; key != start; key = after[key] {
		if j.columns[key] = len(j.keys); nested[key] {
			j.columns[key], j.notices = -1, append(j.notices, message.New("table:nested", "name", key))
		} else {
			j.keys = append(j.keys, key)
			quoted, _ := json.Marshal(key) // A string never fails.
			j.quoted = append(j.quoted, string(quoted)+":")
		}
	}
	return j.eachRecord(head, 1, nil, func(cells []string, _ int) error {
		if len(j.sample)*len(cells) <= sampleCells {
			j.sample = append(j.sample, record{Cells: slices.Clone(cells)})
		}
		return nil
	})
}

// eachRecord visits the records of text, which starts on that line. With rows, it notes
// there the keys that are no column, and adds the plain records itself.
func (j *jsonRecords) eachRecord(text string, line int, rows *batch, visit func(cells []string, line int) error) error {
	cells := make([]string, len(j.keys))
	s, counted := &jsonScanner{text: text}, 0
	for s.openRecord() {
		line, counted = line+strings.Count(text[counted:s.record], "\n"), s.record
		if rows != nil && !j.careful && j.plainRecord(s, line, rows) {
			continue
		}
		clear(cells)
		for k := 0; s.nextKey(); k++ {
			known := k < len(j.keys) && j.keys[k] == s.key
			if !known {
				k, known = j.columns[s.key]
			}
			switch cell, nested := s.value(); {
			case !known:
				rows.passed.key = cmp.Or(rows.passed.key, strings.Clone(s.key))
			case k >= 0 && nested:
				return &table.Error{Source: j.info.Source, Line: line, Column: s.key, Cause: message.New("json:nested")}
			case k >= 0:
				cells[k] = cell
			}
		}
		if s.broken {
			break
		}
		if err := visit(cells, line); err != nil {
			return err
		}
	}
	if s.broken {
		return Fault(j.info.Source, line+strings.Count(text[counted:s.record], "\n"), "json:broken")
	}
	return nil
}

// plainRecord is the fast path: it adds a record that has just the columns' keys in their order.
func (j *jsonRecords) plainRecord(s *jsonScanner, line int, rows *batch) bool {
	data := unsafe.Slice(unsafe.StringData(s.text), len(s.text)+spelling.Overread) // The text is a block's.
	start, numbers, cells, rounded := s.at, len(rows.values), len(rows.cells), len(rows.rounded)
	for k := 0; k < len(j.quoted) && !s.broken; k++ {
		if k > 0 {
			s.expect(',')
		}
		if s.peek() == 0 || !strings.HasPrefix(s.text[s.at:], j.quoted[k]) {
			s.broken = true
			break
		}
		s.at += len(j.quoted[k])
		if s.peek() != 0 && rows.columns[k].kind == table.Number {
			value, next, isRounded := spelling.ScanNumber(data, s.at, '.')
			if next > 0 && !isRounded {
				rows.values, s.at = append(rows.values, value), next
				continue
			}
		}
		cell, nested := s.value()
		s.broken = s.broken || nested || rows.addCell(k, cell, line) != nil
	}
	if s.expect('}'); s.broken {
		rows.values, rows.cells, rows.rounded = rows.values[:numbers], rows.cells[:cells], rows.rounded[:rounded]
		s.at, s.broken = start, false
		return false
	}
	rows.lines = append(rows.lines, int32(line))
	return true
}

func (j *jsonRecords) settle(kinds []table.Kind) (err error) {
	columns := profile.Columns(j.sample, len(j.keys))
	guess := func(k int) table.Kind { return columns[k].Kind() }
	j.plan, err = newPlan(j.info, j.opt, kinds, nil, guess)
	return err
}

func (j *jsonRecords) next(buf []byte, want int) (block, error) {
	return j.stream.next(buf, want, j.cut)
}

func (j *jsonRecords) cost(b block) int { return strings.Count(b.text(), "}") * j.plan.rowSize() }

func (j *jsonRecords) parse(b block, rows *batch) error {
	return j.eachRecord(b.text(), b.line, rows, rows.addRow)
}

// wholeRecords is the cutter for records that may span lines, or share one.
func wholeRecords(text string) (end int) {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = stringEnd(text, at)
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				end = at + 1
			}
		}
	}
	return end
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
		for depth := 0; s.at < len(s.text) && !nested; s.at++ {
			switch s.text[s.at] {
			case '"':
				s.at = stringEnd(s.text, s.at)
			case '[', '{':
				depth++
			case ']', '}':
				depth--
				nested = depth == 0
			}
		}
		return "", true
	}
	start := s.at
	for s.at < len(s.text) && s.text[s.at] > ' ' && s.text[s.at] != ',' && s.text[s.at] != '}' {
		s.at++
	}
	if cell = s.text[start:s.at]; cell == "null" {
		return "", false
	}
	s.broken = s.broken || cell == ""
	return cell, false
}

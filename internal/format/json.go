package format

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/perceptron/perceptron/internal/format/dialect"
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
	cut    cutter
	keys   []*jsonKey // that give columns, in their order
	byName map[string]*jsonKey
	sample []record
}

// NewJSON returns a reader of JSON records, which stand one to a line, in an array, or in the only such array of an object.
func NewJSON(source string, r io.Reader, opt Options) (table.Reader, error) {
	return readLists(r, opt, func(r io.Reader) (*textReader, []int, error) {
		j := &jsonRecords{cut: wholeRecords}
		j.start(j, table.Info{Source: source, Format: "json", Header: true}, r, opt)
		if err := j.readHead(); err != nil {
			return nil, nil, err
		}
		var lists []int
		for _, key := range j.keys {
			if key.isLabels {
				lists = append(lists, key.first)
			}
		}
		return &j.textReader, lists, nil
	})
}

func (j *jsonRecords) readHead() error {
	head, all, err := j.stream.peekWith(headSize, wholeRecords)
	if err != nil {
		return err
	}
	lone := all && isOneObject(head)
	if from, to := onlyRecords(head, lone); from < to {
		j.stream = newStream(j.info.Source, strings.NewReader(head[from:to]), j.opt)
		j.stream.line = strings.Count(head[:from], "\n")
		return j.readHead()
	}
	err = j.findColumns(head)
	// Where there are gaps, a key or its first value may come late.
	if err == nil && !all && slices.ContainsFunc(j.sample, func(r record) bool { return slices.Contains(r.Cells, "") }) {
		if head, _, err = j.stream.peekWith(mostHeadSize, wholeRecords); err == nil {
			err = j.findColumns(head)
		}
	}
	if err != nil {
		return err
	}
	if line, _, _ := strings.Cut(head, "\n"); strings.HasPrefix(line, "{") && wholeRecords(line) > 0 {
		j.cut = dialect.WholeLines
	}
	// One object that holds more than plain values is a document, such as a model, unless it is a row to predict.
	hasList := slices.ContainsFunc(j.keys, func(key *jsonKey) bool { return key.listed })
	if len(j.keys) == 0 || lone && (j.info.PassedOver != nil || hasList && !predicting(j.opt)) {
		return Fault(j.info.Source, 0, "foreign:json")
	}
	newMissing(j.opt).blank(j.sample)
	j.info.Sample = func(k int) []string { return profile.Sample(j.sample, k) }
	j.notices = append(j.notices, layout.UniqueNames(j.info.Names)...)
	return nil
}

// eachRecord visits the records of text, which starts on that line. With rows, it notes
// there the keys that are no column, and adds the plain records itself.
func (j *jsonRecords) eachRecord(text string, line int, rows *batch, visit func(cells []string, line int) error) error {
	cells := make([]string, len(j.info.Names))
	s, counted := &jsonScanner{text: text}, 0
	for s.openRecord() {
		line, counted = line+strings.Count(text[counted:s.record], "\n"), s.record
		if rows != nil && !j.careful && j.plainRecord(s, line, rows) {
			continue
		}
		clear(cells)
		for s.nextKey() {
			switch key := j.byName[s.key]; {
			case key == nil:
				rows.passed.key = cmp.Or(rows.passed.key, strings.Clone(s.key))
				s.value()
			case key.width == 0:
				s.value()
			default:
				if cause := key.read(s, cells[key.first:][:key.width]); cause != nil && !s.broken {
					return &table.Error{Source: j.info.Source, Line: line, Column: key.name, Cause: cause}
				}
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

// read fills the key's cells from the value that comes next, or returns why it cannot.
func (k *jsonKey) read(s *jsonScanner, cells []string) *message.Message {
	var items []string
	var nested bool
	if s.peek() == '[' && (k.numbers || k.isLabels) {
		items, _, nested = s.items(nil)
	} else if cells[0], nested = s.value(); cells[0] != "" && k.numbers {
		items = cells[:1]
	}
	switch {
	case nested:
		return message.New("json:nested")
	case items == nil:
	case k.isLabels:
		cells[0] = ListCell(items)
	case len(items) != len(cells):
		return message.New("table:list_length", "n", len(cells))
	default:
		copy(cells, items)
	}
	return nil
}

// plainRecord is the fast path: it adds a record that has just the columns' keys in their order.
func (j *jsonRecords) plainRecord(s *jsonScanner, line int, rows *batch) bool {
	data := unsafe.Slice(unsafe.StringData(s.text), len(s.text)+spelling.Overread) // The text is a block's.
	start, numbers, cells, rounded := s.at, len(rows.values), len(rows.cells.places), len(rows.rounded)
	for _, key := range j.keys {
		if key.first > 0 {
			s.expect(',')
		}
		if s.broken || s.peek() == 0 || !strings.HasPrefix(s.text[s.at:], key.quoted) {
			s.broken = true
			break
		}
		if s.at += len(key.quoted); key.numbers {
			s.expect('[')
		}
		for k := key.first; k < key.first+key.width && !s.broken; k++ {
			if k > key.first {
				s.expect(',')
			}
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
		if key.numbers {
			s.expect(']')
		}
	}
	if s.expect('}'); s.broken {
		rows.values, rows.rounded = rows.values[:numbers], rows.rounded[:rounded]
		rows.cells.places = rows.cells.places[:cells]
		s.at, s.broken = start, false
		return false
	}
	rows.lines = append(rows.lines, int32(line))
	return true
}

func (j *jsonRecords) settle(kinds []table.Kind) (err error) {
	columns := profile.Columns(j.sample, len(j.info.Names))
	if j.plan, err = newPlan(j.info, j.opt, kinds, func(k int) table.Kind { return columns[k].Kind() }); err == nil {
		j.heed(columns, make([]spelling.Notation, len(columns))) // Its own numbers have a point, whatever its texts have.
	}
	return err
}

func (j *jsonRecords) next(buf []byte, want int) (block, error) {
	return j.stream.next(buf, want, j.cut)
}

func (j *jsonRecords) cost(b block) int { return strings.Count(b.text(), "}") * j.plan.rowSize() }

func (j *jsonRecords) parse(b block, rows *batch) error {
	return j.eachRecord(b.text(), b.line, rows, rows.addRow)
}

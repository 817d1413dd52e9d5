package format

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

type libsvm struct{ textReader }

// SizeLine is the numbers of rows, inputs and perhaps labels, with which some sparse files start.
var SizeLine = spelling.Pattern(`^\d+( \d+){1,2} *\r?\n`)

// NewLIBSVM returns a reader of lines such as "+1 3:0.5 7:1". The label may be left out.
func NewLIBSVM(source string, r io.Reader, opt Options) (table.Reader, error) {
	info := table.Info{Source: source, Format: "libsvm", Names: []string{"label"}, Labels: []int{0}, Sparse: true}
	l := &libsvm{}
	l.start(l, info, r, opt)
	head, _, err := l.stream.peek(64)
	if line := SizeLine().FindString(head); line != "" {
		l.stream.skip(line)
		l.notices = append(l.notices, message.New("table:titles", "n", 1, "line", 2))
	}
	return l, err
}

func (*libsvm) cost(b block) int { return 12*strings.Count(b.text(), ":") + 16*b.lines }

func (l *libsvm) parse(b block, rows *batch) error {
	text := b.text()
	for at, line := 0, b.line; at < len(text); line++ {
		label, next := "", 0
		if !l.careful {
			label, next = plainPairs(b, at, rows)
		}
		if next == 0 {
			next = at + strings.IndexByte(text[at:], '\n') + 1
			row, _, commented := strings.Cut(text[at:next], "#")
			if row = spelling.Trim(row); row == "" {
				if commented {
					rows.passed.lines[layout.Comment]++
				}
				at = next
				continue
			}
			var err *table.Error
			if label, err = anyPairs(row, rows); err != nil {
				err.Source, err.Line = l.info.Source, line
				return err
			}
		}
		rows.ends = append(rows.ends, len(rows.index))
		if err := rows.addRow([]string{label}, line); err != nil {
			return err
		}
		at = next
	}
	return nil
}

// plainPairs is the fast path: it adds the inputs of the line at b[at:] and returns its label and the
// place after it. It adds nothing and returns 0 unless the line is a number, then pairs in rising order.
func plainPairs(b block, at int, rows *batch) (label string, next int) {
	data := b.data[:len(b.data)+spelling.Overread]
	start := at
	if data[at] == '+' {
		at++
	}
	if _, at, _ = spelling.ScanNumber(data, at, '.'); at == 0 {
		return "", 0
	}
	label = b.text()[start:at]
	index, stored, rounded, width := rows.index, rows.stored, 0, uint64(0)
	var pairs [64]float64
	for data[at] == ' ' {
		pairAt := at
		j, n := spelling.ScanDigits(data, at+1)
		if at += 1 + n; n == 0 {
			continue
		}
		if data[at] != ':' || j < width || j > MaxIndex {
			return "", 0
		}
		value, end, isRounded := spelling.ScanNumber(data, at+1, '.')
		if at = end; at == 0 {
			return "", 0
		}
		if isRounded {
			rounded++
		}
		if width = j + 1; value != 0 {
			index, stored = append(index, int32(j)), append(stored, value)
		}

		// After a short pair, more are likely.
		const longest = 20
		if at-pairAt > longest || data[at] != ' ' {
			continue
		}
		n, used := kernel.Pairs(pairs[:], data[at+1:])
		for k := 0; k < n; k += 2 {
			j, value := pairs[k], pairs[k+1]
			if math.Signbit(j) || uint64(int64(j)) < width || j > MaxIndex {
				return "", 0
			}
			if width = uint64(int64(j)) + 1; value != 0 {
				index, stored = append(index, int32(j)), append(stored, value)
			}
		}
		at += used
	}
	if data[at] == '\r' {
		at++
	}
	if data[at] != '\n' {
		return "", 0
	}
	rows.index, rows.stored, rows.width = index, stored, max(rows.width, int(width))
	rows.sparseRounded += rounded
	return label, at + 1
}

// anyPairs adds the inputs of a line that has no comment, and returns its label.
func anyPairs(row string, rows *batch) (label string, _ *table.Error) {
	type pair struct {
		index int32
		value float64
	}
	var pairs []pair
	first := true
	for field := range strings.FieldsSeq(row) {
		name, number, isPair := strings.Cut(field, ":")
		digits, rest := spelling.CutDigits(name)
		switch {
		case first && !isPair:
			if label = field; strings.ContainsAny(label, ",;") {
				return "", Fault("", 0, "libsvm:label", "label", label)
			}
		case isPair && name == "qid":
		case !isPair || digits == "" || rest != "":
			return "", Fault("", 0, "libsvm:pair", "field", field)
		default:
			index, _ := strconv.ParseInt(digits, 10, 32) // Out of range, it gives the highest.
			if index > MaxIndex {
				return "", Fault("", 0, "libsvm:high_index", "index", digits, "most", MaxIndex)
			}
			value, ok := spelling.ParseNumber(number)
			if !ok {
				return "", Fault("", 0, "libsvm:value", "index", index, "value", number)
			}
			if spelling.IsRounded(number, value) {
				rows.sparseRounded++
			}
			pairs = append(pairs, pair{int32(index), value})
		}
		first = false
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.index, b.index) })
	for k, p := range pairs {
		if k > 0 && p.index == pairs[k-1].index {
			return "", Fault("", 0, "libsvm:repeated", "index", p.index)
		}
		if rows.width = max(rows.width, int(p.index)+1); p.value != 0 {
			rows.index, rows.stored = append(rows.index, p.index), append(rows.stored, p.value)
		}
	}
	return label, nil
}

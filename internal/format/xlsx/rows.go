package xlsx

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strconv"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/spelling"
)

// The size of a sheet.
const maxRows, maxColumns = 1 << 20, 1 << 14

var errDamaged = errors.New("its parts do not fit together")

// A sheetRows yields each cell as it is stored, not as it is rounded for display.
type sheetRows struct {
	*workbook
	scanner
	io.Closer
	row     int // the last that was scanned
	waiting int // the number of the row whose tag was read last, if that row is yet to come
	ended   bool
	text    []byte // of the cells of a row
	spans   []span

	ahead [][]string // the rows that are scanned, and not yet given
	err   error      // what follows them
	given int

	unsaved  error   // for the first formula, while all of them give 0 in a stale workbook
	glancing bool    // whether only the shape of the sheet matters
	merges   []merge // yet to start, from the top down
	merging  []merge
}

// A span is a cell: some of the text of its row, or else a text of its own.
type span struct {
	column, start, end int
	own                string
}

// rows starts to read a sheet. The cells that are merged are listed after all the others,
// so another thread goes through the sheet for them while its first rows are scanned.
func (w *workbook) rows(s sheet) (*sheetRows, error) {
	const mostAhead = 1 << 18 // cells
	part, err := w.open(s.part)
	if err != nil {
		return nil, err
	}
	text := readAhead(part)
	r := &sheetRows{workbook: w, scanner: scanner{r: text}, Closer: text}
	found := make(chan error, 1)
	go func() { found <- r.findMerges(s) }()
	for held := 0; len(found) == 0 && r.err == nil && held < mostAhead; {
		held += 1 + r.scanRow()
	}
	if err := <-found; err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// place reads a reference such as B7, or a whole number. The column counts from 0, and is -1 if there is none.
func place(reference []byte) (column, row int) {
	for _, c := range reference {
		if spelling.IsDigit(c) {
			row = min(10*row+int(c-'0'), 1<<27)
		} else if 'A' <= c && c <= 'Z' {
			column = min(26*column+int(c-'A'+1), maxColumns+1)
		}
	}
	return column - 1, row
}

func (r *sheetRows) Next() ([]string, error) {
	if len(r.ahead) == 0 && r.err == nil {
		r.scanRow()
	}
	if len(r.ahead) == 0 {
		return nil, r.err
	}
	cells := r.ahead[0]
	r.ahead, r.given = r.ahead[1:], r.given+1
	return r.fillMerged(cells), nil
}

// scanRow adds a row to those ahead and returns its width, or else sets r.err.
func (r *sheetRows) scanRow() (width int) {
	cells, err := r.nextRow()
	switch explain(r.source, &err); {
	case r.ended:
		r.err = cmp.Or(r.unsaved, io.EOF)
	case err != nil:
		r.err = err
	default:
		r.ahead = append(r.ahead, cells)
	}
	return len(cells)
}

func explain(source string, err *error) {
	if errors.Is(*err, errLongRow) {
		*err = format.Fault(source, 0, "xlsx:long_row", "most", maxRow>>20)
	}
	format.Explain(source, "XLSX", err)
}

func (r *sheetRows) nextRow() ([]string, error) {
	for r.waiting == 0 && !r.ended {
		if err := r.next(); err != nil {
			return nil, err
		}
		if r.ended = r.ends("sheetData") || r.ends("worksheet") || r.ends("chartsheet"); !r.opens("row") {
			continue
		}
		r.waiting = r.row + 1
		for name, value := range r.eachAttribute {
			if string(name) == "r" {
				_, number := place(value)
				r.waiting = max(r.waiting, min(number, maxRows))
				break
			}
		}
	}
	if r.row++; r.row < r.waiting || r.ended {
		return nil, nil
	}
	r.waiting, r.text, r.spans = 0, r.text[:0], r.spans[:0]
	width := 0
	for column := 0; !r.ends("row"); {
		if err := r.next(); err != nil {
			return nil, err
		}
		if !r.opens("c") {
			continue
		}
		cell, err := r.cell(column)
		if err != nil {
			return nil, err
		}
		if column = cell.column + 1; cell.end > cell.start || cell.own != "" {
			r.spans, width = append(r.spans, cell), max(width, column)
		}
		if len(r.text) > maxRow || len(r.spans) > maxColumns {
			return nil, errLongRow
		}
	}
	cells, text := make([]string, width), string(r.text)
	for _, cell := range r.spans {
		if cells[cell.column] = cell.own; cell.own == "" {
			cells[cell.column] = text[cell.start:cell.end]
		}
	}
	return cells, nil
}

// cell reads the cell whose tag was read last. It is in that column, unless it names another.
func (r *sheetRows) cell(column int) (cell span, err error) {
	kind, style := byte('n'), 0
	for name, value := range r.eachAttribute {
		switch string(name) {
		case "r":
			column, _ = place(value)
		case "s":
			_, style = place(value)
		case "t":
			if kind = 't'; len(value) == 1 { // Longer names are kinds of text.
				kind = value[0]
			}
		}
	}
	if column < 0 || column >= maxColumns {
		return cell, errDamaged
	}
	cell = span{column: column, start: len(r.text)}
	formula := false
	for err == nil && !r.ends("c") {
		switch err = r.next(); {
		case err != nil:
		case r.closing && string(r.name) == "v":
			r.text, err = r.appendText(r.text[:cell.start])
		case r.opens("f"):
			formula = true
		case r.opens("is"):
			r.text, err = r.richText(r.text[:cell.start], "is")
		}
	}
	stored := r.text[cell.start:]
	if formula && !r.glancing {
		if err := r.checkResult(stored, kind, column); err != nil {
			return cell, err
		}
	}
	if err != nil || len(stored) == 0 {
		return cell, err
	}
	switch kind {
	case 's':
		_, k := place(stored)
		if k >= len(r.strings) {
			return cell, errDamaged
		}
		cell.own = r.strings[k]
	case 'b':
		cell.own = map[bool]string{false: "FALSE", true: "TRUE"}[string(stored) != "0"]
	case 'e':
		cell.own = "#N/A" // Every error is a gap, in whatever language.
	case 'n':
		cell.end, cell.own = len(r.text), r.number(stored, style)
	default:
		cell.own = unescape(string(stored))
	}
	return cell, nil
}

// checkResult looks at what is stored for a formula. Programs that cannot calculate leave nothing, or 0 for every one.
func (r *sheetRows) checkResult(stored []byte, kind byte, column int) error {
	unsaved := func() error {
		return format.Fault(r.source, 0, "xlsx:unsaved", "cell", columnName(column)+strconv.Itoa(r.row))
	}
	switch {
	case len(stored) == 0 && kind != 't': // A text may be empty.
		return unsaved()
	case string(stored) != "0":
		r.stale, r.unsaved = false, nil
	case r.stale && r.unsaved == nil:
		r.unsaved = unsaved()
	}
	return nil
}

// number returns the text of a stored number, or "" if that is as it is stored.
func (r *sheetRows) number(stored []byte, style int) string {
	isDate := style < len(r.isDate) && r.isDate[style]
	if !isDate && (len(stored) <= 15 || !hasNoise(stored)) {
		return ""
	}
	const lastDay = 2958465 // of the year 9999
	value, ok := spelling.ParseNumber(string(stored))
	switch {
	case !ok:
		return unescape(string(stored))
	case isDate && 0 <= value && value <= lastDay:
		return r.date(value)
	}
	return spelling.FormatNumber(value)
}

// hasNoise reports whether a long number may have a shorter form: Excel stores 5.1 as 5.0999999999999996.
func hasNoise(stored []byte) bool {
	return bytes.Contains(stored, []byte(".")) && (bytes.Contains(stored, []byte("000")) || bytes.Contains(stored, []byte("999")))
}

func columnName(column int) string {
	if column < 0 {
		return ""
	}
	return columnName(column/26-1) + string(rune('A'+column%26))
}

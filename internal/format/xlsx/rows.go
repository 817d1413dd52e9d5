package xlsx

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/memory"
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
	row     int // the last that was given
	waiting int // the number of the row whose tag was read last, if that row is yet to come
	ended   bool
	text    []byte // of the cells of a row
	spans   []span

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

// A merge is a cell that spans rows, counted from 1. Its column counts from 0.
type merge struct {
	column, top, bottom int
	value               string
}

// rows unpacks a sheet, since the cells that are merged are listed after all the others.
func (w *workbook) rows(s sheet) (*sheetRows, error) {
	packed, err := w.open(s.part)
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	data, err := memory.NewSpool(packed, int64(w.find(s.part).UncompressedSize64))
	if err != nil {
		return nil, err
	}
	r := &sheetRows{workbook: w, scanner: scanner{r: data}, Closer: data}
	if r.merges, err = findMerges(data.SectionReader); err != nil {
		return nil, errors.Join(err, data.Close())
	}
	return r, nil
}

// findMerges reads what follows the rows of a sheet.
func findMerges(data *io.SectionReader) (merges []merge, err error) {
	const step, mark = 32 << 10, "sheetData"
	block, start := make([]byte, step+len(mark)), data.Size()
	for found := -1; found < 0 && start > 0; start += int64(max(found, 0)) {
		start = max(0, start-step)
		n, err := data.ReadAt(block, start)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		found = bytes.LastIndex(block[:n], []byte(mark))
	}
	for s := (&scanner{r: io.NewSectionReader(data, start, data.Size()-start)}); err == nil && !s.ends("worksheet"); {
		if err = s.next(); err != nil || !s.opens("mergeCell") {
			continue
		}
		for _, value := range s.eachAttribute {
			first, last, _ := bytes.Cut(value, []byte(":"))
			column, top := place(first)
			if _, bottom := place(last); 0 <= column && column < maxColumns && bottom > top {
				merges = append(merges, merge{column: column, top: top, bottom: bottom})
			}
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return a.top - b.top })
	return merges, err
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

func (r *sheetRows) Next() (cells []string, err error) {
	cells, err = r.nextRow()
	if r.ended {
		return nil, cmp.Or(r.unsaved, io.EOF)
	}
	explain(r.source, &err)
	return r.fillMerged(cells), err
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

// fillMerged gives each row the value of a cell that is merged down over it.
func (r *sheetRows) fillMerged(cells []string) []string {
	for ; len(r.merges) > 0 && r.merges[0].top <= r.row; r.merges = r.merges[1:] {
		if m := r.merges[0]; m.column < len(cells) && len(r.merging) < maxColumns {
			m.value = cells[m.column]
			r.merging = append(r.merging, m)
		}
	}
	going := r.merging[:0]
	for _, m := range r.merging {
		if len(cells) > 0 {
			cells = append(cells, make([]string, max(0, m.column+1-len(cells)))...)
			cells[m.column] = m.value
		}
		if m.bottom > r.row {
			going = append(going, m)
		}
	}
	r.merging = going
	return cells
}

// Package xlsx reads a table from a sheet of an Excel workbook.
package xlsx

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// New returns a reader of the sheet that opt names, or else of the first that shows a table.
func New(source string, r *io.SectionReader, opt format.Options) (_ table.Reader, err error) {
	defer explain(source, &err)
	w, err := openWorkbook(source, r, opt)
	if err != nil {
		return nil, err
	}
	chosen, notices, err := w.choose(opt.Sheet)
	if err != nil {
		return nil, err
	}
	rows, err := w.rows(chosen)
	if err != nil {
		return nil, err
	}
	reader, err := format.NewSheet(source, rows.Next, opt)
	if err != nil {
		return nil, cmp.Or(err, rows.Close())
	}
	return format.Wrapped{Reader: reader, Told: notices, Done: rows.Close}, nil
}

// choose returns the sheet to read.
func (w *workbook) choose(asked string) (chosen sheet, notices []*message.Message, err error) {
	var names []string
	for _, s := range w.sheets {
		names = append(names, s.Name)
	}
	if asked != "" {
		k := slices.IndexFunc(names, func(name string) bool { return spelling.Fold(name) == spelling.Fold(asked) })
		if number, err := strconv.Atoi(asked); k < 0 && err == nil && number <= len(names) {
			k = number - 1
		}
		if k < 0 {
			return chosen, nil, format.Fault(w.source, 0, "xlsx:no_sheet", "name", asked, "sheets", format.Quoted(names))
		}
		return w.sheets[k], nil, nil
	}
	best, used := empty, 0
	for _, s := range w.sheets {
		if s.State != "" && s.State != "visible" || w.find(s.part) == nil {
			continue
		}
		content, err := w.glance(s)
		if err != nil {
			return chosen, nil, err
		}
		if content > best {
			chosen, best = s, content
		}
		if content > empty {
			used++
		}
	}
	if used == 0 {
		return chosen, nil, format.Fault(w.source, 0, "xlsx:empty")
	}
	if used > 1 {
		notices = append(notices, message.New("xlsx:chosen", "name", chosen.Name, "sheets", format.Quoted(names)))
	}
	return chosen, notices, nil
}

// What a sheet holds, from the least like data to the most.
const (
	empty = iota
	notes
	grid
)

// glance looks at the top of a sheet.
func (w *workbook) glance(s sheet) (content int, err error) {
	part, err := w.open(s.part)
	if err != nil {
		return empty, err
	}
	defer part.Close()
	rows := &sheetRows{workbook: w, scanner: scanner{r: part}, glancing: true}
	for seen, wide := 0, 0; seen < 100 && !rows.ended; {
		cells, err := rows.nextRow()
		if err != nil {
			return empty, err
		}
		if cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }); len(cells) > 0 {
			content, seen = notes, seen+1
		}
		if len(cells) > 1 {
			if wide++; wide == 2 {
				return grid, nil
			}
		}
	}
	return content, nil
}

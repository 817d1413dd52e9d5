package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
)

// A merge is a cell that spans rows, counted from 1. Its column counts from 0.
type merge struct {
	column, top, bottom int
	value               string
}

// findMerges passes over the rows of a sheet, and lists the merges that follow them.
func (r *sheetRows) findMerges(s sheet) error {
	part, err := r.open(s.part)
	if err != nil {
		return err
	}
	text := bufio.NewReaderSize(part, 64<<10)
	found, err := skipTo(text, "mergeCells")
	for tag := (&scanner{r: text}); found && err == nil && !tag.ends("worksheet"); {
		if err = tag.next(); err != nil || !tag.opens("mergeCell") {
			continue
		}
		for _, value := range tag.eachAttribute {
			first, last, _ := bytes.Cut(value, []byte(":"))
			column, top := place(first)
			if _, bottom := place(last); 0 <= column && column < maxColumns && bottom > top {
				r.merges = append(r.merges, merge{column: column, top: top, bottom: bottom})
			}
		}
	}
	slices.SortFunc(r.merges, func(a, b merge) int { return a.top - b.top })
	_, damage := io.Copy(io.Discard, text) // A checksum is at the end.
	return cmp.Or(err, damage)
}

// skipTo passes over the text before a word, and reports whether there is one.
func skipTo(text *bufio.Reader, word string) (found bool, _ error) {
	for {
		block, err := text.Peek(text.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return false, err
		}
		if at := bytes.Index(block, []byte(word)); at >= 0 || err != nil {
			_, err = text.Discard(max(at, 0))
			return at >= 0, err
		}
		_, _ = text.Discard(len(block) - len(word)) // They are in the buffer.
	}
}

// fillMerged gives each row the value of a cell that is merged down over it.
func (r *sheetRows) fillMerged(cells []string) []string {
	for ; len(r.merges) > 0 && r.merges[0].top <= r.given; r.merges = r.merges[1:] {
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
		if m.bottom > r.given {
			going = append(going, m)
		}
	}
	r.merging = going
	return cells
}

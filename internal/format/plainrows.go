package format

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// plainRow is the fast path of delimited text: it adds the row at b[at:] and returns the place after it.
// It adds nothing and returns 0 for a row that is not one line with a cell for each column,
// or whose first cell is text that isOther picks out.
func plainRow(d *dialect.Dialect, b block, at, line int, rows *batch, isOther func(first string) bool) int {
	data, text := b.data[:len(b.data)+spelling.Overread], b.text()
	run := spelling.Run{Separator: d.Delimiter[0], Quoted: d.Quoting <= dialect.Backslashed}
	numbers, cells, rounded := len(rows.values), len(rows.cells.places), len(rows.rounded)
	rows.values = slices.Grow(rows.values, rows.numbers)
	values := rows.values[numbers : numbers+rows.numbers]
	empty, ok := 0, true
	// After each turn, at is the end of a cell.
	for j := 0; ok && j < len(rows.columns); {
		if j > 0 {
			if ok = data[at] == run.Separator; !ok {
				break
			}
			at++
		}
		c := &rows.columns[j]
		if run.Mark = c.notation.Mark(); c.run > 0 && run.Mark != run.Separator {
			if n, end, isRounded := run.Scan(values[c.at:][:c.run], data, at); n > 0 {
				if j, at = j+n, end; isRounded {
					rows.rounded = append(rows.rounded, j-1)
				}
				continue
			}
		}
		var cell string
		if cell, at, ok = plainCell(d, text, data, at); !ok || j == 0 && isOther(cell) {
			ok = false
			break
		}
		if cell == "" {
			empty++
		}
		switch c.kind {
		case table.Text:
			rows.cells.add(j, cell)
		case table.Number:
			value, isRounded, err := rows.number(j, cell)
			if values[c.at], ok = value, err == nil; isRounded {
				rows.rounded = append(rows.rounded, j)
			}
		}
		j++
	}
	for ok && data[at] == run.Separator {
		at++
	}
	if ok && data[at] == '\r' {
		at++
	}
	if !ok || data[at] != '\n' || empty == len(rows.columns) {
		rows.cells.places, rows.rounded = rows.cells.places[:cells], rows.rounded[:rounded]
		return 0
	}
	rows.values = rows.values[:numbers+len(values)]
	rows.lines = append(rows.lines, int32(line))
	return at + 1
}

// plainCell returns the trimmed cell at text[at:], and where it ends. Data is text with its overread.
func plainCell(d *dialect.Dialect, text string, data []byte, at int) (cell string, end int, ok bool) {
	for text[at] == ' ' {
		at++
	}
	if quote := text[at]; d.OpensQuote(quote) {
		end = at + 1 + strings.IndexByte(text[at+1:], quote)
		if end == at {
			return "", 0, false
		}
		cell = text[at+1 : end]
		ok = strings.IndexByte(cell, '\n') < 0 && (d.Quoting == dialect.Doubled || strings.IndexByte(cell, '\\') < 0)
		cell = spelling.Trim(cell)
		return cell, end + 1, ok && (cell != "" || d.Delimiter != dialect.Spaces)
	}
	end = cellEnd(data, at, d.Delimiter[0])
	if cell = spelling.Trim(text[at:end]); cell == "" {
		return "", end, d.Delimiter != dialect.Spaces
	}
	return cell, end, cell[0] != '\'' && cell[len(cell)-1] != ';'
}

// cellEnd returns the place of the first separator, line end, double quote or tab in data[at:].
// It takes 16 bytes at a time, so that the length of a short cell costs no branch.
func cellEnd(data []byte, at int, separator byte) int {
	for ; ; at += 16 {
		words := (*[16]byte)(data[at:])
		first := firstStop(binary.LittleEndian.Uint64(words[:]), separator)
		second := firstStop(binary.LittleEndian.Uint64(words[8:]), separator)
		if n := first + first>>3*second; n < 16 {
			return at + n
		}
	}
}

// firstStop returns the place of the first such byte in word, or 8.
func firstStop(word uint64, separator byte) int {
	const ones = 0x0101010101010101
	a, b, c := word^uint64(separator)*ones, word^'"'*ones, word^'\n'*ones
	d := word ^ '\t'*ones
	// The lowest top bit that is set marks the first byte that is now zero.
	return bits.TrailingZeros64(((a-ones)&^a|(b-ones)&^b|(c-ones)&^c|(d-ones)&^d)&(0x80*ones)) >> 3
}

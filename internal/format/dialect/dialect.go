// Package dialect cuts delimited text into rows of cells.
package dialect

import (
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Delimiter is what stands between the cells of a row.
type Delimiter string

// The delimiters that are no one character.
const (
	Spaces    Delimiter = " "  // any run of spaces and tabs
	OneColumn Delimiter = "\n" // nothing: a line is a cell
	Tuples    Delimiter = "()" // the punctuation of a row such as (0.5, 1.5) → 1
)

// MaxColumns is the most cells in a row.
const MaxColumns = 1 << 20

// The reasons why a row cannot be split.
var (
	ErrOpenQuote = message.New("table:open_quote")
	ErrBackslash = message.New("table:backslash")
	ErrTuples    = message.New("table:tuples")
	ErrTooWide   = message.New("table:too_many_columns", "most", MaxColumns)
)

// padding is what may stand between a delimiter and a quote.
func (d Delimiter) padding() string {
	if d == "\t" {
		return " "
	}
	return " \t"
}

// find returns where the first delimiter of line starts and ends, or twice its length.
func (d Delimiter) find(line string) (start, end int) {
	if d == Spaces {
		start = strings.IndexAny(line, " \t")
	} else {
		start = strings.Index(line, string(d))
	}
	if start < 0 {
		return len(line), len(line)
	}
	return start, start + len(d)
}

// A Quoting is how a file encloses the cells that hold a delimiter or a line end.
type Quoting uint8

// The quotings.
const (
	Doubled     Quoting = iota // "12"" pipe", as RFC 4180 has it
	Backslashed                // "12\" pipe", as Spark writes it
	Single                     // 'it\'s', within one line, as Weka writes it
	Unquoted
)

// Quotings are by their names in the options.
var Quotings = map[string]Quoting{"double": Doubled, "backslash": Backslashed, "single": Single, "none": Unquoted}

// A Dialect is how the rows of a text are cut into cells.
type Dialect struct {
	Delimiter
	Quoting
	// IsRow reports whether a line, without its end, is a whole row by itself. It may be nil.
	// Many files are written with no regard for quotes,
	// so a quote is only text if it would join one whole row to another.
	IsRow func(line string) bool
	// KeepsSingles is for a model whose own categories are in single quotes.
	KeepsSingles bool
}

// OpensQuote reports whether a cell that starts with c is quoted.
func (d Dialect) OpensQuote(c byte) bool {
	return c == '"' && d.Quoting <= Backslashed || c == '\'' && d.Quoting == Single
}

// closingQuote returns the place of the quote that closes the one at open, or -1.
func (d Dialect) closingQuote(text string, open int) int {
	stops := text[open : open+1]
	if d.Quoting != Doubled {
		stops += `\`
	}
	for at := open + 1; at < len(text); at += 2 {
		i := strings.IndexAny(text[at:], stops)
		if i < 0 {
			break
		}
		if at += i; text[at] != '\\' && !strings.HasPrefix(text[at+1:], stops[:1]) {
			return at
		}
	}
	return -1
}

var unescapers = [...]*strings.Replacer{
	Backslashed: strings.NewReplacer(`\"`, `"`, `\\`, `\`, `""`, `"`),
	Single:      strings.NewReplacer(`\'`, `'`, `\\`, `\`, `''`, `'`),
}

func (q Quoting) unescape(cell string) string {
	if q == Doubled {
		return strings.ReplaceAll(cell, `""`, `"`)
	}
	return unescapers[q].Replace(cell)
}

// IsRemark reports whether text starts with a comment's mark and a space.
func IsRemark(text string) bool {
	return strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "% ")
}

// isStray reports whether the quote at text[at], which is not closed on the first line of text, is only text.
func (d Dialect) isStray(text string, at int) bool {
	if inComment := IsRemark(text) && text[at-1] == ' '; inComment || d.Quoting == Single {
		return true
	}
	line, rest, _ := strings.Cut(text, "\n")
	next, _, _ := strings.Cut(rest, "\n")
	if bare := strings.TrimRight(next, "\t\r"); strings.HasSuffix(bare, `"`) { // It may close the cell, and end the row.
		next = bare
	}
	return d.IsRow != nil && d.IsRow(line) && (rest == "" || d.IsRow(next))
}

// Split appends the trimmed cells of the first row of text, which ends in a line end, and returns the text after that row.
func (d Dialect) Split(cells []string, text string) (_ []string, rest string, cause *message.Message) {
	end := strings.IndexByte(text, '\n')
	if d.Delimiter == Tuples {
		before, numbers, after, ok := spelling.CutTuple(text[:end])
		if !ok {
			return cells, "", ErrTuples
		}
		return slices.Concat(cells, before, numbers, after), text[end+1:], nil
	}
	for at, firstEnd := 0, end; ; {
		for text[at] == ' ' || text[at] == '\t' && d.Delimiter != "\t" {
			at++
		}
		if d.Delimiter == Spaces && endsRow(text[at:end], len(cells)) {
			return cells, text[end+1:], nil
		}
		if len(cells) > MaxColumns {
			return cells, "", ErrTooWide
		}
		quoted, from, broken := "", at, false
		spansLines := end > firstEnd // The row's writer then took care over quotes.
		if d.OpensQuote(text[at]) && (spansLines || d.closingQuote(text[:end], at) >= 0 || !d.isStray(text, at)) {
			closing := d.closingQuote(text, at)
			if closing < 0 {
				return cells, "", ErrOpenQuote
			}
			quoted, from = d.unescape(text[at+1:closing]), closing+1
			if broken = closing > end; broken {
				end = closing + strings.IndexByte(text[closing:], '\n')
				quoted = strings.ReplaceAll(quoted, "\r\n", "\n")
			}
		}
		start, next := d.find(text[from:end])
		switch bare := spelling.Trim(text[from : from+start]); {
		case bare == "":
			cells = append(cells, spelling.Trim(quoted))
		case from > at && d.Quoting == Doubled && d.Delimiter != "\t" && text[from-2] == '\\':
			return cells, "", ErrBackslash
		case broken: // The quote that closed it was another cell's.
			return cells, "", ErrOpenQuote
		case from > at: // "5" tall
			cells = append(cells, spelling.Trim(text[at:from+start]))
		case len(cells) > 0 && isMatrixEnd(bare) && spelling.Trim(text[from+next:end]) == "":
			cells = append(cells, spelling.Trim(bare[:len(bare)-1]))
		default:
			cells = append(cells, d.unwrap(bare))
		}
		if start == next {
			return cells, text[end+1:], nil
		}
		at = from + next
	}
}

// endsRow reports whether the rest of a line, after so many cells that spaces set apart, holds no more.
func endsRow(rest string, cells int) bool {
	rest = spelling.Trim(rest)
	return rest == "" || cells > 0 && rest == ";"
}

// isMatrixEnd reports whether cell is a number and the semicolon that ends a row of a MATLAB matrix.
func isMatrixEnd(cell string) bool {
	number, ok := strings.CutSuffix(cell, ";")
	return ok && spelling.IsPlain(spelling.Trim(number))
}

// InSingleQuotes reports whether cell starts and ends with one.
func InSingleQuotes(cell string) bool {
	return len(cell) > 1 && cell[0] == '\'' && cell[len(cell)-1] == '\''
}

// unwrap takes single quotes off a cell, and the ="007" by which Excel keeps zeros.
func (d Dialect) unwrap(cell string) string {
	switch {
	case len(cell) < 2 || d.Quoting == Unquoted:
	case InSingleQuotes(cell) && !d.KeepsSingles:
		return spelling.Trim(Single.unescape(cell[1 : len(cell)-1]))
	case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`):
		return spelling.Trim(cell[2 : len(cell)-1])
	}
	return cell
}

// WholeLines returns the length of text up to its last line end.
func WholeLines(text string) int { return strings.LastIndexByte(text, '\n') + 1 }

// WholeRows is [WholeLines] for rows whose quoted cells may hold line ends.
func (d Dialect) WholeRows(text string) int {
	text = text[:WholeLines(text)]
	if d.Quoting > Backslashed || strings.IndexByte(text, '"') < 0 {
		return len(text)
	}
	// The last line that has a quote most often ends its row, whether or not it starts within a quoted cell.
	const longest = 16 << 10
	last := text[WholeLines(text[:strings.LastIndexByte(text, '"')]):]
	if line := last[:strings.IndexByte(last, '\n')+1]; len(line) < longest && len(last) < len(text) &&
		d.followQuotes(line) == len(line) && d.followQuotes("\"\n"+line) == 2+len(line) {
		return len(text)
	}
	return d.followQuotes(text)
}

// followQuotes returns the length of the whole rows at the start of text, which ends in a line end.
func (d Dialect) followQuotes(text string) int {
	row, at := 0, 0 // at is outside quotes, in the row that starts at row
	for end := -1; ; at++ {
		i := strings.IndexByte(text[at:], '"')
		if i < 0 {
			return len(text)
		}
		if n := WholeLines(text[at : at+i]); n > 0 {
			row = at + n
		}
		if at += i; end < row { // The end of the row's first line.
			end = row + strings.IndexByte(text[row:], '\n')
		}
		before := strings.TrimRight(text[row:at], d.padding())
		opens := before == "" || strings.HasSuffix(before, string(d.Delimiter)) || d.Delimiter == Spaces && len(before) < at-row
		if !opens {
			continue
		}
		closing := d.closingQuote(text, at)
		leavesLine := at < end && (closing < 0 || closing > end)
		switch {
		case leavesLine && end+1 < len(text) && d.isStray(text[row:], at-row):
		case closing < 0:
			return row
		default:
			at = closing
		}
	}
}

// Records returns at most the first n rows of text that are not blank lines. The text starts on that line.
// It stops at a row that it cannot split, with an error that has no source yet.
func (d Dialect) Records(text string, line, n int) (records []profile.Record, _ *table.Error) {
	const mostExpected = 1 << 16
	records = slices.Grow(records, min(n, strings.Count(text, "\n"), mostExpected))
	for width, room := 0, 4*MaxColumns; text != "" && len(records) < n && room > 0; {
		cells, rest, cause := d.Split(make([]string, 0, width), text)
		if cause != nil {
			return records, &table.Error{Line: line, Cause: cause}
		}
		row := text[:len(text)-len(rest)]
		if spelling.Trim(row) != "" {
			records = append(records, profile.Record{Cells: cells, Line: line, Text: row})
			width, room = len(cells), room-len(cells)
		}
		text, line = rest, line+strings.Count(row, "\n")
	}
	return records, nil
}

package format

import (
	"errors"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
)

// A delimiter is what stands between the cells of a row.
type delimiter string

const (
	spaces    delimiter = " "  // any run of spaces and tabs
	oneColumn delimiter = "\n" // nothing: a line is a cell
	tuples    delimiter = "()" // the punctuation of a row such as (0.5, 1.5) → 1
)

var (
	errOpenQuote = message.New("table:open_quote")
	errBackslash = message.New("table:backslash")
	errTooWide   = errors.New("too many columns")
)

// padding is what may stand between a delimiter and a quote.
func (d delimiter) padding() string {
	if d == "\t" {
		return " "
	}
	return " \t"
}

// find returns where the first delimiter of line starts and ends, or twice its length.
func (d delimiter) find(line string) (start, end int) {
	if d == spaces {
		start = strings.IndexAny(line, " \t")
	} else {
		start = strings.Index(line, string(d))
	}
	if start < 0 {
		return len(line), len(line)
	}
	return start, start + len(d)
}

// A quoting is how a file encloses the cells that hold a delimiter or a line end.
type quoting uint8

const (
	doubled     quoting = iota // "12"" pipe", as RFC 4180 has it
	backslashed                // "12\" pipe", as Spark writes it
	single                     // 'it\'s', within one line, as Weka writes it
	unquoted
)

var quotings = map[string]quoting{"double": doubled, "backslash": backslashed, "single": single, "none": unquoted}

// A dialect is how the rows of a text are cut into cells.
type dialect struct {
	delimiter
	quoting
	// isRow may be nil. Many files are written with no regard for quotes,
	// so a quote is only text if it would join one whole row to another.
	isRow rowTest
	// keepsSingles is for a model whose own categories are in single quotes.
	keepsSingles bool
}

// opensQuote reports whether a cell that starts with c is quoted.
func (d dialect) opensQuote(c byte) bool {
	return c == '"' && d.quoting <= backslashed || c == '\'' && d.quoting == single
}

// closingQuote returns the place of the quote that closes the one at open, or -1.
func (d dialect) closingQuote(text string, open int) int {
	stops := text[open : open+1]
	if d.quoting != doubled {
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
	backslashed: strings.NewReplacer(`\"`, `"`, `\\`, `\`, `""`, `"`),
	single:      strings.NewReplacer(`\'`, `'`, `\\`, `\`, `''`, `'`),
}

func (q quoting) unescape(cell string) string {
	if q == doubled {
		return strings.ReplaceAll(cell, `""`, `"`)
	}
	return unescapers[q].Replace(cell)
}

// isStray reports whether the quote at text[at], which is not closed on the first line of text, is only text.
func (d dialect) isStray(text string, at int) bool {
	if inComment := layout.IsRemark(text) && text[at-1] == ' '; inComment || d.quoting == single {
		return true
	}
	line, rest, _ := strings.Cut(text, "\n")
	next, _, _ := strings.Cut(rest, "\n")
	if bare := strings.TrimRight(next, "\t\r"); strings.HasSuffix(bare, `"`) { // It may close the cell, and end the row.
		next = bare
	}
	return d.isRow != nil && d.isRow(line) && (rest == "" || d.isRow(next))
}

// split appends the trimmed cells of the first row of text, which ends in a line end, and returns the text after that row.
func (d dialect) split(cells []string, text string) (_ []string, rest string, err error) {
	end := strings.IndexByte(text, '\n')
	if d.delimiter == tuples {
		return append(cells, spelling.TupleCells(text[:end])...), text[end+1:], nil
	}
	for at, firstEnd := 0, end; ; {
		at = end - len(strings.TrimLeft(text[at:end], d.padding()))
		if d.delimiter == spaces && endsRow(text[at:end], len(cells)) {
			return cells, text[end+1:], nil
		}
		if len(cells) > MaxColumns {
			return cells, "", errTooWide
		}
		quoted, from, broken := "", at, false
		if d.opensQuote(text[at]) && (end > firstEnd || d.closingQuote(text[:end], at) >= 0 || !d.isStray(text, at)) {
			closing := d.closingQuote(text, at)
			if closing < 0 {
				return cells, "", errOpenQuote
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
		case from > at && d.quoting == doubled && d.delimiter != "\t" && text[from-2] == '\\':
			return cells, "", errBackslash
		case broken: // The quote that closed it was another cell's.
			return cells, "", errOpenQuote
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

func inSingleQuotes(cell string) bool {
	return len(cell) > 1 && cell[0] == '\'' && cell[len(cell)-1] == '\''
}

// unwrap takes single quotes off a cell, and the ="007" by which Excel keeps zeros.
func (d dialect) unwrap(cell string) string {
	switch {
	case len(cell) < 2 || d.quoting == unquoted:
	case inSingleQuotes(cell) && !d.keepsSingles:
		return spelling.Trim(single.unescape(cell[1 : len(cell)-1]))
	case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.HasSuffix(cell, `"`):
		return spelling.Trim(cell[2 : len(cell)-1])
	}
	return cell
}

// wholeRows is the cutter for rows whose quoted cells may hold line ends.
func (d dialect) wholeRows(text string) int {
	text = text[:wholeLines(text)]
	if d.quoting > backslashed || strings.IndexByte(text, '"') < 0 {
		return len(text)
	}
	// The last line that has a quote most often ends its row, whether or not it starts within a quoted cell.
	const longest = 16 << 10
	last := text[wholeLines(text[:strings.LastIndexByte(text, '"')]):]
	if line := last[:strings.IndexByte(last, '\n')+1]; len(line) < longest && len(last) < len(text) &&
		d.followQuotes(line) == len(line) && d.followQuotes("\"\n"+line) == 2+len(line) {
		return len(text)
	}
	return d.followQuotes(text)
}

// followQuotes returns the length of the whole rows at the start of text, which ends in a line end.
func (d dialect) followQuotes(text string) int {
	row, at := 0, 0 // at is outside quotes, in the row that starts at row
	for end := -1; ; at++ {
		i := strings.IndexByte(text[at:], '"')
		if i < 0 {
			return len(text)
		}
		if n := wholeLines(text[at : at+i]); n > 0 {
			row = at + n
		}
		if at += i; end < row { // The end of the row's first line.
			end = row + strings.IndexByte(text[row:], '\n')
		}
		before := strings.TrimRight(text[row:at], d.padding())
		opens := before == "" || strings.HasSuffix(before, string(d.delimiter)) || d.delimiter == spaces && len(before) < at-row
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

// records splits at most the first n rows of text that are not blank lines, and stops at one that it cannot split.
func (d dialect) records(text string, line, n int) (records []record, err error) {
	const mostCells = 4 * MaxColumns
	var cells []string
	for rest, total := text, 0; rest != "" && len(records) < n && total < mostCells; {
		start := len(text) - len(rest)
		if cells, rest, err = d.split(cells[:0], rest); err != nil {
			return records, err
		}
		row := text[start : len(text)-len(rest)]
		if spelling.Trim(row) != "" {
			records = append(records, record{Cells: append([]string(nil), cells...), Line: line, Start: start})
			total += len(cells)
		}
		line += strings.Count(row, "\n")
	}
	return records, nil
}

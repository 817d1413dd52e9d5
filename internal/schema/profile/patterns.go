package profile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/perceptron/perceptron/internal/spelling"
)

// Cells are some of a column, as written.
type Cells []string

// WithoutGaps takes the gaps out of cells.
func WithoutGaps(cells []string) Cells {
	return slices.DeleteFunc(cells, func(cell string) bool {
		return (cell == "" || !spelling.IsDigit(cell[len(cell)-1])) && spelling.IsGap(cell)
	})
}

// Most reports whether at least that share of the cells, and at least one, pass a test.
func (c Cells) Most(share float64, is func(string) bool) bool {
	spare := int((1 - share) * float64(len(c)))
	for _, cell := range c {
		if !is(cell) {
			if spare--; spare < 0 {
				return false
			}
		}
	}
	return len(c) > 0
}

// All reports whether there are cells, and all pass a test.
func (c Cells) All(is func(string) bool) bool { return c.Most(1, is) }

// Counts returns how often each cell comes.
func (c Cells) Counts() map[string]int {
	counts := map[string]int{}
	for _, cell := range c {
		counts[cell]++
	}
	return counts
}

// Distinct counts the different cells.
func (c Cells) Distinct() int { return len(c.Counts()) }

// SeldomRecur reports whether a cell comes less than twice, on average.
func (c Cells) SeldomRecur() bool { return 2*c.Distinct() > len(c) }

// whole returns the value of a cell such as 7, 7.0 or 7e0, which has no sign.
func whole(cell string) (int64, bool) {
	if isDigits(cell) {
		n, err := strconv.ParseInt(cell, 10, 64)
		return n, err == nil
	}
	value, ok := spelling.ParseNumber(spelling.Fold(cell))
	return int64(value), ok && 0 <= value && value < 1<<53 && value == math.Trunc(value)
}

// IsWhole reports whether a cell is a whole number with no sign.
func IsWhole(cell string) bool {
	_, ok := whole(cell)
	return ok
}

func isDigits(cell string) bool {
	_, rest := spelling.CutDigits(cell)
	return rest == ""
}

// CountRows reports whether the cells count rows: whole numbers that step by one or, among so many that a measurement
// would have come twice, skip no more than they take. They must rise or fall, unless they may have been shuffled.
func (c Cells) CountRows(mayBeShuffled bool) bool {
	const many = 50
	if len(c) < Dozen {
		return false
	}
	var numbers []int64
	for _, cell := range c {
		n, ok := whole(cell)
		if !ok || len(numbers) > 0 && n == numbers[len(numbers)-1] {
			return false
		}
		numbers = append(numbers, n)
	}
	if numbers[0] > numbers[1] {
		slices.Reverse(numbers)
	}
	if mayBeShuffled {
		slices.Sort(numbers)
	}
	if !slices.IsSorted(numbers) || len(slices.Compact(numbers)) < len(c) {
		return false
	}
	skipped := numbers[len(c)-1] - numbers[0] + 1 - int64(len(c))
	return skipped == 0 || len(c) >= many && skipped <= int64(len(c))
}

// AreSerials reports whether the cells are long runs of digits, all of one length, as on cards and telephones.
func (c Cells) AreSerials() bool {
	const long = 11
	serial := func(cell string) bool { // The last place may be a check letter.
		return len(cell) >= long && len(cell) == len(c[0]) && isDigits(cell[:len(cell)-1])
	}
	return c.All(serial) && len(c) > 2 && c.SeldomRecur()
}

// HavePadding reports whether the cells are digits, and some have a leading zero, as postcodes do.
func (c Cells) HavePadding() bool {
	padded := func(cell string) bool { return len(cell) > 1 && cell[0] == '0' && spelling.IsDigit(cell[1]) }
	return c.All(isDigits) && slices.ContainsFunc(c, padded)
}

// Unit returns the commonest unit of cells such as 71.9 kg, or "" if they are no quantities. Other units or a few
// other cells among them are for the reading to refuse, but a few values that recur, as 1st and 2nd do, are categories.
func (c Cells) Unit() string {
	const mostUnits = 3
	if len(c) == 0 || c[:min(len(c), Dozen)].All(spelling.IsNumeric) {
		return ""
	}
	counts, commonest, written := map[string]int{}, "", ""
	quantities := c.Most(0.9, func(cell string) bool {
		number, unit := spelling.CutUnit(cell)
		if key := spelling.UnitKey(unit); unit != "" {
			if counts[key]++; counts[key] > counts[commonest] {
				commonest, written = key, unit
			}
		}
		return spelling.IsNumeric(number) && !(Cells{number}).HavePadding()
	})
	if !quantities {
		return ""
	}
	few := c.Distinct() <= Dozen && (len(c) <= mostUnits || !c.SeldomRecur())
	areCategories := few && counts[commonest] < len(c)
	oneLeads := len(counts) <= mostUnits && mostUnits*counts[commonest] >= len(c)
	if oneLeads && !areCategories {
		return written
	}
	return ""
}

// Decimal returns the decimal mark that quantities show: a comma, if one of theirs cannot stand between thousands.
func (c Cells) Decimal() string {
	for _, cell := range c {
		number, _ := spelling.CutUnit(cell)
		if _, after, found := strings.Cut(number, ","); found && len(after) != 3 && isDigits(after) {
			return ","
		}
	}
	return ""
}

const month = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var date = spelling.Pattern(`^([A-Z][a-z]{2,8},? )?(` + strings.Join([]string{
	`\d{4}[-/.年]\d\d?([-/.月]\d\d?|月)`, `(19|20)\d\d[-/][01]\d$`, `\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?\b`, `\d\d?月\d\d?日`,
	`(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(T\d|$)`, `\d\d?(st|nd|rd|th)?[- /]?` + month + `[- /,]*\d\d`,
	month + ` \d\d?(st|nd|rd|th)?,? \d`, `\d\d?:\d\d(:\d\d\S*)?( ?[AaPp][Mm])?$`,
}, "|") + `)`)

// IsDate reports whether a cell starts as a date or a time of day does.
func IsDate(cell string) bool {
	const shortest, longest = len("1:30"), 40
	return shortest <= len(cell) && len(cell) <= longest && date().MatchString(cell)
}

// IsDayNumber reports whether a cell could be a spreadsheet's count of days, from 1954 to 2064.
func IsDayNumber(cell string) bool {
	n, _ := whole(cell)
	return 20_000 <= n && n <= 60_000
}

// DateLayouts returns the ways to read all the cells as dates, as package time writes them.
func (c Cells) DateLayouts() (fitting []string) {
	for _, day := range []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "2006-01", "2.1.2006", "2.1.06",
		"2/1/2006", "1/2/2006", "2/1/06", "1/2/06", "2-1-2006", "1-2-2006",
		"2-Jan-2006", "2-Jan-06", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "Jan 2, 2006", "January 2, 2006",
	} {
		if c.All(func(cell string) bool { _, ok := spelling.Days(day, cell); return ok }) {
			fitting = append(fitting, day)
		}
	}
	return fitting
}

// IsPhrase reports whether a cell is a phrase or more: three words, or as much in a script that has no spaces.
func IsPhrase(cell string) bool {
	const phrase, long = 5, 40
	return len(cell) > long || strings.Count(cell, " ") >= 2 || spelling.CountUnspaced(cell) >= phrase
}

// StartsWithLetter reports whether a cell starts with a letter of any script.
func StartsWithLetter(cell string) bool {
	r, _ := utf8.DecodeRuneInString(cell)
	return unicode.IsLetter(r)
}

// ArePhrases reports whether the cells are mostly free text. Two words will do, if no cell recurs.
func (c Cells) ArePhrases() bool {
	spaced := func(cell string) bool { return strings.Contains(cell, " ") }
	return !c.Most(0.9, IsDate) && (c.Most(0.5, IsPhrase) || len(c) > 2 && c.Most(0.5, spaced) && c.Distinct() == len(c))
}

// CouldBeTargets reports whether cells are a few whole numbers, or a few words, that recur.
func CouldBeTargets(cells []string) bool {
	const most = 10
	classes, words := map[string]bool{}, 0
	for _, cell := range cells {
		value, isNumber := spelling.ParseNumber(cell)
		switch {
		case isNumber && value == math.Trunc(value):
			cell = spelling.FormatNumber(value)
		case spelling.IsNumeric(cell) || spelling.IsGap(cell):
			return false
		default:
			words++
		}
		if classes[cell] = true; len(classes) > min(most, max(2, len(cells)/2)) {
			return false
		}
	}
	return len(classes) > 1 && (words == 0 || words == len(cells))
}

// AreSentences reports whether the cells are running text, and too varied to be categories.
func (c Cells) AreSentences() bool {
	const few, many, tested = 20, 100, 200
	if len(c) < 3 || !c[:min(len(c), tested)].Most(0.5, isSentence) {
		return false
	}
	n := c.Distinct()
	return (n == len(c) || n > few && 2*n > len(c) || n > many) && !c.Most(0.9, IsDate)
}

// isSentence tells running text from a name, an address or a code: it has three words, mostly
// without capitals, or six of any sort. Where there are no spaces, a word is a character.
func isSentence(cell string) bool {
	const short, long = 3, 6
	words, capitals, unspaced := 0, 0, 0
	for word := range strings.FieldsSeq(cell) {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLetter(first) && !strings.ContainsAny(word, "0123456789") {
			words++
			if unicode.IsUpper(first) {
				capitals++
			}
		}
		if unspaced += spelling.CountUnspaced(word); words >= long || unspaced >= long {
			return true
		}
	}
	return words >= short && 2*capitals < words
}

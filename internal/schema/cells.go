package schema

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// dozen is the number of rows from which a pattern is no accident, and the most values that count as few.
const dozen = 12

// cells are the first of a column, as written, without the gaps.
type cells []string

func sampleOf(info table.Info, j int) cells {
	if info.Sample == nil {
		return nil
	}
	return slices.DeleteFunc(info.Sample(j), func(cell string) bool {
		return (cell == "" || !spelling.IsDigit(cell[len(cell)-1])) && spelling.IsGap(cell)
	})
}

// most reports whether at least that share of the cells, and at least one, pass a test.
func (c cells) most(share float64, is func(string) bool) bool {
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

func (c cells) all(is func(string) bool) bool { return c.most(1, is) }

func (c cells) distinct() int {
	seen := map[string]bool{}
	for _, cell := range c {
		seen[cell] = true
	}
	return len(seen)
}

func (c cells) seldomRecur() bool { return 2*c.distinct() > len(c) }

// whole returns the value of a cell such as 7, 7.0 or 7e0, which has no sign.
func whole(cell string) (int64, bool) {
	if isDigits(cell) {
		n, err := strconv.ParseInt(cell, 10, 64)
		return n, err == nil
	}
	value, ok := spelling.ParseNumber(spelling.Fold(cell))
	return int64(value), ok && 0 <= value && value < 1<<53 && value == math.Trunc(value)
}

func isWhole(cell string) bool {
	_, ok := whole(cell)
	return ok
}

func isDigits(cell string) bool {
	_, rest := spelling.CutDigits(cell)
	return rest == ""
}

// count reports whether the cells count rows: whole numbers that step by one or, among so many that a measurement
// would have come twice, skip no more than they take. They must rise or fall, unless they may have been shuffled.
func (c cells) count(mayBeShuffled bool) bool {
	const many = 50
	if len(c) < dozen {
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

// areSerials reports whether the cells are long runs of digits, all of one length, as on cards and telephones.
func (c cells) areSerials() bool {
	const long = 11
	serial := func(cell string) bool { // The last place may be a check letter.
		return len(cell) >= long && len(cell) == len(c[0]) && isDigits(cell[:len(cell)-1])
	}
	return c.all(serial) && len(c) > 2 && c.seldomRecur()
}

// havePadding reports whether the cells are digits, and some have a leading zero, as postcodes do.
func (c cells) havePadding() bool {
	padded := func(cell string) bool { return len(cell) > 1 && cell[0] == '0' && spelling.IsDigit(cell[1]) }
	return slices.ContainsFunc(c, padded) && c.all(isDigits)
}

// unit returns the commonest unit of cells such as 71.9 kg, or "" if they are no quantities. Other units or a few
// other cells among them are for the reading to refuse, but a few values that recur, as 1st and 2nd do, are categories.
func (c cells) unit() string {
	const mostUnits = 3
	if len(c) == 0 || c[:min(len(c), dozen)].all(spelling.IsNumeric) {
		return ""
	}
	counts, commonest, written := map[string]int{}, "", ""
	quantities := c.most(0.9, func(cell string) bool {
		number, unit := spelling.CutUnit(cell)
		if key := spelling.UnitKey(unit); unit != "" {
			if counts[key]++; counts[key] > counts[commonest] {
				commonest, written = key, unit
			}
		}
		return spelling.IsNumeric(number) && !(cells{number}).havePadding()
	})
	few := c.distinct() <= dozen && (len(c) <= mostUnits || !c.seldomRecur())
	if !quantities || mostUnits*counts[commonest] < len(c) || len(counts) > mostUnits || counts[commonest] < len(c) && few {
		return ""
	}
	return written
}

// decimal returns the decimal mark that quantities show: a comma, if one of theirs cannot stand between thousands.
func (c cells) decimal() string {
	for _, cell := range c {
		number, _ := spelling.CutUnit(cell)
		if _, after, found := strings.Cut(number, ","); found && len(after) != 3 && isDigits(after) {
			return ","
		}
	}
	return ""
}

const month = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

var date = regexp.MustCompile(`^([A-Z][a-z]{2,8},? )?(` + strings.Join([]string{
	`\d{4}[-/.年]\d\d?([-/.月]\d\d?|月)`, `(19|20)\d\d[-/][01]\d$`, `\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?\b`, `\d\d?月\d\d?日`,
	`(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(T\d|$)`, `\d\d?(st|nd|rd|th)?[- /]?` + month + `[- /,]*\d\d`,
	month + ` \d\d?(st|nd|rd|th)?,? \d`, `\d\d?:\d\d(:\d\d\S*)?( ?[AaPp][Mm])?$`,
}, "|") + `)`)

func isDate(cell string) bool {
	const shortest, longest = len("1:30"), 40
	return shortest <= len(cell) && len(cell) <= longest && date.MatchString(cell)
}

// isDayNumber reports whether a cell could be a spreadsheet's count of days, from 1954 to 2064.
func isDayNumber(cell string) bool {
	n, _ := whole(cell)
	return 20_000 <= n && n <= 60_000
}

// dateLayouts returns the ways to read all the cells as dates, as package time writes them.
func (c cells) dateLayouts() (fitting []string) {
	for _, day := range []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日", "2006-01", "2.1.2006", "2.1.06",
		"2/1/2006", "1/2/2006", "2/1/06", "1/2/06", "2-1-2006", "1-2-2006",
		"2-Jan-2006", "2-Jan-06", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "Jan 2, 2006", "January 2, 2006",
	} {
		if c.all(func(cell string) bool { _, ok := spelling.Days(day, cell); return ok }) {
			fitting = append(fitting, day)
		}
	}
	return fitting
}

// isProse reports whether a cell is a phrase or more: three words, or as much in a script that has no spaces.
func isProse(cell string) bool {
	const phrase, long = 5, 40
	unspaced := 0
	for _, r := range cell {
		if r > unicode.MaxLatin1 && spelling.Unspaced(r) {
			unspaced++
		}
	}
	return strings.Count(cell, " ") >= 2 || unspaced >= phrase || len(cell) > long
}

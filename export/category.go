package export

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/perceptron/perceptron/internal/spelling"
)

// codeLimit is where whole numbers start to share a float64.
const codeLimit = 1 << 53

// A category says which cells a [spelling.Matcher] finds for it. A cell that reads as a
// number below codeLimit matches by value, and any other by its key.
type category struct {
	Name  string
	Key   string // the folded text with no closing stop; or the name, if Exact
	Exact bool   // another category has the same key, so only the name as written will do
	Code  bool   // the key is a number: Value
	Value float64

	Place  int        // among its column's
	others []category // spellings of it that fold to other keys
}

func newCategories(names []string) []category {
	categories, sharing := make([]category, len(names)), map[string]int{}
	for k, name := range names {
		c := category{Name: name, Key: key(name), Place: k}
		if value, ok := code(c.Key); ok && key(c.Key) == c.Key {
			c.Code, c.Value = true, value
		}
		categories[k] = c
		sharing[c.Key]++
	}
	for k, c := range categories {
		if sharing[c.Key] > 1 {
			categories[k] = category{Name: c.Name, Key: c.Name, Exact: true, Place: k}
		}
		categories[k].addOthers(sharing)
	}
	return categories
}

// addOthers adds the spellings whose keys are not taken: with its letters decomposed, as other programs
// write a date, and with a typeset minus, which is no part of a number to the code that is exported.
func (c *category) addOthers(taken map[string]int) {
	names := spelling.DateSpellings(c.Name)
	if spelling.Composed(c.Name) == c.Name {
		names = append(names, norm.NFD.String(c.Name))
	}
	for _, name := range names {
		other := category{Name: name, Key: name, Exact: c.Exact, Place: c.Place}
		if !c.Exact {
			other.Key = cutStop(spelling.Fold(name))
		}
		if other.Key != c.Key && taken[other.Key] == 0 && (!c.Code || c.Value < 0) {
			c.others = append(c.others, other)
			taken[other.Key] = 1
		}
	}
}

// Spellings returns each category, and after it its other spellings.
func (c textColumn) Spellings() (all []category) {
	for _, own := range c.Categories {
		all = append(append(all, own), own.others...)
	}
	return all
}

func code(text string) (float64, bool) {
	value, ok := spelling.ParseNumber(text)
	return value + 0, ok && math.Abs(value) < codeLimit
}

func key(name string) string {
	if value, ok := code(name); ok {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return cutStop(spelling.Fold(name))
}

// stops may close a text without changing its key.
var stops = [...]string{".", "。"}

// cutStop cuts a closing full stop, unless it stands alone or follows another.
func cutStop(folded string) string {
	for _, stop := range stops {
		if bare, ok := strings.CutSuffix(folded, stop); ok && bare != "" && !strings.HasSuffix(bare, stop) {
			return bare
		}
	}
	return folded
}

// lastCased ends the planes of Unicode that have letters with a case.
const lastCased = 0x1FFFF

// A fold is one character that [spelling.Fold] changes: to another, to a space or to nothing.
type fold struct{ From, To string }

// foldsFor returns the folds that can lead to a category. They spare an export the whole of Unicode's tables.
func foldsFor(columns []textColumn) (folds []fold) {
	wanted := map[string]bool{"": true, " ": true, stops[0]: true, stops[1]: true}
	for _, column := range columns {
		for _, c := range column.Spellings() {
			for _, r := range c.Key {
				wanted[string(r)] = true
			}
		}
	}
	for r := range rune(lastCased + 1) {
		from := string(r)
		to := strings.TrimSuffix(spelling.Fold("(" + from + ")")[1:], ")")
		if to != from && wanted[to] {
			folds = append(folds, fold{from, to})
		}
	}
	return folds
}

// KeySize is the length in bytes of the longest key.
func (p *plan) KeySize() (longest int) {
	for _, column := range p.Texts {
		for _, c := range column.Spellings() {
			longest = max(longest, len(c.Key))
		}
	}
	return longest
}

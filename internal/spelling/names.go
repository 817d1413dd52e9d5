package spelling

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/perceptron/perceptron/internal/text"
)

// NameKey is shared by the spellings of one name: they differ in padding, case, how their letters are composed
// or a closing full stop, or are equal as numbers or as dates.
func NameKey(name string) string {
	// Long codes would round to one float64.
	if value, ok := ParseNumber(strings.TrimSpace(name)); ok && math.Abs(value) < 1<<53 {
		return strconv.FormatFloat(value+0, 'g', -1, 64)
	}
	name = Unguarded(Fold(Composed(name)))
	if dates := DateSpellings(name); dates != nil {
		return dates[0]
	}
	for _, stop := range []string{".", "。"} {
		if bare, ok := strings.CutSuffix(name, stop); ok && bare != "" && !strings.HasSuffix(bare, stop) {
			return bare
		}
	}
	return name
}

// Composed writes accented letters and Korean syllables in one way, which every cell and name is read in.
func Composed(s string) string { return text.Compose(s) }

// A Matcher finds a name in a list: as written, or else in the one entry that is another spelling of it.
type Matcher struct {
	exact map[string]int
	loose func() map[string]int // is made when it is first needed
}

// NewMatcher returns a matcher for names, which must not change while it is in use.
func NewMatcher(names []string) Matcher {
	exact := make(map[string]int, len(names))
	for k, name := range slices.Backward(names) {
		exact[name] = k
	}
	return Matcher{exact, sync.OnceValue(func() map[string]int {
		loose := make(map[string]int, len(names))
		for place, name := range names {
			key := NameKey(name)
			if _, ambiguous := loose[key]; ambiguous {
				place = -1
			}
			loose[key] = place
		}
		return loose
	})}
}

// Find returns the place of name, or -1.
func (m Matcher) Find(name string) int {
	if k, ok := m.exact[name]; ok {
		return k
	}
	if k, ok := m.loose()[NameKey(name)]; ok {
		return k
	}
	return -1
}

// SortNames sorts names as numbers if all are numbers, else as text whatever their case.
func SortNames(names []string) {
	type key struct {
		number       float64
		folded, name string
	}
	keys, allNumbers := make([]key, len(names)), true
	for k, name := range names {
		keys[k] = key{folded: Fold(name), name: name}
		if allNumbers {
			keys[k].number, allNumbers = ParseNumber(name)
		}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if allNumbers && a.number != b.number {
			return cmp.Compare(a.number, b.number)
		}
		return cmp.Or(strings.Compare(a.folded, b.folded), strings.Compare(a.name, b.name))
	})
	for k := range keys {
		names[k] = keys[k].name
	}
}

// ItemNames names the columns of a list of n numbers.
func ItemNames(list string, n int) []string {
	names := make([]string, n)
	for k := range names {
		names[k] = list + "[" + strconv.Itoa(k) + "]"
	}
	return names
}

// ListName returns v for the column v[0] or v[lunch], and "" for a name of any other form.
func ListName(column string) string {
	if list, _, found := strings.Cut(column, "["); found && strings.HasSuffix(column, "]") {
		return list
	}
	return ""
}

package schema

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// SortGroups sorts the values of the column to split by, if there is one, and merges the spellings of each.
// A row's code is then the place of its group. Gaps are the first group.
func (p *Plan) SortGroups(t *table.Table) error {
	if p.Split < 0 {
		return nil
	}
	c := &t.Columns[p.Split]
	places, err := placesInOrder(c.Levels)
	if err != nil {
		return p.fault(p.Split, err)
	}
	sorted := make([]string, slices.Max(places)+1)
	for level, place := range places {
		sorted[place] = cmp.Or(sorted[place], c.Levels[level])
	}
	for i, level := range c.Codes {
		c.Codes[i] = places[level]
	}
	c.Levels = sorted
	return nil
}

// placesInOrder ranks values as dates, as numbers or else as texts.
func placesInOrder(values []string) ([]int32, *message.Message) {
	written := cells(slices.DeleteFunc(slices.Clone(values), spelling.IsGap))
	var byDate []int32
	for _, layout := range written.DateLayouts() {
		days, _ := numbersOf(values, &feature.Column{Date: layout})
		places := placesOf(days)
		if byDate != nil && !slices.Equal(places, byDate) {
			return nil, message.New("columns:day_or_month", "cell", written[0])
		}
		byDate = places
	}
	if byDate != nil {
		return byDate, nil
	}
	first := written[:min(len(written), 1000)]
	if numbers, ok := numbersOf(values, &feature.Column{Decimal: first.Decimal(), Unit: first.Unit()}); ok {
		return placesOf(numbers), nil
	}
	if first.Most(0.9, profile.IsDate) { // As texts, they would be out of order.
		return nil, message.New("columns:split_dates", "values", message.List(first[:min(len(first), 3)]))
	}
	keys := make([]string, len(values))
	for k, value := range values {
		if !spelling.IsGap(value) {
			keys[k] = digitRun().ReplaceAllStringFunc(spelling.Fold(value), padded)
		}
	}
	return placesOf(keys), nil
}

var digitRun = spelling.Pattern(`\d+`)

// padded makes "week 2" sort before "week 10".
func padded(digits string) string { return strings.Repeat("0", max(0, 20-len(digits))) + digits }

// numbersOf reads all the values as c would, with a gap below any number.
func numbersOf(values []string, c *feature.Column) (numbers []float64, ok bool) {
	for _, value := range values {
		number, err := c.Parse(value)
		if err != nil {
			return nil, false
		}
		if math.IsNaN(number) {
			number = math.Inf(-1)
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// placesOf returns the place of each key among the distinct ones, sorted.
func placesOf[K cmp.Ordered](keys []K) []int32 {
	distinct := slices.Compact(slices.Sorted(slices.Values(keys)))
	places := make([]int32, len(keys))
	for k, key := range keys {
		place, _ := slices.BinarySearch(distinct, key)
		places[k] = int32(place)
	}
	return places
}

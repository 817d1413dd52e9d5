package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
)

// Words are those that speak most for one class of a label, the strongest first.
type Words struct {
	Label  string   `json:"label"`
	Class  string   `json:"class"`
	Column string   `json:"column"`
	Words  []string `json:"words"` // and pairs of words
}

// Words returns up to n words for each class and each column of free text.
func (e *Explainer) Words(labels []feature.Label, n int) (all []Words) {
	for column, c := range e.Columns {
		if c.Kind != feature.Text {
			continue
		}
		for k, label := range labels {
			for class, lead := range e.leads(k, len(label.Classes), column) {
				all = append(all, Words{label.Name, label.Classes[class], c.Name, strongest(c.Vocabulary, lead, n)})
			}
		}
	}
	return all
}

// leads returns, for each class of a label, by how much its weights for a column exceed the mean of all classes'.
func (e *Explainer) leads(label, classes, column int) [][]float64 {
	first, end := e.span(column)
	width := end - first
	weights := [][]float64{memory.Floats(width), e.Weights[label][first:end]}
	if classes > 2 {
		weights = nil
		for _, w := range e.Weights {
			weights = append(weights, w[first:end])
		}
	}
	mean, all := memory.Floats(width), make([][]float64, len(weights))
	for _, w := range weights {
		for j := range mean {
			mean[j] += w[j] / float64(len(weights))
		}
	}
	for class, w := range weights {
		all[class] = memory.Floats(width)
		for j := range mean {
			all[class][j] = w[j] - mean[j]
		}
	}
	return all
}

func strongest(v *feature.Vocabulary, lead []float64, n int) []string {
	var inputs []int
	for j, w := range lead {
		if w > 0 {
			inputs = append(inputs, j)
		}
	}
	slices.SortFunc(inputs, func(a, b int) int { return cmp.Or(cmp.Compare(lead[b], lead[a]), a-b) })
	words := []string{}
	for k := 0; k < len(inputs) && len(words) < n; k++ {
		term, whole := v.Term(inputs[k])
		if whole && strings.ContainsFunc(term, func(r rune) bool { return !unicode.IsPunct(r) && r != ' ' }) {
			words = append(words, term)
		}
	}
	return words
}

// creditWords moves the effect of each gram to the first word of the row that has it, so that reasons are whole words.
// Only the grams of words that training never saw stay.
func (r *Row) creditWords() {
	terms := r.candidates[len(r.Columns):] // in the order of their inputs
	find := func(input int) (int, bool) {
		return slices.BinarySearchFunc(terms, input, func(c candidate, j int) int { return r.plain.Input(c.place) - j })
	}
	for column, c := range r.Columns {
		first, _ := r.span(column)
		from, _ := find(first)
		for k := from; c.Kind == feature.Text && k < len(terms); k++ {
			for _, gram := range c.Vocabulary.GramsOf(r.plain.Input(terms[k].place) - first) {
				if at, found := find(first + int(gram)); found {
					terms[k].effect, terms[at].effect = terms[k].effect+terms[at].effect, 0
				}
			}
		}
	}
}

package explain

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/layer"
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
		first, end := e.span(column)
		mean := memory.Floats(end - first) // What all the classes share speaks for none.
		for k := 0; layer.ManyClasses(labels) && k < len(e.Weights); k++ {
			for j, w := range e.Weights[k][first:end] {
				mean[j] += w / float64(len(e.Weights))
			}
		}
		for k, label := range labels {
			for class, name := range label.Classes {
				neuron, sign := k, float64(2*class-1)
				if layer.ManyClasses(labels) {
					neuron, sign = class, 1
				}
				weights := e.Weights[neuron][first:end]
				lead := func(j int) float64 { return sign * (weights[j] - mean[j]) }
				all = append(all, Words{label.Name, name, c.Name, strongest(c.Vocabulary, lead, n)})
			}
		}
	}
	return all
}

func strongest(v *feature.Vocabulary, lead func(input int) float64, n int) []string {
	var inputs []int
	for j := range v.Width() {
		if lead(j) > 0 {
			inputs = append(inputs, j)
		}
	}
	slices.SortFunc(inputs, func(a, b int) int { return cmp.Or(cmp.Compare(lead(b), lead(a)), a-b) })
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

package cli

import (
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/explain"
	"github.com/perceptron/perceptron/internal/message"
)

const wordsShown = 12

// wordTables lists each class's strongest words, in a table for each column of free text.
func wordTables(p message.Printer, m *perceptron.Model) (tables []string) {
	all, words := explain.New(m.Layer, m.Encoder, nil).Words(m.Labels, wordsShown), grid{left: 2}
	for k, w := range all {
		class := w.Class
		if len(m.Labels) > 1 {
			class = w.Label + "=" + class
		}
		words.add(class, strings.Join(w.Words, ", "))
		if k == len(all)-1 || all[k+1].Column != w.Column {
			tables = append(tables, p.Text("text:strongest", "name", w.Column)+"\n"+words.take())
		}
	}
	return tables
}

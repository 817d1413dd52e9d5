package schema

import (
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/text"
	"github.com/perceptron/perceptron/table"
)

// readAsText makes column j one of free text.
func (p *Plan) readAsText(j int) { p.Kinds[j], p.columns[j].text = table.Text, true }

func (c *Tally) addTexts(cells *table.Column, threads int) {
	if c.Terms == nil {
		c.Terms = new(text.Counter)
	}
	c.Terms.Add(cells.Levels, rowsByLevel(cells), threads)
}

// mostTerms returns how many a column of text may have.
func (p *Plan) mostTerms(labels []feature.Label) int {
	columns := 0
	for _, c := range p.columns {
		if c.text {
			columns++
		}
	}
	return text.MostTerms(len(labels[0].Classes), columns)
}

// inputsOf returns the inputs that each of some texts has.
func inputsOf(v *feature.Vocabulary, texts []string, threads int) [][]int32 {
	const textsAJob = 256
	inputs := make([][]int32, len(texts))
	_ = kernel.Parallel(threads, (len(texts)+textsAJob-1)/textsAJob, func(job int) error {
		from, to := job*textsAJob, min((job+1)*textsAJob, len(texts))
		var splitter text.Splitter
		all := make([]int32, 0, mostInputs(texts[from:to]))
		for k := from; k < to; k++ {
			start := len(all)
			all = v.AppendInputs(all, texts[k], &splitter)
			inputs[k] = all[start:]
		}
		return nil
	})
	return inputs
}

// mostInputs estimates, generously, how many inputs some texts have between them.
func mostInputs(texts []string) (n int) {
	for _, t := range texts {
		n += 2 + 3*len(t)/2
	}
	return n
}

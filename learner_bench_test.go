package perceptron

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/text"
)

// A service predicts and learns by turns, which should cost no more than the two calls do apart.
func BenchmarkPredictThenLearn(b *testing.B) {
	const inputs, classes = 300, 100
	d := randomData(rand.New(rand.NewPCG(1, 9)), 5000, inputs)
	for _, calls := range []string{"predict", "learn", "both"} {
		b.Run(calls, func(b *testing.B) {
			l := must(NewLearner(inputs, Options{Rule: Averaged}))
			for i := range d.X.Rows {
				row, _ := d.X.Row(i)
				must(0, l.Learn(row, strconv.Itoa(i%classes)))
			}
			for i := 0; b.Loop(); i++ {
				row, _ := d.X.Row(i % d.X.Rows)
				if calls != "learn" {
					must(l.Predict(row))
				}
				if calls != "predict" {
					must(0, l.Learn(row, strconv.Itoa(i/7%classes))) // Labels that keep changing keep it learning.
				}
			}
		})
	}
}

// Every row brings a new word. Its cost should not follow the size of the vocabulary.
func BenchmarkGrowingLearner(b *testing.B) {
	for _, words := range []int{1000, 100_000} {
		b.Run(strconv.Itoa(words), func(b *testing.B) {
			var texts text.Counter
			for k := range words {
				texts.Add([]string{"w" + strconv.Itoa(k)}, []int{1}, 1)
			}
			column := feature.Column{Name: "text", Kind: feature.Text, Position: 1, Vocabulary: texts.Vocabulary(1 << 20)}
			encoder := &feature.Encoder{FileColumns: 2, Columns: []feature.Column{column}}
			l := must(newLearner(encoder, feature.Label{Classes: []string{"0", "1"}}, Options{Rule: Averaged}))
			for i := 0; b.Loop(); i++ {
				must(0, l.LearnNamed(map[string]any{"text": "w1 w2 new" + strconv.Itoa(i)}, strconv.Itoa(i%2)))
			}
		})
	}
}

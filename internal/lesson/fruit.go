package lesson

import (
	"slices"
	"strings"

	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/table"
	"github.com/perceptron/perceptron/table/file"
)

func fruit(t *teller, setup Setup) error {
	runs, err := t.train(setup)
	if err != nil {
		return err
	}
	r := runs[0]
	pineapple, err := t.firstRow("fruit_unseen.csv")
	if err != nil {
		return err
	}
	fruits := map[string]string{
		"-1,-1": t.Text("lesson:orange"), "-1,1": t.Text("lesson:apple"),
		"1,-1": t.Text("lesson:banana"), "1,1": t.Text("lesson:grapefruit"),
	}
	stranger := t.Text("lesson:pineapple")
	inputs := t.headings("lesson:fruit_features")

	t.say("lesson:fruit_intro")
	known := [][]string{slices.Concat([]string{""}, inputs, []string{"(a1, a0)"})}
	for i := range r.Score.Rows {
		code := []string{r.Data.Labels[0].Classes[r.Data.Y[0][i]], r.Data.Labels[1].Classes[r.Data.Y[1][i]]}
		name := fruits[strings.Join(code, ",")]
		targets := "(" + strings.Join(code, ", ") + ")"
		known = append(known, slices.Concat([]string{name}, numbers(r.row(i)), []string{targets}))
	}
	t.table(known)

	t.say("lesson:fruit_learnt", "rate", number(setup.Options.Rate), "epochs", t.epochs(r),
		"right", r.Score.Right, "n", r.Score.Rows)
	neurons := [][]string{slices.Concat([]string{""}, inputs, []string{"b"})}
	for k, label := range r.Model.Labels {
		bias := number(r.Model.Bias[k])
		neurons = append(neurons, slices.Concat([]string{label.Name}, numbers(r.Model.Weights[k]), []string{bias}))
	}
	t.table(neurons)
	t.repeat(r)

	nets, code := answer(r.Model, pineapple)
	t.say("lesson:fruit_unseen", "inputs", tuple(pineapple), "nets", tuple(nets),
		"code", strings.Join(code, ", "), "fruit", fruits[strings.Join(code, ",")])

	t.figure("fruit.png", r, chart.Options{Title: t.Text("lesson:fruit_title"),
		InputNames: inputs, ClassNames: fruits, Unseen: []chart.Unseen{{Name: stranger, Inputs: pineapple}}})
	t.network("fruit_network.png", r, inputs...)
	return nil
}

// firstRow reads an example file that has only numbers, and no label.
func (t *teller) firstRow(name string) ([]float64, error) {
	r, err := file.Read(name, source(name).Reader, table.Options{})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	rows, err := r.Read(t.ctx, slices.Repeat([]table.Kind{table.Number}, len(r.Info().Names)), 0)
	if err != nil {
		return nil, err
	}
	t.reads(name)
	values, _ := rows.Numbers.Row(0)
	return values, nil
}

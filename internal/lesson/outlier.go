package lesson

import (
	"strconv"

	"github.com/perceptron/perceptron/chart"
)

func outlier(t *teller, plain Setup) error {
	normalized, far := plain, Setup{File: "far.csv", Options: plain.Options}
	farNormalized, farScaled := far, far
	normalized.Options.Normalize, farNormalized.Options.Normalize, farScaled.Options.Scale = true, true, new(true)
	runs, err := t.train(plain, normalized, far, farNormalized, farScaled)
	if err != nil {
		return err
	}
	t.say("lesson:outlier_intro")
	t.table(pointsTable(runs[0]))
	t.say("lesson:outlier_plain", "epochs", t.epochs(runs[0]))
	t.repeat(runs[0])
	t.say("lesson:outlier_normalised", "epochs", t.epochs(runs[1]))
	t.repeat(runs[1])

	shift := []float64{runs[2].row(0)[0] - runs[0].row(0)[0], runs[2].row(0)[1] - runs[0].row(0)[1]}
	t.say("lesson:outlier_far", "shift", tuple(shift))
	t.table([][]string{
		{"", t.Text("lesson:plain"), "--normalize", "--scale"},
		{t.Text("lesson:epochs_heading"), strconv.Itoa(runs[2].Epochs), strconv.Itoa(runs[3].Epochs), strconv.Itoa(runs[4].Epochs)},
	})
	for _, r := range runs[2:] {
		t.repeat(r)
	}

	t.withCloseUp("outlier.png", runs[0], t.Text("lesson:plain_title"))
	t.withCloseUp("outlier_normalized.png", runs[1], t.Text("lesson:normalised_title"))
	return nil
}

// withCloseUp adds the standard figure, and beside it the rows before the outlier, which it squeezes together.
func (t *teller) withCloseUp(file string, r run, title string) {
	t.Figures = append(t.Figures, Figure{file, func() (*chart.Figure, error) {
		whole, err := chart.Training(r.Result, r.Data.Dataset, chart.Options{Language: t.language, Title: title})
		if err != nil {
			return nil, err
		}
		near := *r.Data.Dataset
		near.X, near.Y = near.X.Range(0, 4), [][]int32{near.Y[0][:4]}
		title := t.Text("lesson:close_up_title")
		closeUp, err := chart.Boundary(r.Model, &near, chart.Options{Language: t.language, Title: title})
		if err != nil {
			return nil, err
		}
		return whole.Beside(closeUp), nil
	}})
}

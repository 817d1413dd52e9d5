package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/separate"
)

func points(t *teller, byHand Setup) error {
	runs, err := t.train(byHand, Setup{File: byHand.File, Options: perceptron.Options{Rule: perceptron.Online}})
	if err != nil {
		return err
	}
	hand, toolbox := runs[0], runs[1]
	t.say("lesson:points_intro")
	t.table(pointsTable(hand))

	t.say("lesson:by_hand", "rate", number(byHand.Options.Rate), "n", strconv.Itoa(byHand.Options.Epochs))
	passes := [][]string{t.headings("lesson:passes")}
	for steps := range slices.Chunk(hand.steps, hand.Score.Rows) {
		var errors []string
		for _, s := range steps {
			errors = append(errors, fmt.Sprintf("%2s", number(s.error)))
		}
		pass := steps[0].pass
		passes = append(passes, []string{strconv.Itoa(pass), strings.Join(errors, " "), biasFirst(hand.layers[pass-1])})
	}
	t.table(passes)
	t.say("lesson:last_pass", "n", len(hand.History), "epochs", t.epochs(hand))
	t.repeat(hand, "--trace")

	alike := 0
	for i := range hand.Score.Rows {
		_, first := answer(hand.Model, hand.row(i))
		if _, second := answer(toolbox.Model, hand.row(i)); first[0] == second[0] {
			alike++
		}
	}
	t.say("lesson:toolbox", "weights", biasFirst(toolbox.Model.Layer), "epochs", t.epochs(toolbox),
		"alike", alike, "n", hand.Score.Rows)
	t.repeat(toolbox, "--trace")
	t.say("lesson:second_point")

	t.figure("points.png", hand, chart.Options{Title: t.Text("lesson:by_hand_title")})
	t.figure("points_toolbox.png", toolbox, chart.Options{Title: t.Text("lesson:toolbox_title")})
	t.figure("points.gif", hand, chart.Options{})
	return nil
}

func inseparable(t *teller, plain Setup) error {
	byPocket := perceptron.Options{Rule: perceptron.Pocket, Epochs: plain.Options.Epochs}
	runs, err := t.train(plain, Setup{File: plain.File, Options: byPocket},
		Setup{File: plain.File, Options: perceptron.Options{Rule: perceptron.FewestErrors}})
	if err != nil {
		return err
	}
	stuck, pocket, best := runs[0], runs[1], runs[2]
	verdict, err := stuck.Data.Separate(t.ctx, 0, separate.Options{})
	if err != nil {
		return err
	}
	t.say("lesson:inseparable_intro")
	t.table(pointsTable(stuck))

	var errors []float64
	for _, pass := range stuck.History {
		errors = append(errors, float64(pass.Errors))
	}
	t.say("lesson:inseparable_stuck", "epochs", t.epochs(stuck), "right", stuck.Score.Right,
		"n", stuck.Score.Rows)
	t.table([][]string{numbers(errors)})
	t.repeat(stuck)
	if ties := stuck.Ties; ties != nil {
		t.say("lesson:inseparable_tie", "pass", ties[0].Pass, "row", ties[0].Row+1)
	}

	t.say("lesson:witness")
	t.table(witnessTable(stuck, verdict))
	t.say("lesson:witness_proves")
	t.repeatCheck(stuck, verdict)

	t.say("lesson:pocket", "weights", weights(pocket.Model.Layer), "right", pocket.Score.Right,
		"n", pocket.Score.Rows)
	t.repeat(pocket)

	fewest := best.Model.Training.Fewest[0]
	t.say("lesson:fewest", "n", fewest.AtLeast, "weights", weights(best.Model.Layer),
		"point", tuple(best.row(fewest.Wrong[0]-1)))
	t.repeat(best)

	t.figure("inseparable.png", stuck, chart.Options{Witness: verdict, Title: t.Text("lesson:hulls_title")})
	t.figure("inseparable_pocket.png", pocket, chart.Options{Title: t.Text("lesson:pocket_title")})
	t.figure("inseparable_fewest.png", best, chart.Options{Title: t.Text("lesson:fewest_title")})
	return nil
}

// pointsTable has a column for each row of the data.
func pointsTable(r run) [][]string {
	table := [][]string{{"p"}, {"t"}}
	for i, class := range r.Data.Y[0] {
		table[0], table[1] = append(table[0], tuple(r.row(i))), append(table[1], r.Data.Labels[0].Classes[class])
	}
	return table
}

// witnessTable writes out the weighted mean of each class.
func witnessTable(r run, verdict *separate.Result) [][]string {
	var terms [2][]string
	for _, share := range verdict.Witness {
		terms[share.Class] = append(terms[share.Class], share.Share.RatString()+"·"+tuple(r.row(share.Row)))
	}
	var table [][]string
	for class, name := range r.Data.Labels[0].Classes {
		table = append(table, []string{"t = " + name + ":", strings.Join(terms[class], " + "), "= " + tuple(verdict.Point)})
	}
	return table
}

func biasFirst(l perceptron.Layer) string {
	return "[" + strings.Join(numbers(slices.Concat(l.Bias, l.Weights[0])), ", ") + "]"
}

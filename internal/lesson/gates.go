package lesson

import (
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/separate"
)

func gates(t *teller, bipolar Setup) error {
	runs, err := t.train(bipolar,
		Setup{File: "and.csv", Options: perceptron.Options{Rule: perceptron.Online}},
		Setup{File: "and.csv", Options: perceptron.Options{Rule: perceptron.Online, Transfer: perceptron.Hardlims}})
	if err != nil {
		return err
	}
	or, and, doubled := runs[0], runs[1], runs[2]
	t.say("lesson:transfers")
	transfers := [][]string{{"", "n < 0", "n ≥ 0"}}
	for _, f := range []perceptron.Transfer{perceptron.Hardlim, perceptron.Hardlims} {
		transfers = append(transfers, []string{string(f), number(f.Output(false)), number(f.Output(true))})
	}
	t.table(transfers)

	t.say("lesson:or_gate")
	steps := [][]string{t.headings("lesson:steps")}
	for _, s := range or.steps {
		steps = append(steps, []string{strconv.Itoa(s.pass), tuple(or.row(s.row)),
			number(s.net), number(s.output), number(s.target), number(s.error),
			tuple(s.after.Weights[0]), number(s.after.Bias[0])})
	}
	t.table(steps)
	t.repeat(or, "--trace")

	t.say("lesson:and_gate", "epochs", t.epochs(and), "weights", weights(and.Model.Layer),
		"doubled", weights(doubled.Model.Layer))
	t.repeat(and)
	t.repeat(doubled)

	t.figure("gates_or.png", or, chart.Options{Title: t.Text("lesson:or_title")})
	t.figure("gates_or.gif", or, chart.Options{})
	t.figure("gates_and.png", and, chart.Options{Title: t.Text("lesson:and_title")})
	t.network("gates_network.png", or)
	return nil
}

func xor(t *teller, withLift Setup) error {
	plain := withLift
	plain.Lift, plain.Options.Epochs = nil, 20
	byMargin := Setup{File: withLift.File, Lift: withLift.Lift, Options: perceptron.Options{Rule: perceptron.MaxMargin}}
	runs, err := t.train(plain, withLift, byMargin)
	if err != nil {
		return err
	}
	stuck, lifted, widest := runs[0], runs[1], runs[2]
	verdict, err := stuck.Data.Separate(t.ctx, 0, separate.Options{})
	if err != nil {
		return err
	}
	t.say("lesson:xor_stuck", "epochs", t.epochs(stuck), "right", stuck.Score.Right, "n", stuck.Score.Rows)
	t.repeat(stuck)
	t.say("lesson:xor_midpoint")
	t.table(witnessTable(stuck, verdict))
	t.repeatCheck(stuck, verdict)

	names := lifted.Model.Encoder.Names()
	t.say("lesson:xor_lifted", "names", strings.Join(names[stuck.Data.X.Cols:], ", "), "epochs", t.epochs(lifted),
		"weights", weights(lifted.Model.Layer))
	table := [][]string{append(names, "n", "a", "t")}
	for i, class := range lifted.Data.Y[0] {
		nets, classes := answer(lifted.Model, lifted.row(i))
		table = append(table, append(numbers(lifted.row(i)), number(nets[0]), classes[0], lifted.Data.Labels[0].Classes[class]))
	}
	t.table(table)
	t.repeat(lifted)
	t.say("lesson:xor_widest", "weights", weights(widest.Model.Layer))
	t.repeat(widest)

	t.figure("xor.png", stuck, chart.Options{Witness: verdict, Title: t.Text("lesson:xor_title")})
	t.figure("xor_lifted.png", lifted, chart.Options{Title: t.Text("lesson:xor_lifted_title")})
	t.figure("xor_margin.png", widest, chart.Options{Title: t.Text("lesson:xor_widest_title")})
	return nil
}

package lesson

import (
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/pipeline"
)

const (
	unseenFaces  = "faces_unseen.csv"
	randomStarts = 100
)

func faces(t *teller, setup Setup) error {
	runs, err := t.train(setup, Setup{File: setup.File, Options: perceptron.Options{Rule: perceptron.MaxMargin}})
	if err != nil {
		return err
	}
	first, widest := runs[0], runs[1]
	unseen, err := pipeline.Load(t.ctx, source(unseenFaces), pipeline.Job{From: first.Model})
	if err != nil {
		return err
	}
	t.reads(unseenFaces)
	misled, err := t.misledStarts(first, unseen)
	if err != nil {
		return err
	}

	t.say("lesson:faces_intro")
	inputs := t.headings("lesson:face_features")
	table := [][]string{slices.Concat([]string{""}, inputs, t.headings("lesson:face_answers"))}
	var strangers []chart.Unseen
	for _, d := range []*pipeline.Data{first.Data, unseen} {
		for i, class := range d.Y[0] {
			row, _ := d.X.Row(i)
			name, target := t.Text("lesson:face", "n", i+1), d.Labels[0].Classes[class]
			if d == unseen {
				name = t.Text("lesson:new_face", "n", i+1)
				strangers = append(strangers, chart.Unseen{Name: name + " (t = " + target + ")", Inputs: row})
			}
			answers := []string{target, t.judged(first, row, target), t.judged(widest, row, target)}
			table = append(table, slices.Concat([]string{name}, numbers(row), answers))
		}
	}
	t.table(table)

	t.say("lesson:faces_first", "rate", number(setup.Options.Rate), "n", first.Score.Right,
		"epochs", t.epochs(first), "weights", weights(first.Model.Layer), "wrong", mistakes(first.Model, unseen))
	t.repeat(first).Test = unseenFaces
	t.say("lesson:faces_widest", "weights", weights(widest.Model.Layer), "wrong", mistakes(widest.Model, unseen))
	t.repeat(widest).Test = unseenFaces
	t.say("lesson:faces_starts", "n", randomStarts, "wrong", misled)

	classes := map[string]string{"0": t.Text("lesson:man"), "1": t.Text("lesson:woman")}
	titled := func(id string) chart.Options {
		return chart.Options{Title: t.Text(id), InputNames: inputs, ClassNames: classes, Unseen: strangers}
	}
	t.figure("faces.png", first, titled("lesson:first_line_title"))
	t.figure("faces_margin.png", widest, titled("lesson:widest_title"))
	return nil
}

// judged gives a run's answer, and points it out if it is wrong.
func (t *teller) judged(r run, row []float64, target string) string {
	_, classes := answer(r.Model, row)
	if classes[0] != target {
		return t.Text("lesson:wrong", "class", classes[0])
	}
	return classes[0]
}

func mistakes(m *perceptron.Model, d *pipeline.Data) (count int) {
	for i, class := range d.Y[0] {
		row, _ := d.X.Row(i)
		if _, classes := answer(m, row); classes[0] != d.Labels[0].Classes[class] {
			count++
		}
	}
	return count
}

// misledStarts repeats a run from seeded random starts, and counts those that get an unseen row wrong.
func (t *teller) misledStarts(r run, unseen *pipeline.Data) (count int, err error) {
	opt := r.setup.Options
	opt.Start, opt.RandomStart = nil, true
	for opt.Seed = 1; opt.Seed <= randomStarts; opt.Seed++ {
		res, err := perceptron.Train(t.ctx, r.Data.Dataset, opt)
		if err != nil {
			return 0, err
		}
		count += min(1, mistakes(res.Model, unseen))
	}
	return count, nil
}

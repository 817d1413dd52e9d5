package chart

import (
	"image/color"

	"github.com/perceptron/perceptron"
)

// errorPanel draws the mean absolute error of the first passes of a run, and that of the later ones faintly.
// A textbook rule that tests y·n also updates on some right rows, so there it counts the updates, as a trace does.
func errorPanel(res *perceptron.Result, passes int, l Language) panel {
	var curve []xy
	highest := 0.0
	title, measure := "chart:errors_title", "chart:mean_error"
	settings := res.Model.Training.Settings
	countsUpdates := settings.UsesMargin() && settings.Rule != perceptron.Averaged && !settings.KeepStart
	if countsUpdates {
		title, measure = "chart:updates_title", "chart:updates"
	}
	for _, pass := range res.History {
		height := pass.MAE
		if countsUpdates {
			height = float64(pass.Updates)
		}
		curve, highest = append(curve, xy{float64(pass.Number), height}), max(highest, height)
	}
	if highest == 0 {
		highest = 1
	}
	x := axis{l.text("chart:pass"), span{1, float64(len(curve))}, true}
	x.span = x.padded(0.05)
	y := axis{l.text(measure), span{-0.04 * highest, 1.08 * highest}, countsUpdates}
	whole, sofar := thinCurve(curve), thinCurve(curve[:passes])
	return panel{
		title: l.text(title, "n", count(res.Epochs)),
		notes: append([]string{ending(res, l)}, whoseErrors(res.Model, l)...),
		size:  standardSize,
		body: func(p *pen, area box) {
			f := p.newFrame(area, x, y)
			p.grid(f)
			p.axes(f, area)
			if passes < len(curve) {
				p.curve(f, whole, tint(rule, 0.5), len(curve) <= maxMarked)
			}
			p.curve(f, sofar, colourOf(0), len(curve) <= maxMarked)
		},
	}
}

// maxMarked is the most passes that get a marker each.
const maxMarked = 50

func (p *pen) curve(f frame, points []xy, colour color.NRGBA, marked bool) {
	line := moved([]polygon{points}, f.at)[0]
	if !marked {
		p.line(solid(colour, 0.9), line)
		return
	}
	p.line(solid(colour, 1.6), line)
	for _, at := range line {
		p.fill(colour, circle(at, 2.8))
	}
}

// whoseErrors warns that the model may do better than the curve.
func whoseErrors(m *perceptron.Model, l Language) []string {
	switch m.Training.Settings.Rule {
	case perceptron.Averaged:
		return []string{l.text("chart:errors_averaged")}
	case perceptron.Pocket:
		return []string{l.text("chart:errors_pocket")}
	}
	return nil
}

func ending(res *perceptron.Result, l Language) string {
	switch passes := len(res.History); {
	case res.Model.Training.Settings.KeepStart:
		return l.text("chart:start_kept")
	case res.Stop == perceptron.UpdateLimit:
		return l.text("chart:update_limit")
	case passes > res.Epochs:
		return l.text("chart:pass_not_counted", "n", count(passes))
	case res.Stop == perceptron.Converged || res.Stop == perceptron.Shifted:
		return l.text("chart:limit_all_right")
	case res.Stop == perceptron.EpochLimit:
		return l.text("chart:limit")
	}
	return l.text("chart:stopped_early")
}

package chart

import (
	"fmt"

	"github.com/perceptron/perceptron/internal/ranking"
)

// A Ranking is that of package pipeline: the ROC curve and the precision-recall curve of some rows, and their areas.
type Ranking = ranking.Result

// rankingPanels draws both curves of each ranking, beside what chance gives and where the model's threshold lies.
func rankingPanels(t Tally, l Language) []panel {
	var negatives, positives, called, auc, precision float64
	for class, counts := range t.Counts {
		for _, n := range counts {
			if class == 1 {
				positives += float64(n)
			} else {
				negatives += float64(n)
			}
		}
		called += float64(counts[1])
	}
	found, prevalence := float64(t.Counts[1][1]), positives/(positives+negatives)
	roc := curves{x: l.text("chart:false_positive_rate"), y: l.text("chart:recall"), chance: polygon{{0, 0}, {1, 1}},
		model: xy{(called - found) / negatives, found / positives}}
	pr := curves{x: l.text("chart:recall"), y: l.text("chart:precision"), chance: polygon{{0, prevalence}, {1, prevalence}},
		model: xy{found / positives, found / max(1, called)}}
	for _, r := range t.Rankings {
		auc, precision = auc+r.AUC/float64(len(t.Rankings)), precision+r.AveragePrecision/float64(len(t.Rankings))
		rising, steps, recall := polygon{{0, 0}}, polygon{}, 0.0
		for _, at := range r.Curve {
			rising = append(rising, xy{at.FalsePositiveRate, at.Recall})
			// Steps, whose area is the average precision.
			steps, recall = append(steps, xy{recall, at.Precision}, xy{at.Recall, at.Precision}), at.Recall
		}
		roc.lines, pr.lines = append(roc.lines, rising), append(pr.lines, steps)
	}
	note := func(id string, value float64) []string {
		notes := []string{l.text("common:at", "place", l.text(id), "cause", fmt.Sprintf("%.3f", value))}
		if len(t.Rankings) > 1 {
			notes[0] += l.text("chart:mean_of_folds", "n", len(t.Rankings))
		}
		return notes
	}
	return []panel{
		roc.panel(l.text("chart:roc_title", "class", t.Classes[1]), note("chart:auc", auc), l),
		pr.panel(l.text("chart:precision_title", "class", t.Classes[1]), note("chart:average_precision", precision), l),
	}
}

// curves are lines in the unit square.
type curves struct {
	x, y   string
	lines  []polygon
	chance polygon
	model  xy
}

func (c curves) panel(title string, notes []string, l Language) panel {
	unit, line, chance := span{-0.03, 1.03}, solid(colourOf(0), 1.6), dashed(grey, 1)
	if len(c.lines) > 1 {
		line = solid(colourOf(0), 0.8)
	}
	dot := func(p *pen, at xy) { p.fill(colourOf(1), circle(at, 4)) }
	return panel{
		title: title, notes: notes, size: xy{260, 240},
		legend: []key{{l.text("chart:this_threshold"), dot}, lineKey(l.text("chart:chance"), chance)},
		body: func(p *pen, area box) {
			f := p.newFrame(area, axis{name: c.x, span: unit}, axis{name: c.y, span: unit})
			p.grid(f)
			p.axes(f, area)
			p.line(chance, moved([]polygon{c.chance}, f.at)...)
			p.line(line, moved(c.lines, f.at)...)
			dot(p, f.at(c.model))
		},
	}
}

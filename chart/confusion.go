package chart

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
)

// maxConfusion is the most classes whose counts stay legible in one grid.
const maxConfusion = 60

// maxRanked is the most labels that get their curves too.
const maxRanked = 4

// A Tally counts the predictions for one label: Counts[i][j] rows of class i were given class j.
type Tally struct {
	Label   string
	Classes []string
	Counts  [][]int

	Rankings []*Ranking // of the second class: that of the same rows, or one for each of their folds
}

// Confusion draws a confusion matrix for each label. A cell's shade is its share of its row.
// Rankings add the ROC curve and the precision-recall curve.
func Confusion(tallies []Tally, l Language) (*Figure, error) {
	if len(tallies) == 0 || len(tallies) > maxConfusion {
		return nil, message.New("chart:many_labels", "most", maxConfusion, "n", len(tallies))
	}
	var panels []panel
	for _, t := range tallies {
		n := len(t.Classes)
		if n == 0 || len(t.Counts) != n || slices.ContainsFunc(t.Counts, func(row []int) bool { return len(row) != n }) {
			return nil, message.New("chart:not_square")
		}
		if n > maxConfusion {
			return nil, message.New("chart:many_confused", "n", n, "most", maxConfusion)
		}
		panels = append(panels, confusionPanel(t, l))
		if len(t.Rankings) > 0 && n >= 2 && len(tallies) <= maxRanked {
			panels = append(panels, rankingPanels(t, l)...)
		}
	}
	return newGrid(l, panels), nil
}

func confusionPanel(t Tally, l Language) panel {
	n, classes, counts := len(t.Classes), t.Classes, t.Counts
	totals, right, all := make([]int, n), 0, 0
	for i, row := range counts {
		for _, c := range row {
			totals[i] += c
		}
		right, all = right+row[i], all+totals[i]
	}
	side := max(24, min(80, 300/float64(n)))
	grid := side * float64(n)
	names := roomFor(classes, smallStyle)
	turned, below := names > side-4, 12.0
	if turned {
		below = names
	}
	left := names + 28

	return panel{
		title: l.text("chart:confusion_title", "name", t.Label),
		notes: []string{rightOf(l, right, all)},
		size:  xy{left + grid, grid + below + 28},
		body: func(p *pen, area box) {
			cells := area.inset(left, below+28, 0, 0)
			centre := func(i, j int) xy { return cells.at((float64(j)+0.5)/float64(n), 1-(float64(i)+0.5)/float64(n)) }
			for i, row := range counts {
				for j, c := range row {
					p.confusionCell(centre(i, j), side, c, totals[i], i == j)
				}
				p.textWithin(names, classes[i], xy{cells.x.low - 6, centre(i, 0).y}, smallStyle.right())
				if at := (xy{centre(0, i).x, cells.y.low - 6}); turned {
					p.textWithin(names, classes[i], at, smallStyle.right().turned())
				} else {
					p.text(classes[i], at.add(xy{0, -5}), smallStyle.centred())
				}
			}
			p.text(l.text("chart:true_class"), xy{area.x.low + 6, cells.y.at(0.5)}, labelStyle.centred().turned())
			p.text(l.text("chart:predicted_class"), xy{cells.x.at(0.5), area.y.low + 6}, labelStyle.centred())
		},
	}
}

func (p *pen) confusionCell(at xy, side float64, rows, total int, right bool) {
	colour, share := colourOf(1), float64(rows)/float64(max(1, total))
	if right {
		colour = colourOf(0)
	}
	fill, look := tint(colour, 0.12+0.88*share), style{size: min(14, side/2.4), colour: ink}
	switch {
	case rows == 0:
		fill, look.colour = tint(rule, 0.1), rule
	case share > 0.7:
		look.colour = white
	}
	p.fill(fill, boxAround(at, side-1.5, side-1.5).corners())
	look.size *= min(1, (side-4)/p.width(count(rows), look))
	p.text(count(rows), at, look.centred())
}

// rightOf says how many rows are classified rightly. It never rounds up to 100%.
func rightOf(l Language, right, all int) string {
	percent := math.Round(1000*float64(right)/float64(max(1, all))) / 10
	if right < all {
		percent = min(percent, 99.9)
	}
	return l.text("chart:rows_right", "right", count(right), "n", count(all), "percent", percent)
}

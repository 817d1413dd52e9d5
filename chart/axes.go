package chart

import (
	"math"
	"strconv"
)

// An axis is a named range of the data.
type axis struct {
	name string
	span
	whole bool // tick only whole numbers
}

// ticks returns round values within the axis, about most of them or fewer, and their labels.
func (a axis) ticks(most float64) (values []float64, labels []string) {
	rough := a.size() / most
	if a.whole {
		rough = max(rough, 1)
	}
	exponent := math.Floor(math.Log10(rough))
	step := math.Pow(10, exponent)
	switch times := rough / step; {
	case times > 5:
		step, exponent = 10*step, exponent+1
	case times > 2:
		step *= 5
	case times > 1:
		step *= 2
	}
	reach := math.Floor(math.Log10(max(math.Abs(a.low), math.Abs(a.high))))
	first := math.Ceil(a.low/step - 1e-9)
	for i := 0.0; i <= most+1 && (first+i)*step <= a.high+1e-9*step; i++ {
		v := (first + i) * step
		label := strconv.FormatFloat(v, 'f', max(0, int(-exponent)), 64)
		switch {
		case v == 0:
			label = "0"
		case exponent > 5 || reach < -4:
			label = strconv.FormatFloat(v, 'g', max(1, int(reach-exponent)+1), 64)
		}
		values, labels = append(values, v), append(labels, minus(label))
	}
	return values, labels
}

// A frame is a box on the page that shows two axes.
type frame struct {
	page box
	x, y axis
}

// tickRoom is the space that a tick's mark and the gap to its label take.
const tickRoom = 6

// newFrame leaves room in area for the ticks and names of the axes.
func (p *pen) newFrame(area box, x, y axis) frame {
	f := frame{area.inset(0, 32, 4, 0), x, y}
	_, labels := f.yTicks()
	f.page.x.low += 17 + max(14, p.widest(labels, noteStyle)) + tickRoom
	return f
}

func (f frame) place(x, y float64) xy { return f.page.at(f.x.share(x), f.y.share(y)) }

func (f frame) at(a xy) xy { return f.place(a.x, a.y) }

func (f frame) yTicks() ([]float64, []string) { return f.y.ticks(f.page.y.size() / 26) }

func (p *pen) grid(f frame) {
	values, _ := f.yTicks()
	for _, v := range values {
		p.line(solid(faint, 0.6), polygon{f.place(f.x.low, v), f.place(f.x.high, v)})
	}
}

func (p *pen) axes(f frame, area box) {
	p.outline(solid(rule, 0.7), f.page.corners())
	p.xAxis(f)
	values, labels := f.yTicks()
	for i, v := range values {
		at := f.place(f.x.low, v)
		p.line(solid(rule, 0.7), polygon{at, at.add(xy{-3, 0})})
		p.text(labels[i], at.add(xy{-tickRoom, 0}), noteStyle.right())
	}
	p.textWithin(f.page.y.size(), f.y.name, xy{area.x.low + 6, f.page.y.at(0.5)}, labelStyle.centred().turned())
}

func (p *pen) xAxis(f frame) {
	_, labels := f.x.ticks(8)
	values, labels := f.x.ticks(max(2, f.page.x.size()/max(30, p.widest(labels, noteStyle)+12)))
	for i, v := range values {
		at := xy{f.page.x.at(f.x.share(v)), f.page.y.low}
		p.line(solid(rule, 0.7), polygon{at, at.add(xy{0, -3})})
		if at.x+p.width(labels[i], noteStyle)/2 < f.page.x.high+margin {
			p.text(labels[i], at.add(xy{0, -11}), noteStyle.centred())
		}
	}
	p.textWithin(f.page.x.size(), f.x.name, f.page.at(0.5, 0).add(xy{0, -26}), labelStyle.centred())
}

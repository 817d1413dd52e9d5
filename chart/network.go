package chart

import (
	"cmp"
	"math"

	"github.com/perceptron/perceptron"
)

// A diagram shows at most so many inputs and neurons, and writes at most so many weights on its lines.
const (
	maxInputs  = 12
	maxNeurons = 10
	maxWritten = 26
	neuronGap  = 66
)

type diagram struct {
	*perceptron.Model
	language       Language
	inputs         []int
	names, outputs []string
	heaviest       float64
	inputGap       float64
	written        bool
	left, right    float64 // room for the names
}

// Network draws m as textbooks do: inputs, weights, sums, biases, transfer functions and outputs.
func Network(m *perceptron.Model, opt Options) (*Figure, error) {
	if m == nil {
		return nil, errNoModel
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	l, neurons, inputs, nameOf := opt.Language, min(len(m.Bias), maxNeurons), m.Encoder.Width(), opt.namer(m.Encoder)
	d := &diagram{Model: m, language: l, inputs: heaviest(m, maxInputs), inputGap: 30, outputs: neuronNames(m)[:neurons]}
	for _, j := range d.inputs {
		d.names = append(d.names, nameOf(j))
		for _, row := range m.Weights[:neurons] {
			d.heaviest = max(d.heaviest, math.Abs(row[j]))
		}
	}
	d.inputGap = max(d.inputGap, neuronGap*float64(neurons-1)/float64(len(d.inputs)))
	if d.written = len(d.inputs)*neurons <= maxWritten; d.written {
		d.inputGap = max(22*float64(neurons), min(56, 220/float64(len(d.inputs))), 26)
	}
	d.left, d.right = roomFor(d.names, labelStyle), roomFor(d.outputs, labelStyle)

	pan := panel{
		title: cmp.Or(opt.Title, l.text("chart:network_title")),
		notes: []string{d.formula()},
		size:  xy{d.left + 390 + d.right, max(d.inputGap*float64(len(d.inputs)-1)+24, neuronGap*float64(neurons)+30)},
		body:  d.draw,
	}
	if d.heaviest > 0 {
		pan.legend = []key{
			lineKey(l.text("chart:positive_weight"), d.wire(d.heaviest/2)),
			lineKey(l.text("chart:negative_weight"), d.wire(-d.heaviest/2)),
		}
	}
	if len(d.inputs) < inputs {
		pan.notes = append(pan.notes, heaviestNote(l, len(d.inputs), inputs))
	}
	if neurons < len(m.Bias) {
		pan.notes = append(pan.notes, firstNeuronsNote(l, neurons, len(m.Bias)))
	}
	return newFigure(l, pan), nil
}

func (d *diagram) transfer() perceptron.Transfer {
	return cmp.Or(d.Training.Settings.Transfer, perceptron.Hardlim)
}

func (d *diagram) formula() string {
	if hasRivals(d.Model) {
		return d.language.text("chart:argmax_formula")
	}
	formula := "a = " + string(d.transfer()) + "(W·p + b)"
	if label, class := d.Target(0); len(d.Bias) == 1 && class != "1" {
		formula += d.language.text("chart:one_means", "name", label.Name, "class", class)
	}
	return formula
}

// wire is the look of a weight: thicker the larger, and dashed if negative.
func (d *diagram) wire(w float64) stroke {
	switch width := 0.5 + 2*math.Abs(w)/d.heaviest; {
	case w > 0:
		return solid(colourOf(1), width)
	case w < 0:
		return dashed(colourOf(0), width)
	}
	return solid(rule, 0.5)
}

func (d *diagram) draw(p *pen, area box) {
	spread := func(i, n int, gap float64) float64 { return area.y.at(0.5) + gap*(float64(n-1)/2-float64(i)) }
	input := func(i int) xy { return xy{area.x.low + d.left + 14, spread(i, len(d.inputs), d.inputGap)} }
	sum := func(k int) xy { return xy{input(0).x + 240, spread(k, len(d.outputs), neuronGap)} }
	for i, j := range d.inputs {
		for k := range d.outputs {
			p.line(d.wire(d.Weights[k][j]), polygon{input(i), sum(k)})
		}
	}
	for i, j := range d.inputs {
		p.node(circle(input(i), 5))
		p.textWithin(d.left, d.names[i], input(i).add(xy{-12, 0}), labelStyle.right())
		for k := 0; d.written && k < len(d.outputs); k++ {
			at, weight := input(i).add(sum(k).sub(input(i)).times(0.2)), number(d.Weights[k][j])
			p.fill(white, boxAround(at, p.width(weight, smallStyle)+5, 11).corners())
			p.text(weight, at, smallStyle.centred())
		}
	}
	wire := solid(ink, 1)
	for k, name := range d.outputs {
		along := func(x, y float64) xy { return sum(k).add(xy{x, y}) }
		p.node(circle(sum(k), 14))
		p.text("Σ", sum(k), style{size: 15, colour: ink}.centred())
		p.arrow(wire, along(0, -32), along(0, -14))
		p.text("b = "+number(d.Bias[k]), along(5, -30), smallStyle)
		p.arrow(wire, along(14, 0), along(66, 0))
		p.text("n", along(38, 8), noteStyle.centred())
		p.arrow(wire, along(98, 0), along(128, 0))
		p.textWithin(d.right, name, along(133, 0), labelStyle)
		if !hasRivals(d.Model) {
			p.text("a", along(111, 8), noteStyle.centred())
			p.step(along(82, 0), d.transfer())
		}
	}
	if hasRivals(d.Model) {
		centre := xy{sum(0).x + 82, area.y.at(0.5)}
		p.node(boxAround(centre, 32, neuronGap*float64(len(d.outputs)-1)+32).corners())
		p.text("argmax", centre, labelStyle.centred().turned())
	}
}

func (p *pen) node(shape polygon) {
	p.fill(tint(rule, 0.1), shape)
	p.outline(solid(ink, 1), shape)
}

// step draws the graph of a transfer function in a box.
func (p *pen) step(at xy, f perceptron.Transfer) {
	p.node(boxAround(at, 32, 32).corners())
	graph := boxAround(at, 22, 16)
	zero := span{f.Output(false), 1}.share(0)
	p.line(solid(rule, 0.7), polygon{graph.at(-0.08, zero), graph.at(1.08, zero)})
	p.line(solid(ink, 1.5), polygon{graph.at(0, 0), graph.at(0.5, 0), graph.at(0.5, 1), graph.at(1, 1)})
}

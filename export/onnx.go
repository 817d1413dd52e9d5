package export

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
)

const (
	maxONNXNumbers    = 200_000_000 // A protocol buffer holds 2 GiB.
	maxONNXCategories = 30_000      // in a column: the time that a runtime takes to load them grows as their square
)

// writeONNX writes a graph that works on inputs × rows, so that a row of a tensor is one input.
func writeONNX(w io.Writer, p *plan) error {
	if err := checkONNX(p); err != nil {
		return err
	}
	g := &graph{names: &namer{taken: map[string]bool{}}}
	irVersion, opset := 8, 17
	var raw string
	if p.Texts == nil {
		raw = g.readMatrix(p)
	} else {
		irVersion, opset = 9, 20 // for RegexFullMatch
		raw = g.readColumns(p)
	}
	given := g.op("Equal", raw, raw) // NaN is the one value that differs from itself.
	x := g.op("Where", given, raw, g.fills(p))
	parts := []string{x}
	if len(p.Gaps) > 0 {
		parts = append(parts, g.cast(g.op("Not", g.op("Gather", given, g.ints(p.Gaps...))), typeDouble))
	}
	for _, r := range p.Ranks {
		parts = append(parts, g.rank(x, r))
	}
	if len(p.Products) > 0 {
		parts = append(parts, g.products(x, p))
	}
	if p.Fourier != nil {
		parts = append(parts, g.fourier(x, p.Fourier, p.SineSeries()))
	}
	all := g.stack(parts...)
	nets := g.weigh(p.Weights, all)
	if p.Ferns != nil {
		nets = g.addFerns(nets, all, x, p)
	}
	nets = g.op("Add", nets, g.column("bias", p.Bias))
	g.decide(g.round(nets, p.NetScale()), p)

	_, err := w.Write(modelProto(irVersion, opset, describeONNX(p), g.encode(p.Name)))
	return err
}

func describeONNX(p *plan) string {
	doc := "A perceptron. Give numbers in the data's own units, and NaN for a gap.\n"
	if p.Indexed != nil {
		doc += fmt.Sprintf("The first column is index %d of a LIBSVM file.\n", p.Indexed.First)
	} else if p.Texts == nil {
		var names []string
		for _, c := range p.Numbers {
			names = append(names, c.Name)
		}
		doc += fmt.Sprintf("Columns: %q\n", names)
	}
	for _, l := range p.Labels {
		doc += fmt.Sprintf("Classes of %q: %q\n", l.Name, l.Classes)
	}
	return doc
}

func checkONNX(p *plan) error {
	if p.size() > maxONNXNumbers {
		return message.New("export:onnx_size", "n", p.size(), "most", maxONNXNumbers)
	}
	patterns := newPatterns(p.Folds)
	for _, column := range p.Texts {
		next := message.New("export:ignore", "name", column.Name)
		if n := len(column.Categories); n > maxONNXCategories {
			return message.New("export:onnx_categories", "name", column.Name, "n", n, "most", maxONNXCategories, "hint", next)
		}
		for _, c := range column.Categories {
			if len(patterns.of(c)) > maxPattern {
				return message.New("export:onnx_pattern", "name", column.Name, "category", c.Name, "hint", next)
			}
		}
	}
	return nil
}

// readMatrix adds one input of rows × columns, and returns the plain inputs with their gaps.
func (g *graph) readMatrix(p *plan) string {
	name := g.names.claim("input")
	g.inputs = append(g.inputs, valueInfo(name, typeDouble, anyRows, p.Plain))
	return g.op("Transpose", name)
}

// readColumns adds an input of rows × 1 for each column, and returns the plain inputs with their gaps.
func (g *graph) readColumns(p *plan) string {
	// The columns claim their names before any other value can.
	inputs, names := make([]proto, p.Plain), make([]string, p.Plain)
	declare := func(input int, name string, dataType int) {
		names[input] = g.names.claim(name)
		inputs[input] = valueInfo(names[input], dataType, anyRows, 1)
	}
	for _, c := range p.Numbers {
		declare(c.Input, c.Name, typeDouble)
	}
	for _, c := range p.Texts {
		declare(c.Input, c.Name, typeString)
	}
	g.inputs = slices.DeleteFunc(inputs, func(m proto) bool { return m == nil })

	parts, row := make([]string, p.Plain), g.ints(1, -1)
	for _, c := range p.Numbers {
		parts[c.Input] = g.op("Reshape", names[c.Input], row)
	}
	for _, c := range p.Texts {
		parts[c.Input] = g.oneHot(g.op("Reshape", names[c.Input], row), c, newPatterns(p.Folds))
	}
	return g.stack(slices.DeleteFunc(parts, func(name string) bool { return name == "" })...)
}

// fills returns what stands in for a gap in each plain input.
func (g *graph) fills(p *plan) string {
	if p.Indexed != nil {
		return g.double(0)
	}
	fills := make([]float64, p.Plain)
	for _, c := range p.Numbers {
		fills[c.Input] = c.Fill
	}
	return g.column("fill", fills)
}

// oneHot returns an input for each category of a row of text.
func (g *graph) oneHot(text string, column textColumn, patterns patterns) string {
	match := func(patterns ...string) string {
		var matches []string
		for _, pattern := range patterns {
			matches = append(matches, g.opWith("RegexFullMatch", []string{text}, textAttribute("pattern", pattern)))
		}
		return g.stack(matches...)
	}
	var blocks []string
	for block := range slices.Chunk(column.Categories, gridSize) {
		across, down := patterns.grid(block)
		crossed := g.op("And", g.op("Unsqueeze", match(across...), g.ints(1)), match(down...))
		blocks = append(blocks, g.op("Reshape", crossed, g.ints(len(across)*len(down), -1)))
	}
	count := len(column.Categories)
	found := g.op("Slice", g.stack(blocks...), g.ints(0), g.ints(count))
	if !column.hasCodes() {
		return g.cast(found, typeDouble)
	}

	// A cell that is a code matches by its value alone, unless the category is exact.
	codes, from := make([]float64, count), make([]float64, count)
	for k, c := range column.Categories {
		if codes[k] = math.NaN(); c.Code {
			codes[k] = c.Value
		}
		if !c.Exact {
			from[k] = codeLimit
		}
	}
	noCode := g.texts("no_code", formatNumber(2*codeLimit))
	value := g.cast(g.op("Where", match(patterns.number()), text, noCode), typeDouble)
	byText := g.op("And", found, g.op("GreaterOrEqual", g.op("Abs", value), g.column("text_from", from)))
	return g.cast(g.op("Or", byText, g.op("Equal", value, g.column("codes", codes))), typeDouble)
}

func (g *graph) rank(x string, r feature.Rank) string {
	last := len(r.Values) - 1
	x = g.op("Min", g.op("Max", g.op("Gather", x, g.ints(r.Input)), g.double(r.Values[0])), g.double(r.Values[last]))
	passed := g.cast(g.op("LessOrEqual", g.column("values", r.Values[:last]), x), typeInt64)
	next := g.op("ReduceSum", passed, g.ints(0))
	k := g.op("Sub", next, g.ints(1))
	span := func(points []float64) (from, length string) {
		table := g.doubles("points", points, len(points))
		from = g.op("Gather", table, k)
		return from, g.op("Sub", g.op("Gather", table, next), from)
	}
	value, run := span(r.Values)
	share, rise := span(r.Shares)
	return g.op("Add", share, g.op("Mul", g.op("Div", g.op("Sub", x, value), run), rise))
}

func (g *graph) products(x string, p *plan) string {
	// The index -1, which makes up a short product, gathers a row of ones.
	x = g.op("Pad", x, g.ints(0, 0, 1, 0), g.double(1))
	var product string
	rows, factors := p.Factors(), make([]int, len(p.Products))
	for j := range p.Degree() {
		for k, row := range rows {
			factors[k] = row[j]
		}
		if factor := g.op("Gather", x, g.ints(factors...)); j == 0 {
			product = factor
		} else {
			product = g.op("Mul", product, factor)
		}
	}
	return product
}

// fourier spells out the model's own cosine, whose bits Cos would not have.
func (g *graph) fourier(x string, f *feature.Fourier, series []float64) string {
	turns := g.op("Mul", g.op("Add", g.weigh(f.Frequencies, x), g.column("phases", f.Phases)), g.double(0.5/math.Pi))
	part := g.op("Abs", g.op("Sub", turns, g.op("Round", turns)))
	t := g.op("Mul", g.op("Sub", g.double(0.25), part), g.double(2*math.Pi))
	square, sum := g.op("Mul", t, t), g.double(series[0])
	for _, term := range series[1:] {
		sum = g.op("Add", g.op("Mul", sum, square), g.double(term))
	}
	return g.op("Mul", g.op("Mul", sum, t), g.double(f.Amplitude))
}

// weigh returns weights·x. MatMul may sum in any order, so a Scan adds the inputs to their lanes step by step.
func (g *graph) weigh(weights [][]float64, x string) string {
	neurons, inputs, width := len(weights), len(weights[0]), 1
	if inputs > lanes {
		width = lanes
	}
	steps := (inputs + width - 1) / width
	transposed := make([]float64, steps*width*neurons)
	for k, row := range weights {
		for j, w := range row {
			transposed[j*neurons+k] = w
		}
	}
	rows := g.op("Gather", g.op("Shape", x), g.ints(1))
	zeros := g.op("Expand", g.double(0), g.stack(g.ints(width, neurons), rows))
	if steps*width > inputs {
		x = g.op("Pad", x, g.ints(0, 0, steps*width-inputs, 0))
	}
	x = g.op("Reshape", x, g.ints(steps, width, 1, -1))

	step := &graph{names: g.names}
	lane, w, p := g.names.next("lanes"), g.names.next("w"), g.names.next("p")
	step.inputs = []proto{valueInfo(lane, typeDouble), valueInfo(w, typeDouble), valueInfo(p, typeDouble)}
	step.outputs = []proto{valueInfo(step.op("Add", lane, step.op("Mul", w, p)), typeDouble)}
	sum := g.opWith("Scan", []string{zeros, g.doubles("weights", transposed, steps, width, neurons, 1), x},
		graphAttribute("body", step), intAttribute("num_scan_inputs", 2))
	if width == lanes {
		slice := func(from, to int) string { return g.op("Slice", sum, g.ints(from), g.ints(to)) }
		sum = g.op("Add", g.op("Add", slice(0, 4), slice(4, 8)), g.op("Add", slice(8, 12), slice(12, 16)))
		sum = g.op("Add", slice(0, 2), slice(2, 4))
		sum = g.op("Add", slice(0, 1), slice(1, 2))
	}
	return g.op("Squeeze", sum, g.ints(0))
}

// round takes net inputs to the nearest multiple of 1/scale, as the model does, unless the scale is 0.
func (g *graph) round(nets string, scale float64) string {
	if scale == 0 {
		return nets
	}
	scaled := g.op("Mul", nets, g.double(scale))
	rounded := g.op("Div", g.op("Floor", g.op("Add", scaled, g.double(0.5))), g.double(scale))
	return g.op("Where", g.op("Less", g.op("Abs", scaled), g.double(1<<52)), rounded, nets)
}

// decide adds the outputs. A row whose net input overflows gets an empty label, since a graph cannot fail.
func (g *graph) decide(nets string, p *plan) {
	var class string
	if p.Argmax() {
		class = g.op("ArgMax", nets)
	} else {
		firsts := make([]int, len(p.Labels))
		for k := range firsts {
			firsts[k] = 2 * k
		}
		comparison := "GreaterOrEqual"
		if p.model.Strict {
			comparison = "Greater"
		}
		fires := g.op(comparison, nets, g.double(0))
		class = g.op("Add", g.cast(fires, typeInt64), g.op("Unsqueeze", g.ints(firsts...), g.ints(1)))
	}
	// n - n is 0 only for a finite n.
	finite := g.op("Equal", g.op("ReduceSum", g.op("Sub", nets, nets), g.ints(0)), g.double(0))
	classes := append(p.classes(), "")
	chosen := g.op("Gather", g.texts("classes", classes...), g.op("Where", finite, class, g.ints(len(classes)-1)))

	label, scores := g.names.claim("label"), g.names.claim("scores")
	if p.Several() {
		g.node("Transpose", []string{chosen}, []string{label})
		g.outputs = append(g.outputs, valueInfo(label, typeString, anyRows, len(p.Labels)))
	} else {
		g.node("Squeeze", []string{chosen, g.ints(0)}, []string{label})
		g.outputs = append(g.outputs, valueInfo(label, typeString, anyRows))
	}
	g.node("Transpose", []string{nets}, []string{scores})
	g.outputs = append(g.outputs, valueInfo(scores, typeDouble, anyRows, len(p.Bias)))
	g.probabilities(nets, p)
}

func (g *graph) column(stem string, values []float64) string {
	return g.doubles(stem, values, len(values), 1)
}

func (g *graph) cast(x string, dataType int) string {
	return g.opWith("Cast", []string{x}, intAttribute("to", dataType))
}

// stack joins tensors along their first dimension.
func (g *graph) stack(parts ...string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	return g.opWith("Concat", parts, intAttribute("axis", 0))
}

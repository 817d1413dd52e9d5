package train

// The ways through many rows. Each gives the bits of calling Step on one row after another.

import (
	"context"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/matrix"
)

// run shows the rows of b in the given order.
func (g *Group) run(ctx context.Context, b *Block, order []int32) error {
	// A stretch is a few milliseconds of work, between looks at the context.
	stretch := max(64, (1<<20)/(1+len(b.X.Values)/b.X.Rows*len(g.neurons)))
	if g.scanners > 1 {
		stretch *= 8 // Threads take a while to start.
	}
	for rows := range slices.Chunk(order, stretch) {
		err := ctx.Err()
		switch {
		case err != nil:
		case len(g.neurons) > 1 || g.penalty != nil:
			err = g.stepAll(b, rows)
		case g.scanners > 1:
			err = g.stepAll(b, g.violatingRows(b, rows))
		default:
			err = g.skipCorrect(b, rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Group) stepAll(b *Block, rows []int32) error {
	// A row is fetched while an earlier one is scored: the next if rows are long, else a later one.
	ahead := 1 + 256/(b.X.Cols+16)
	if b.X.Sparse() {
		ahead = 2
	}
	for at, i := range rows {
		if b.X.Sparse() { // To fetch a sparse row, one must know where it starts.
			far := rows[min(at+8, len(rows)-1)]
			kernel.Prefetch(b.X.Start[far:][:2])
			kernel.Prefetch(b.Y[0][far:][:1])
		}
		if err := g.Step(b, int(i), int(rows[min(at+ahead, len(rows)-1)])); err != nil {
			return err
		}
	}
	return nil
}

// skipCorrect is stepAll for one neuron, letting the kernel pass over the rows that change nothing.
func (g *Group) skipCorrect(b *Block, rows []int32) error {
	scan := g.scan(b, rows)
	for at := 0; ; at++ {
		scan.Bias = g.neurons[0].bias
		next := scan.Next(at)
		g.Shown += next - at
		at = next
		if at == len(rows) {
			return nil
		}
		if err := g.Step(b, int(rows[at]), int(rows[at])); err != nil {
			return err
		}
	}
}

// violatingRows returns, in order, the rows on which one neuron has y·n ≤ margin.
func (g *Group) violatingRows(b *Block, rows []int32) []int32 {
	found := make([][]int32, g.scanners)
	_ = kernel.Parallel(g.scanners, g.scanners, func(k int) error {
		scan := g.scan(b, rows[k*len(rows)/g.scanners:(k+1)*len(rows)/g.scanners])
		var own []int32
		for at := scan.Next(0); at < len(scan.Order); at = scan.Next(at + 1) {
			own = append(own, scan.Order[at])
		}
		found[k] = own
		return nil
	})
	return slices.Concat(found...)
}

func (g *Group) scan(b *Block, rows []int32) kernel.Scan {
	n, target := &g.neurons[0], g.targets[0]
	return kernel.Scan{
		W: n.w, Bias: n.bias, Margin: g.Margin,
		X: b.X.Values, Index: b.X.Index, Start: b.X.Start,
		Y: b.Y[target.Label], Positive: target.Class, Order: rows,
	}
}

// score sets g.nets to W·p + b for row i, and reports whether all are finite.
func (g *Group) score(x *matrix.Matrix, i, later int) bool {
	p, index := x.Row(i)
	if x.Sparse() {
		if later != i {
			values, columns := x.Row(later)
			kernel.Prefetch(values)
			kernel.Prefetch(columns)
		}
		switch {
		case g.columns != nil:
			g.columns.Dots(g.nets, p, index)
		case g.penalty != nil && g.penalty.lazy != nil:
			g.penalty.lazy.dots(g.nets, p, index)
		default:
			for k := range g.neurons {
				g.nets[k] = layer.Dot(g.neurons[k].w, p, index)
			}
		}
	} else {
		kernel.Dots(g.nets, g.weights, p, &x.Values[later*x.Cols])
	}
	for k := range g.neurons {
		g.nets[k] += g.neurons[k].bias
		if !kernel.Finite(g.nets[k]) {
			return false
		}
	}
	return true
}

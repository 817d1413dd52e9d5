package train

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/perceptron/perceptron/internal/text"
)

// Under one fixed margin, a class that is nowhere the majority is best served by weights of about 0 and a negative
// bias, so no row ranks above another. If the margin is now and then large, rows of the common class are pushed back
// by how safe they are. The boundary stays where accuracy wants it, and the steps are the perceptron's own.

// marginLasts is the number of rows that share a margin, so that a kernel can still skip some at once.
const marginLasts = 16

// exponential holds 256 quantiles of the exponential distribution, in an order that mixes small and large.
var exponential = func() (quantiles [256]float64) {
	for k := range quantiles {
		quantiles[k] = -text.Log((float64(bits.Reverse8(uint8(255-k))) + 0.5) / 256)
	}
	return quantiles
}()

// margin returns that of the next row.
func (g *Group) margin() float64 {
	turn := uint(g.Earlier+g.Shown) / marginLasts
	return g.Margin * (1 + float64(g.MarginSpread*exponential[turn%256]))
}

// sameMargin returns how many of the next rows, up to the given number, have the same margin.
func (g *Group) sameMargin(rows int) int {
	if g.MarginSpread == 0 {
		return rows
	}
	return min(rows, marginLasts-(g.Earlier+g.Shown)%marginLasts)
}

// StepSize returns how far a step on a row of that squared length moves the row's own net input.
// No row counts as shorter than the input of the bias.
func (c *Config) StepSize(squaredLength float64) float64 {
	size := max(squaredLength, 1)
	if c.Normalize {
		size /= math.Sqrt(1 + size)
	}
	return size * c.Rate
}

// TypicalStep returns the [Config.StepSize] of the median row, times the mean weight of the rows and their classes.
func (j *Job) TypicalStep(ctx context.Context, classWeights []float64) (float64, error) {
	const sampled = 256 // rows, at least
	var lengths []float64
	stride, rows, total := max(1, j.Rows/sampled), 0, 0.0
	err := j.Each(0, func(b *Block) error {
		for i, class := range b.Y[0] {
			if weightOf(b, i) == 0 {
				continue
			}
			if rows%stride == 0 {
				lengths = append(lengths, j.squaredLength(b, i))
			}
			rows++
			total += float64(weightOf(b, i) * classWeights[class])
		}
		return ctx.Err()
	})
	if err != nil {
		return 0, err
	}
	slices.Sort(lengths)
	return j.StepSize(lengths[len(lengths)/2]) * (total / float64(rows)), nil
}

func (j *Job) squaredLength(b *Block, i int) float64 {
	if ferns := j.Encoder.Ferns; ferns.Width() > 0 {
		return float64(len(ferns.Tests)) // Each has one input that is 1, and no others count.
	}
	return j.Scaling.SquaredLength(b.X.Row(i))
}

// MostFinished is the most rows of a run that is finished without its margin.
const MostFinished = 1000

// finish gets the last rows of a small separable set right, which a margin gives up for a wider gap. It goes on
// from the mean with no margin, and keeps the result only if every row is then right.
func (j Job) finish(ctx context.Context, out *Outcome) error {
	wholeRun := j.Epochs > 1 && j.MaxUpdates == 0 && !j.PlainMean
	if out.AllRight || j.MarginSpread == 0 || j.Rows > MostFinished || j.Encoder.Ferns.Width() > 0 || !wholeRun {
		return nil
	}
	j.Margin, j.MarginSpread, j.Earlier, j.OnStep, j.OnPass = 0, 0, 0, nil, nil
	finished, err := j.learn(ctx, out.Kept)
	if err == nil && finished.AllRight {
		out.Kept, out.AllRight = finished.Kept, true
	}
	return err
}

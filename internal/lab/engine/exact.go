package engine

import (
	"strconv"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/layer"
)

// adopt takes the arithmetic of a run for the numbers that the lab works out itself.
func (b *bench) adopt(res *perceptron.Result) {
	if res.Arithmetic != perceptron.Exact {
		return
	}
	b.netDecimals = res.Model.NetDecimals
	for _, v := range b.X.Values {
		// A product that a lift adds may be off in its last bits.
		short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
		_, fraction, _ := strings.Cut(strconv.FormatFloat(short, 'f', -1, 64), ".")
		b.inputDecimals = max(b.inputDecimals, len(fraction))
	}
}

// tidy rounds inputs, or sums of them, to their true values in an exact run.
func (b *bench) tidy(values []float64) []float64 {
	layer.Round(values, b.inputDecimals)
	return values
}

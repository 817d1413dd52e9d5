// Package frequency draws the random frequencies of Fourier inputs. A model file may keep just their seed,
// so a seed must give the same bits on every CPU and in every release.
package frequency

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/text"
)

// Most is the most numbers in the frequencies of a model: added inputs × plain inputs.
const Most = 1 << 26

// Draw returns n frequencies, whose value j is normal with the deviation spread·factors[j].
// With each comes a share of a turn, which is uniform in [0, 1).
func Draw(seed uint64, n int, spread float64, factors []float64) (frequencies [][]float64, turns []float64) {
	z := newZiggurat(rand.NewPCG(seed, 0xF0))
	all := memory.Floats(n * len(factors))
	go memory.Populate(all)
	frequencies = slices.Collect(slices.Chunk(all, len(factors)))
	for _, omega := range frequencies {
		z.fill(omega)
		for j, factor := range factors {
			omega[j] = float64(float32(omega[j])) * spread * factor
		}
		turns = append(turns, z.uniform())
	}
	return frequencies, turns
}

// A ziggurat draws normal numbers (Marsaglia and Tsang, 2000). It covers the bell with layers of one area, and takes a
// point in one of them. That of math/rand lets some CPUs fuse a product, which now and then changes all later draws.
type ziggurat struct {
	source *rand.PCG
	layers [128]struct {
		inner  int64   // the part of the width, in units, that is wholly under the bell
		unit   float32 // the width ÷ 2³¹
		height float32 // of the bell at that width
	}
}

// tailStart is the width of the widest layer. Layer 0 stands for all that lies below it, with the tail.
const tailStart = 3.442619855899

func bell(x float64) float64 { return math.Exp(-0.5 * x * x) }

func newZiggurat(source *rand.PCG) *ziggurat {
	const area, units = 9.91256303526217e-3, 1 << 31
	z, width := &ziggurat{source: source}, float64(tailStart)
	base := &z.layers[0]
	baseWidth := area / bell(width)
	base.inner, base.unit, base.height = int64(width/baseWidth*units), float32(baseWidth/units), 1
	for k := len(z.layers) - 1; k > 0; k-- {
		l := &z.layers[k]
		l.unit, l.height = float32(width/units), float32(bell(width))
		if k > 1 {
			above := math.Sqrt(-2 * math.Log(area/width+bell(width)))
			l.inner, width = int64(above/width*units), above
		}
	}
	return z
}

func (z *ziggurat) uniform() float64 { return float64(z.source.Uint64()%(1<<53)) / (1 << 53) }

// fill draws a number for each place of dst.
func (z *ziggurat) fill(dst []float64) {
	for j := 0; j < len(dst); {
		bits := z.source.Uint64()
		across, k := int64(int32(bits)), bits>>32%uint64(len(z.layers))
		l := &z.layers[k]
		x := float64(across) * float64(l.unit)
		switch {
		case -l.inner < across && across < l.inner:
		case k == 0:
			x = math.Copysign(z.tail(), x)
		case l.height+float32(float32(z.uniform())*(z.layers[k-1].height-l.height)) >= float32(bell(x)):
			continue
		}
		dst[j] = x
		j++
	}
}

// tail returns a normal number beyond tailStart.
func (z *ziggurat) tail() float64 {
	for {
		beyond := float64(-text.Log(z.uniform()) * (1 / tailStart))
		if -2*text.Log(z.uniform()) >= beyond*beyond {
			return tailStart + beyond
		}
	}
}

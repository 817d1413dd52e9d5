package fitting

import (
	"fmt"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
)

// polynomial returns every product of two or more plain inputs up to a degree, lower degrees first.
// It leaves out those with two factors from one category column, which say nothing new.
func polynomial(e *feature.Encoder, degree feature.Polynomial) (feature.Products, error) {
	next := NextFactors(e)
	var products [][]int
	last := make([][]int, min(len(next), MaxAdded+1))
	for j := range last {
		last[j] = []int{j}
	}
	for range min(degree, MaxDegree) - 1 {
		from := len(products)
		for _, factors := range last {
			for j := next[factors[len(factors)-1]]; j < len(next); j++ {
				if len(products) == MaxAdded {
					return nil, tooManyAdded(degree, MaxAdded)
				}
				products = append(products, append(slices.Clip(factors), j))
			}
		}
		last = products[from:]
	}
	return products, nil
}

// NextFactors returns, for each plain input, the lowest input that may follow it in a product:
// itself if it is a number, else the first input after its category column.
func NextFactors(e *feature.Encoder) []int {
	next := make([]int, e.PlainWidth())
	for j := range next {
		next[j] = j
	}
	for first, c := range Columns(e) {
		for k := range c.Categories {
			next[first+k] = first + c.Width()
		}
	}
	return next
}

// scaleProducts makes s treat each product as that of the standardised inputs. Together the
// products of one degree weigh no more than the plain inputs, which many would drown.
func (s *scaler) scaleProducts(p feature.Products, first, plain int, m *Moments, centre bool) {
	ofDegree := map[int]float64{}
	for k, factors := range p {
		s.standardise(first+k, m, centre)
		ofDegree[len(factors)]++
	}
	for k, terms := range expand(p, first, s.Centre) {
		j, factors := first+k, p[k]
		if len(terms) > 0 {
			s.Factor[j] = productFactor(factors, s.Factor)
		}
		s.Factor[j] /= math.Sqrt(max(1, ofDegree[len(factors)]/float64(plain)))
		// The sum has mean 0 even where a term, such as a one-hot input, is not centred.
		for _, term := range terms {
			s.Centre[j] += float64(term.Times * (m.Mean[term.Input] - s.Centre[term.Input]))
		}
	}
}

// A Term is a multiple of one input.
type Term struct {
	Input int
	Times float64
}

// Expand writes each product of centred inputs in the inputs that e has: (x - a)(y - b) is
// xy - b·x - a·y and a constant. It returns the terms after the product itself, and the
// constant not at all. An entry is nil if e lacks one of the lower products.
//
// Far from the origin xy is all but a sum of multiples of x and y, and a perceptron is
// slow to learn the difference. The centred product has no such fault.
func Expand(e *feature.Encoder, centre []float64) [][]Term {
	return expand(e.Products, e.PlainWidth(), centre)
}

// expand is [Expand] for products that are the inputs from first on.
func expand(p feature.Products, first int, centre []float64) [][]Term {
	place := make(map[string]int, len(p))
	for k, factors := range p {
		place[fmt.Sprint(factors)] = first + k
	}
	all := make([][]Term, len(p))
	for k, factors := range p {
		terms, whole := []Term{}, true
		lowerProducts(nil, factors, 1, centre, func(kept []int, times float64) {
			switch {
			case len(kept) == 0 || len(kept) == len(factors):
			case len(kept) == 1:
				terms = append(terms, Term{kept[0], times})
			default:
				input, present := place[fmt.Sprint(kept)]
				terms, whole = append(terms, Term{input, times}), whole && present
			}
		}, &whole)
		if whole {
			all[k] = terms
		}
	}
	return all
}

// lowerProducts multiplies out times·Πkept·Π(rest - centre) by the binomial theorem, for as long as wanted is true.
func lowerProducts(kept, rest []int, times float64, centre []float64, visit func([]int, float64), wanted *bool) {
	if times == 0 {
		return
	}
	if len(rest) == 0 {
		visit(kept, times)
		return
	}
	n := leadingPower(rest)
	for power := n; power >= 0 && *wanted; power-- {
		lowerProducts(append(kept[:len(kept):len(kept)], rest[:power]...), rest[n:], times, centre, visit, wanted)
		times *= -centre[rest[0]] * float64(power) / float64(n-power+1)
	}
}

// leadingPower counts the repeats of the first factor.
func leadingPower(factors []int) int {
	power := 1
	for power < len(factors) && factors[power] == factors[0] {
		power++
	}
	return power
}

// productFactor scales a product of centred inputs to about 1, given the factors that do so for each of them.
// The mean square of a standard normal's nth power is 1·3·…·(2n - 1).
func productFactor(factors []int, factor []float64) float64 {
	product, power := 1.0, 0
	for k, j := range factors {
		if power++; k > 0 && j != factors[k-1] {
			power = 1
		}
		product *= factor[j] / math.Sqrt(float64(2*power-1))
	}
	return product
}

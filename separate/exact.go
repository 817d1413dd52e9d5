package separate

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// bigCost is the work of one operation on small big integers.
const bigCost = 100

// decimal returns the shortest digits·10^exponent that rounds to the finite v.
func decimal(v float64) (digits int64, exponent int) {
	// No two decimals of up to 15 digits round to the same float64, so one that rounds to v is the shortest.
	for unit := 1.0; math.Abs(v)*unit < 1e15 && exponent > -16; unit, exponent = unit*10, exponent-1 {
		if whole := math.RoundToEven(v * unit); whole/unit == v {
			return int64(whole), exponent
		}
	}
	var buffer [32]byte
	mantissa, power, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], math.Abs(v), 'e', -1, 64), []byte("e"))
	exponent, _ = strconv.Atoi(string(power))
	exponent++
	for _, digit := range mantissa {
		if digit != '.' {
			digits = 10*digits + int64(digit-'0')
			exponent--
		}
	}
	if v < 0 {
		digits = -digits
	}
	return digits, exponent
}

// integers returns the decimals of the values as whole multiples of 1/one.
func integers(values []float64) (whole []*big.Int, one *big.Int) {
	whole = make([]*big.Int, len(values))
	exponents := make([]int, len(values))
	numbers, words := make([]big.Int, len(values)), make([]big.Word, 2*len(values))
	least := 0
	for k, v := range values {
		digits, exponent := decimal(v)
		whole[k] = numbers[k].SetBits(words[2*k:][:0:2]).SetInt64(digits)
		exponents[k], least = exponent, min(least, exponent)
	}
	powers := map[int]*big.Int{}
	power := func(n int) *big.Int {
		if powers[n] == nil {
			powers[n] = new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
		}
		return powers[n]
	}
	for k, n := range whole {
		if exponents[k] > least {
			n.Mul(n, power(exponents[k]-least))
		}
	}
	return whole, power(-least)
}

// An exactVector holds the coefficients of a constraint's lead, times one.
// Its entries have the places that [problem.place] gives.
type exactVector struct {
	constraint
	weights []entry // in rising order
	biases  []entry
	one     *big.Int
}

type entry struct {
	place int
	value *big.Int
}

// place numbers the weights of all classes. A bias counts as column x.Cols.
func (p *problem) place(class, column int) int { return class*(p.x.Cols+1) + column }

func (p *problem) exactVector(c constraint) (*exactVector, error) {
	if err := p.finite(c.row); err != nil {
		return nil, err
	}
	values, index := p.x.Row(c.row)
	if err := p.spend(len(values)+1, 4*bigCost); err != nil {
		return nil, err
	}
	whole, one := integers(values)
	v := &exactVector{constraint: c, one: one, weights: make([]entry, 0, min(p.units(), 2)*len(whole))}
	own := p.class(c.row)
	for _, class := range []int{min(own, c.rival), max(own, c.rival)} {
		signed := func(n *big.Int) *big.Int {
			if class == own {
				return n
			}
			negated := new(big.Int).SetBits(n.Bits()) // shares n's digits, as no number is changed in place
			if n.Sign() > 0 {
				negated.Neg(negated)
			}
			return negated
		}
		for k, n := range whole {
			if class >= p.first && n.Sign() != 0 {
				v.weights = append(v.weights, entry{p.place(class, column(index, k)), signed(n)})
			}
		}
		if p.bias && class >= p.first {
			v.biases = append(v.biases, entry{p.place(class, p.x.Cols), signed(one)})
		}
	}
	return v, nil
}

func (p *problem) exactVectors(constraints []constraint) ([]*exactVector, error) {
	vectors := make([]*exactVector, len(constraints))
	for i, c := range constraints {
		var err error
		if vectors[i], err = p.exactVector(c); err != nil {
			return nil, err
		}
	}
	return vectors, nil
}

// exactPlanes holds weights and biases by place, as multiples of 1/one. Absent ones are zero.
type exactPlanes struct {
	at  map[int]*big.Int
	one *big.Int
}

// exactPlanes returns the decimals that the finite m stands for.
func (p *problem) exactPlanes(m planes) *exactPlanes {
	var places []int
	var values []float64
	for class, plane := range m {
		for j, w := range plane.Weights {
			if w != 0 {
				places, values = append(places, p.place(class, j)), append(values, w)
			}
		}
		places, values = append(places, p.place(class, p.x.Cols)), append(values, plane.Bias)
	}
	whole, one := integers(values)
	e := &exactPlanes{at: make(map[int]*big.Int, len(places)), one: one}
	for k, place := range places {
		e.at[place] = whole[k]
	}
	return e
}

// exactNeuron returns the numbers that a neuron's plane stands for.
func (p *problem) exactNeuron(plane Plane) *exactPlanes {
	if plane.Exact == nil {
		return p.exactPlanes(planes{{}, plane})
	}
	e := &exactPlanes{at: map[int]*big.Int{}, one: big.NewInt(1)}
	for _, w := range plane.Exact {
		e.one.Mul(e.one, new(big.Rat).SetFrac(e.one, w.Denom()).Denom())
	}
	for j, w := range plane.Exact {
		n := new(big.Int).Quo(e.one, w.Denom())
		e.at[p.place(1, j)] = n.Mul(n, w.Num())
	}
	return e
}

// lead returns the lead of v's constraint, times e.one·v.one.
func (e *exactPlanes) lead(v *exactVector) *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for _, entries := range [][]entry{v.weights, v.biases} {
		for _, x := range entries {
			if w := e.at[x.place]; w != nil {
				sum.Add(sum, term.Mul(w, x.value))
			}
		}
	}
	return sum
}

// quotient returns a/b rounded, without the cost of lowest terms.
func quotient(a, b *big.Int) float64 {
	q, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	return q
}

// rounded returns the nearest floating planes.
func (p *problem) rounded(e *exactPlanes) planes {
	m := p.zeroPlanes()
	for place, n := range e.at {
		v := quotient(n, e.one)
		if class, j := place/(p.x.Cols+1), place%(p.x.Cols+1); j < p.x.Cols {
			m[class].Weights[j] = v
		} else {
			m[class].Bias = v
		}
	}
	return m
}

// attach gives the planes m, which are e rounded, their exact numbers.
func (p *problem) attach(m planes, e *exactPlanes) {
	zero := new(big.Rat)
	for class := p.first; class < p.classes; class++ {
		m[class].Exact = slices.Repeat([]*big.Rat{zero}, p.x.Cols+1)
		for j := range m[class].Exact {
			if n := e.at[p.place(class, j)]; n != nil {
				m[class].Exact[j] = new(big.Rat).SetFrac(n, e.one)
			}
		}
	}
}

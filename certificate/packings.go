package certificate

import (
	"encoding/binary"
	"maps"
	"math/big"
	"slices"

	"github.com/perceptron/perceptron/internal/kernel"
)

// unit is the weight 1 in a leaf.
const unit = 1 << 14

// A signedPoint stands for a, or for -a where the point is wrong.
type signedPoint struct {
	*point
	wrong bool
}

// packingsHold checks the tree below a node that has those errors already, but for its witnesses, which it lists.
func (t *tree) packingsHold(errors int) bool {
	if row := t.number(); row != 0 {
		p := t.point(row)
		if p == nil || p.side != 0 || t.ctx.Err() != nil {
			return false
		}
		defer func() { p.side = 0 }()
		if p.side = -1; !t.packingsHold(errors + p.weight) {
			return false
		}
		p.side = 1
		return t.packingsHold(errors)
	}
	count, sum, loads := t.number(), int64(errors)*unit, map[*point]int64{}
	for range count {
		weight, size := int64(t.number()), t.number()
		if weight < 0 || size < 1 || size > len(t.points[0].a)+1 {
			return false
		}
		var witness []signedPoint
		var key []byte
		for range size {
			row := t.number()
			p := t.point(row)
			if p == nil {
				return false
			}
			if loads[p] += weight; p.side == 0 && loads[p] > int64(p.weight)*unit {
				return false
			}
			if p.side < 0 {
				row = -row
			}
			witness, key = append(witness, signedPoint{p, p.side < 0}), binary.AppendVarint(key, int64(row))
		}
		t.witnesses[string(key)] = witness
		sum += weight
	}
	return count >= 0 && sum > int64(t.goal-1)*unit // Errors come in whole numbers.
}

func (t *tree) witnessesHold() bool {
	all := slices.Collect(maps.Values(t.witnesses))
	holds := make([]bool, len(all))
	_ = kernel.Parallel(0, len(all), func(k int) error {
		holds[k] = balances(all[k])
		return t.ctx.Err()
	})
	return !slices.Contains(holds, false)
}

// balances reports whether the last vector is minus a sum of multiples, none below 0, of the others, which are
// independent. No w then has a product above 0 with them all. The method is Bareiss's elimination.
func balances(witness []signedPoint) bool {
	last := len(witness) - 1
	m := make([][]big.Int, len(witness[0].a))
	for j := range m {
		m[j] = make([]big.Int, len(witness))
		for k, p := range witness {
			if m[j][k].Set(p.a[j]); p.wrong {
				m[j][k].Neg(p.a[j])
			}
		}
	}
	var left, right, remainder big.Int
	pivot := big.NewInt(1)
	for k := range witness {
		found := slices.IndexFunc(m[k:], func(row []big.Int) bool { return row[k].Sign() != 0 })
		if independent := found >= 0; independent == (k == last) {
			return false
		} else if !independent {
			break
		}
		m[k], m[k+found] = m[k+found], m[k]
		for _, row := range m[k+1:] {
			for c := k + 1; c <= last; c++ {
				left.Sub(left.Mul(&row[c], &m[k][k]), right.Mul(&row[k], &m[k][c]))
				row[c].QuoRem(&left, pivot, &remainder)
			}
		}
		pivot = &m[k][k]
	}

	// With the determinant as the last share, the others are whole numbers too.
	shares := make([]big.Int, len(witness))
	shares[last].Abs(pivot)
	for k := last - 1; k >= 0; k-- {
		for c := k + 1; c <= last; c++ {
			shares[k].Sub(&shares[k], left.Mul(&m[k][c], &shares[c]))
		}
		if shares[k].Quo(&shares[k], &m[k][k]).Sign() < 0 {
			return false
		}
	}
	return true
}

package separate

import (
	"math/big"
	"slices"

	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/internal/memory"
)

// onUsedColumns solves the problem without the columns that no row uses, if those are most of them.
// It then returns the columns that the result is about.
func (p *problem) onUsedColumns(solve func(*problem) (*Result, error)) (result *Result, used []int32, err error) {
	if p.x.Sparse() && p.x.Cols >= wide {
		if p, used, err = p.narrow(); err != nil {
			return nil, nil, err
		}
	}
	result, err = solve(p)
	return result, used, err
}

func (p *problem) narrow() (*problem, []int32, error) {
	set := bitset.New(p.x.Cols)
	set.Add(p.x.Index)
	if 2*set.Len() > p.x.Cols {
		return p, nil, nil
	}
	// An error must name the column by its own number.
	for i := range p.size() {
		if err := p.finite(p.row(i)); err != nil {
			return nil, nil, err
		}
	}
	if err := p.reserve(len(p.x.Index) / 2); err != nil {
		return nil, nil, err
	}
	narrow, x := *p, *p.x
	narrow.x, x.Cols, x.Index = &x, set.Len(), set.Ranks(p.x.Index)
	return &narrow, set.List(), nil
}

// widen moves the numbers of a result from the used columns, unless those are nil, to their places among all.
func (p *problem) widen(r *Result, used []int32) error {
	if used == nil {
		return nil
	}
	columns := p.x.Cols
	if err := p.reserve(max(len(r.Planes), 1) * columns); err != nil {
		return err
	}
	if r.Point != nil {
		r.Point = scatter(make([]float64, columns), used, r.Point)
	}
	for k, plane := range r.Planes {
		r.Planes[k].Weights = scatter(memory.Floats(columns), used, plane.Weights)
		if plane.Exact != nil {
			exact := scatter(slices.Repeat([]*big.Rat{new(big.Rat)}, columns+1), used, plane.Exact)
			exact[columns] = plane.Exact[len(used)]
			r.Planes[k].Exact = exact
		}
	}
	return nil
}

// scatter writes values[k] to dst[index[k]], and returns dst.
func scatter[T any](dst []T, index []int32, values []T) []T {
	for k, j := range index {
		dst[j] = values[k]
	}
	return dst
}

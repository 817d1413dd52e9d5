package feature

import "slices"

// Ranks are added inputs that no far value can stretch.
type Ranks []Rank

// A Rank is about the share of training rows below a plain input, ties counting half.
// It runs straight from one of the Values to the next, and is flat beyond them.
type Rank struct {
	Input  int       `json:"input"`
	Values []float64 `json:"values"` // two or more, rising
	Shares []float64 `json:"shares"` // the rank at each
}

func (r *Rank) at(x float64) float64 {
	last := len(r.Values) - 1
	x = min(max(x, r.Values[0]), r.Values[last])
	k := 0
	for _, v := range r.Values[1:last] {
		if v <= x {
			k++
		}
	}
	return r.Shares[k] + float64((x-r.Values[k])/(r.Values[k+1]-r.Values[k])*(r.Shares[k+1]-r.Shares[k]))
}

func (r *Ranks) width() int { return len(*r) }

func (r *Ranks) apply(row *Row, first int, plain Row) {
	for k := range *r {
		rank := &(*r)[k]
		row.add(first+k, rank.at(plain.At(rank.Input)))
	}
}

func (r *Ranks) appendNames(names []string) []string {
	for _, rank := range *r {
		names = append(names, "rank("+names[rank.Input]+")")
	}
	return names
}

func (r *Ranks) fits(_, plain int) bool {
	return !slices.ContainsFunc(*r, func(rank Rank) bool {
		n := len(rank.Values)
		rising := slices.IsSorted(rank.Values) && len(slices.Compact(slices.Clone(rank.Values))) == n
		return n < 2 || !rising || len(rank.Shares) != n || !within([]int{rank.Input}, plain)
	})
}

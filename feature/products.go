package feature

import (
	"slices"
	"strings"
)

// Products are added inputs, each the product of the plain inputs that it lists, counted from 0.
type Products [][]int

func (p *Products) width() int { return len(*p) }

func (p *Products) apply(row *Row, first int, plain Row) {
	for k, factors := range *p {
		product := plain.At(factors[0])
		for _, j := range factors[1:] {
			product *= plain.At(j)
		}
		row.add(first+k, product)
	}
}

func (p *Products) appendNames(names []string) []string {
	for _, factors := range *p {
		names = append(names, productName(names, factors))
	}
	return names
}

// productName writes a run of one factor as a power: p1^2*p2.
func productName(names []string, factors []int) string {
	var parts []string
	power := 1
	for k, j := range factors {
		switch {
		case k+1 < len(factors) && factors[k+1] == j:
			power++
		case power > 1:
			parts, power = append(parts, numbered(names[j]+"^", power)), 1
		default:
			parts = append(parts, names[j])
		}
	}
	return strings.Join(parts, "*")
}

func (p *Products) fits(_, plain int) bool {
	return !slices.ContainsFunc(*p, func(factors []int) bool { return !within(factors, plain) })
}

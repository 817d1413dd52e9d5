package feature

import (
	"slices"
	"strings"
)

// Products are added inputs, each the product of the plain inputs that it lists, counted from 0.
type Products [][]int

func (p *Products) width() int { return len(*p) }

func (p *Products) apply(row *Row, first int, plain Row) {
	added := row.extend(first, len(*p))
	for k, factors := range *p {
		product := 1.0
		switch {
		case plain.Index == nil && len(factors) == 2: // Nearly all are, and the loop would take most of their time.
			product = plain.Values[factors[0]] * plain.Values[factors[1]]
		default:
			for _, j := range factors {
				product *= plain.At(j)
			}
		}
		added[k] = product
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

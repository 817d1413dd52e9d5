package pipeline

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/feature"
)

// The limits on the search for an older certificate's columns: readings of the file, and values in them all.
const (
	mostReadings   = 3000
	mostValuesRead = 1 << 28
)

// findCertified returns the data of an older certificate that today's rules for columns read otherwise, or nil.
// It does not name the columns that a guess chose, but its fingerprint shows when they are found again.
func findCertified(ctx context.Context, c *certificate.Certificate, src Source) *Data {
	src.Notify, src.Progress = nil, nil
	src.rewind()
	r, err := src.open(nil, reading)
	if err != nil {
		return nil
	}
	spec := certifiedSpec(c.Reading)
	spec.Version2 = true
	if len(c.Neurons) == 1 { // A number with a typeset minus was sorted as text.
		spec.Positive = cmp.Or(spec.Positive, c.Neurons[0].Positive)
	}
	names := r.Info().Names
	_ = r.Close()
	left := min(mostReadings, 8+mostValuesRead/(1+c.Data.Rows*len(names)))
	for spec := range otherRoles(spec, names) {
		if left--; left < 0 || ctx.Err() != nil {
			break
		}
		src.rewind()
		if d, err := loadCertified(ctx, c, src, spec); err == nil && d.certified().Fingerprint() == c.Data {
			return d
		}
	}
	return nil
}

// otherRoles yields what spec might have come to: with the label that it leaves open named, and then with
// one, two or three columns left out, taken as numbers or taken as categories.
func otherRoles(spec feature.Spec, names []string) iter.Seq[feature.Spec] {
	ref := func(j int) string {
		if slices.Contains(names, strconv.Itoa(j+1)) {
			return names[j]
		}
		return strconv.Itoa(j + 1)
	}
	starts := []feature.Spec{spec, spec, spec}
	if spec.Labels == nil {
		starts[1].Labels = []string{ref(len(names) - 1)}
		starts[2].Labels = starts[1].Labels
	}
	starts[2].AsGiven = true

	return func(yield func(feature.Spec) bool) {
		var change func(s feature.Spec, from, changes int) bool
		change = func(s feature.Spec, from, changes int) bool {
			if changes == 0 {
				return yield(s)
			}
			for j := from; j < len(names); j++ {
				for role := range 3 {
					next := s
					list := [...]*[]string{&next.Numeric, &next.Ignore, &next.Categorical}[role]
					*list = append(slices.Clip(*list), ref(j))
					if !change(next, j+1, changes-1) {
						return false
					}
				}
			}
			return true
		}
		for changes := range 4 {
			for _, start := range starts {
				if !change(start, 0, changes) {
					return
				}
			}
		}
	}
}

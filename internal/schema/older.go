package schema

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/schema/profile"
	"github.com/perceptron/perceptron/table"
)

// AsInVersion2 returns specs that may read a file as the rules of format version 2 read it with spec.
// Those merged all spellings, took true and false for categories, and left out sentences beside other inputs.
func AsInVersion2(info table.Info, spec Spec) []Spec {
	spec.Case = cmp.Or(spec.Case, feature.MergeCase)
	p, err := NewPlan(info, spec)
	if err != nil || info.Sample == nil {
		return []Spec{spec}
	}
	var sentences []string
	for j, c := range p.columns {
		switch {
		case c.sentences && c.text:
			sentences = append(sentences, p.ref(j))
		case p.Kinds[j] == table.Auto && holdsBooleans(profile.Of(info.Sample(j))):
			spec.Categorical = append(slices.Clip(spec.Categorical), p.ref(j))
		}
	}
	if sentences == nil {
		return []Spec{spec}
	}
	without := spec
	without.Ignore = slices.Concat(spec.Ignore, sentences)
	return []Spec{without, spec}
}

func holdsBooleans(c *profile.Column) bool { return c.Booleans > 0 && c.Kind() == table.Number }

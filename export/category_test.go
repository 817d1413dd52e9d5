package export

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/perceptron/perceptron/internal/spelling"
)

// The tables and patterns must find just what the model's matcher finds, for texts made of the awkward characters.
func TestCategoriesMatchAsTheModelDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	alphabet := []rune("kK\u212aｋσςΣ苹  \t\u3000\u200b\x00011１..．。-e*\\]")
	texts := func(n int) (all []string) {
		for range n {
			text := make([]rune, 1+rng.IntN(3))
			for k := range text {
				text[k] = alphabet[rng.IntN(len(alphabet))]
			}
			all = append(all, string(text))
		}
		return all
	}
	loose := 0
	for range 8 {
		categories := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(texts(40), spelling.IsGap))))
		column := textColumn{Categories: newCategories(categories)}
		folds := foldsFor([]textColumn{column})
		var pairs []string
		for _, f := range folds {
			pairs = append(pairs, f.From, f.To)
		}
		var expressions []*regexp.Regexp
		for _, c := range column.Categories {
			expressions = append(expressions, regexp.MustCompile("^(?:"+newPatterns(folds).of(c)+")$"))
		}
		matcher, folder := spelling.NewMatcher(categories), strings.NewReplacer(pairs...)
		for _, text := range append(texts(3000), categories...) {
			want := matcher.Find(text)
			folded := cutStop(strings.Join(strings.Fields(folder.Replace(text)), " "))
			value, isCode := code(text)
			for k, c := range column.Categories {
				byTable, byPattern := folded == c.Key, expressions[k].MatchString(text)
				if c.Exact {
					byTable = text == c.Key
				} else if isCode {
					byTable = c.Code && c.Value == value
					byPattern = byTable
				}
				if byTable != (k == want) || byPattern != (k == want) {
					t.Fatalf("%q for %+v: by table %v, by pattern %v; the model finds %d of %q", text, c, byTable, byPattern, want, categories)
				}
			}
			if want >= 0 && categories[want] != text {
				loose++
			}
		}
	}
	if loose < 100 {
		t.Errorf("only %d texts were another spelling of a category", loose)
	}
}

func TestNothingFoldsPastTheCasedPlanes(t *testing.T) {
	for r := rune(lastCased + 1); r <= unicode.MaxRune; r++ {
		if spelling.Fold(string(r)) != string(r) {
			t.Fatalf("%U folds", r)
		}
	}
}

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

func TestOtherSpellingsMatchInTheModelAndInExports(t *testing.T) {
	names := []string{"Zürich", "서울", "2020-01-05", "2020-01-06 09:30:00", "−1.0", "-2"}
	column := textColumn{Categories: newCategories(names)}
	patterns := newPatterns(foldsFor([]textColumn{column}))
	for text, want := range map[string]int{
		"ZU\u0308RICH": 0, "\u1109\u1165\u110b\u116e\u11af": 1, "2020-01-05T00:00:00.000": 2, "2020/1/5": 2,
		"2020-01-05 00:00:00": 2, "2020-01-06T09:30:00Z": 3, "−1.0": 4, "–2": 5, "2020-01-06": -1, "Zurich": -1,
	} {
		byTable := -1
		if k := slices.IndexFunc(column.Spellings(), func(c category) bool { return c.Key == spelling.Fold(text) }); k >= 0 {
			byTable = column.Spellings()[k].Place
		}
		byPattern := slices.IndexFunc(column.Categories, func(c category) bool {
			return regexp.MustCompile("^(?:" + patterns.of(c) + ")$").MatchString(text)
		})
		if got := spelling.NewMatcher(names).Find(text); got != want || byTable != want || byPattern != want {
			t.Errorf("%q: the model finds %d, the table %d and the pattern %d; want %d", text, got, byTable, byPattern, want)
		}
	}
}

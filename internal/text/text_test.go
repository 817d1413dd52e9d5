package text

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func wordsOf(text string) (words []string) {
	new(Splitter).eachWord(text, false, func(padded []byte) { words = append(words, strings.TrimSpace(string(padded))) })
	return words
}

func TestWordsOfAnyScript(t *testing.T) {
	for text, want := range map[string]string{
		"Don’t PANIC,  it's 42!":          "don|'|t|panic|,|it|'|s|42|!",
		"太慢了！ＯＫ吧":                         "太|慢|了|!|ok|吧",
		"Очень ХОРОШО":                    "очень|хорошо",
		"बहुत अच्छा":                      "बहुत|अच्छा",
		"อร่อยมาก":                        "อร่อยมาก",
		"Zu\u0308rich \u110c\u1169\u11c2": "zürich|좋",
		"いい 좋아":                           "い|い|좋|아",
		"so\u200bft\n❤\ufe0f\x00":         "soft|❤",
	} {
		if got := strings.Join(wordsOf(text), "|"); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// naiveTerms returns the weight of each term of a text, by the name that [Vocabulary.Term] gives it.
func naiveTerms(text string) map[string]float64 {
	terms, words := map[string]float64{}, wordsOf(text)
	for _, word := range words {
		terms[word] = 1
		for padded := []rune(" " + word + " "); len(padded) >= 4; padded = padded[1:] {
			terms["*"+string(padded[:4])+"*"] = 0.7
		}
	}
	marked := slices.Concat([]string{"^"}, words, []string{"$"})
	for k := 1; k < len(marked) && words != nil; k++ {
		terms[marked[k-1]+" "+marked[k]] = 1
		if k > 1 {
			terms[marked[k-2]+" … "+marked[k]] = 0.7
		}
	}
	return terms
}

func randomTexts(n int) (texts []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		var text string
		for range random.IntN(8) {
			text += []string{"a", "né", "word", "words", "!", fmt.Sprint("w", random.IntN(n))}[random.IntN(6)] + " "
		}
		texts = append(texts, text)
	}
	return texts
}

func count(texts []string) *Counter {
	c := new(Counter)
	c.Add(texts, slices.Repeat([]int{1}, len(texts)), 3)
	return c
}

func TestInputsFollowTheRecipe(t *testing.T) {
	texts := randomTexts(300)
	training, counts := texts[:200], map[string]float64{}
	for _, text := range training {
		for term := range naiveTerms(text) {
			counts[term]++
		}
	}
	v := count(training).Vocabulary(1 << 20)
	for _, text := range texts {
		want, length := map[string]float64{}, 0.0
		for term, weight := range naiveTerms(text) {
			if counts[term] > 1 || counts[term] == 1 && !strings.Contains(term, "…") {
				want[term] = weight * (math.Log(201/(1+counts[term])) + 1)
				length = math.Hypot(length, want[term])
			}
		}
		inputs := v.AppendInputs(nil, text, new(Splitter))
		if len(inputs) != len(want) || !slices.IsSorted(inputs) {
			t.Fatalf("%q has the inputs %v, want %v", text, inputs, want)
		}
		for k, value := range v.AppendValues(nil, inputs) {
			if term, _ := v.Term(int(inputs[k])); math.Abs(value-want[term]/length) > 1e-13 {
				t.Fatalf("%q: %q is %v, want %v", text, term, value, want[term]/length)
			}
		}
	}
}

func TestCountersMergeIntoThatOfAllTheTexts(t *testing.T) {
	texts := randomTexts(200)
	merged := count(texts[:50])
	merged.Merge(count(texts[50:150]))
	for _, text := range texts[150:] {
		merged.Add([]string{text}, []int{1}, 1)
	}
	if !reflect.DeepEqual(merged.Vocabulary(1<<20), count(texts).Vocabulary(1<<20)) {
		t.Error("the vocabularies differ")
	}
}

func TestTheCommonestTermsAreKept(t *testing.T) {
	const most = 500
	c := new(Counter)
	for _, text := range randomTexts(2000) {
		c.Add([]string{text}, []int{1}, 1)
		c.bound(most)
	}
	v := c.Vocabulary(100)
	if c.size() > most || v.Width() > 100 || !v.Valid() {
		t.Fatalf("%d terms were counted and %d kept", c.size(), v.Width())
	}
	var terms []string
	for _, j := range v.AppendInputs(nil, "né words", new(Splitter)) {
		term, _ := v.Term(int(j))
		terms = append(terms, term)
	}
	if !slices.Contains(terms, "né words") || !slices.Contains(terms, "*ords*") {
		t.Errorf("got %q", terms)
	}
}

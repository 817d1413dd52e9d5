package text

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

func sortOf(r rune) byte {
	switch {
	case unicode.IsSpace(r):
		return spaceRune
	case r >= '⺀' && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return syllableRune
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return letterRune
	case unicode.IsMark(r):
		return markRune
	case unicode.IsGraphic(r):
		return signRune
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Cs):
		return unseenRune
	}
	return unknownRune
}

// tableText writes unicode.txt from the tables of this Go.
func tableText() string {
	var entries []string
	composes := map[rune]bool{}
	for r := range rune(unicode.MaxRune + 1) {
		parts := []rune(norm.NFD.String(string(r)))
		switch whole, last := []rune(norm.NFC.String(string(r))), parts[len(parts)-1]; {
		case whole[0] != []rune(string(r))[0]:
			composes[r] = true
			entries = append(entries, fmt.Sprintf("%x>%s", r, strings.ReplaceAll(strings.Trim(fmt.Sprintf("%x", whole), "[]"), " ", ",")))
		case len(parts) > 1:
			if composes[last] = true; !unicode.Is(unicode.Hangul, r) {
				entries = append(entries, fmt.Sprintf("%x=%x,%x", r, []rune(norm.NFC.String(string(parts[:len(parts)-1])))[0], last))
			}
		}
	}
	before := ""
	for r := range rune(unicode.MaxRune + 1) {
		toLower, flag := rune(0), map[bool]int{true: 1}[composes[r]]
		if sortOf(r) == letterRune {
			toLower = unicode.ToLower(r) - r
		}
		about := fmt.Sprintf("%c,%x,%x,%d", sortOf(r), toLower, norm.NFC.PropertiesString(string(r)).CCC(), flag)
		if about != before {
			before = about
			for strings.HasSuffix(about, ",0") {
				about = about[:len(about)-2]
			}
			entries = append(entries, fmt.Sprintf("%x:%s", r, about))
		}
	}
	text, line := "", ""
	for _, entry := range entries {
		if len(line)+len(entry) > 120 {
			text, line = text+line[1:]+"\n", ""
		}
		line += " " + entry
	}
	return text + line[1:] + "\n"
}

func TestTheCharactersAreFrozenAtUnicode15(t *testing.T) {
	text := strings.ReplaceAll(unicodeText, "\r", "")
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(text))); sum != "6fa03cf30849d809442072df7634f811e4978ea4ac54665880564079e9d6e9fc" {
		t.Errorf("unicode.txt has changed, and saved models would split texts in another way: %s", sum)
	}
	if unicode.Version == "15.0.0" && norm.Version == "15.0.0" && text != tableText() {
		t.Error("unicode.txt is not what Unicode 15.0 says")
	}
}

func TestComposeIsNFC(t *testing.T) {
	var changing, marks []rune
	for r := range rune(0x30000) {
		c := runes().of(r)
		if c.composes || runes().parts[r] != nil || c.sort == syllableRune && r%97 == 0 || 0x1100 <= r && r < 0x1113 {
			changing = append(changing, r)
		}
		if c.order > 0 || c.composes && c.sort == markRune {
			marks = append(marks, r)
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for k := range 60_000 {
		text := string(changing[k%len(changing)])
		if k%2 == 0 {
			text = norm.NFD.String(text)
		}
		for range rng.IntN(4) {
			from := [][]rune{changing, marks, []rune("\u0301\u0323\u0308\u0302a\u1161\u11a8")}[rng.IntN(3)]
			text += string(from[rng.IntN(len(from))])
		}
		if got, want := Compose(text), norm.NFC.String(text); got != want {
			t.Fatalf("%+q: got %+q, want %+q", text, got, want)
		}
	}
}

func TestAnUnknownCharacterIsAWordButInOldModels(t *testing.T) {
	const text = "so\U0001FAE9tired" // an emoji of Unicode 16
	var counter Counter
	counter.Add([]string{text + " sotired"}, []int{2}, 1)
	v := counter.Vocabulary(100)
	words := func() (found []string) {
		for _, j := range v.AppendInputs(nil, text, new(Splitter)) {
			if int(j) < len(v.Words) {
				found = append(found, v.Words[j])
			}
		}
		return found
	}
	if got := strings.Join(words(), "|"); got != "so|\U0001FAE9|tired" {
		t.Errorf("a new model finds %s", got)
	}
	if v.SplitsUnknown = false; strings.Join(words(), "|") != "sotired" {
		t.Errorf("an old model finds %s", words())
	}
}

package cli

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

const proseWidth = 79

func heading(title string) string {
	return title + "\n" + strings.Repeat("=", runewidth.StringWidth(title)) + "\n"
}

// wrap breaks a paragraph into lines.
func wrap(paragraph string) string {
	var text strings.Builder
	line := ""
	for _, piece := range pieces(paragraph) {
		if line != "" && runewidth.StringWidth(strings.TrimSpace(line+piece)) > proseWidth {
			text.WriteString(strings.TrimSpace(line) + "\n")
			line = ""
		}
		line += piece
	}
	return text.String() + strings.TrimSpace(line) + "\n"
}

// pieces cuts text where a line may end: after a space or before a Chinese character,
// but neither within a list of numbers nor beside the sign of an equation.
func pieces(text string) []string {
	var all []string
	chars, start, inList := []rune(text), 0, false
	for i := 1; i < len(chars); i++ {
		before, here := chars[i-1], chars[i]
		if strings.ContainsRune("([", before) {
			inList = here == '-' || unicode.IsDigit(here) || before == '['
		}
		inList = inList && !strings.ContainsRune(")]", before)
		beforeSign := strings.ContainsRune("=+≥", here) || string(chars[i:min(i+2, len(chars))]) == "- "
		afterSign := i > 1 && strings.ContainsRune("=+≥-", chars[i-2])
		startsWord := before == ' ' && !inList && !beforeSign && !afterSign
		startsHan := unicode.Is(unicode.Han, here) && !strings.ContainsRune("（“「 ", before)
		if startsWord || startsHan {
			all, start = append(all, string(chars[start:i])), i
		}
	}
	return append(all, string(chars[start:]))
}

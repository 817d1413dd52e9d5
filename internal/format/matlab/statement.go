package matlab

import (
	"strings"

	"github.com/perceptron/perceptron/internal/spelling"
)

// A statement has no prompt, comment or continuation mark.
type statement struct {
	text string
	line int
}

// statements cuts code at the commas, semicolons and line ends that stand outside brackets and quotes.
func statements(code string) (all []statement) {
	var text []byte
	var number, start, depth, blocks int
	end := func() {
		if s := strings.TrimSpace(string(text)); s != "" {
			all = append(all, statement{s, start})
		}
		text, depth = text[:0], 0
	}
	for line := range strings.Lines(code) {
		number++
		switch bare := strings.TrimSpace(line); {
		case bare == "%{" || bare == "#{":
			blocks++
		case blocks > 0 && (bare == "%}" || bare == "#}"):
			blocks--
			continue
		}
		line = strings.TrimRight(line[len(prompt().FindString(line)):], "\n")
		if blocks > 0 || strings.HasPrefix(line, "%") {
			continue
		}
		if depth > 0 && assignment().MatchString(line) { // A bracket was left open.
			end()
		}
		continued := false
	scan:
		for i := 0; i < len(line); i++ {
			if len(text) == 0 {
				start = number
			}
			switch c := line[i]; {
			case c == '%' || c == '#':
				break scan
			case strings.HasPrefix(line[i:], "..."):
				continued = true
				break scan
			case c == '"' || c == '\'' && (i == 0 || !endsValue(line[i-1])) && strings.Contains(line[i+1:], "'"):
				n := quotedLength(line[i:])
				text, i = append(text, line[i:i+n]...), i+n-1
				continue
			case depth == 0 && (c == ',' || c == ';'):
				end()
				continue
			case c == '[' || c == '{' || c == '(':
				depth++
			case c == ']' || c == '}' || c == ')':
				depth = max(depth-1, 0)
			}
			text = append(text, line[i])
		}
		switch {
		case continued:
			text = append(text, ' ')
		case depth > 0:
			text = append(text, '\n')
		default:
			end()
		}
	}
	end()
	return all
}

// endsValue reports whether a quote after c transposes, and opens no text.
func endsValue(c byte) bool {
	return spelling.IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("_)]}.'", c) >= 0
}

// quotedLength returns the length of the quoted text that s starts with, or of s if the quote is not closed.
func quotedLength(s string) int {
	for i := 1; i < len(s); i++ {
		if s[i] == s[0] {
			if i++; i == len(s) || s[i] != s[0] {
				return i
			}
		}
	}
	return len(s)
}

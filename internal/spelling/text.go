// Package spelling knows how people and programs write numbers, gaps and names.
package spelling

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Pattern returns a regular expression that is compiled when it is first used, so that a short run starts sooner.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// sheetError is what a spreadsheet shows for a cell that is too narrow or cannot be calculated, in any language.
var sheetError = Pattern(`^(#{3,}|#[¡¿]?\p{Lu}[\p{Lu}/0_]+[!?]|#N/[AD]|#NV|#GETTING_DATA|#(?i:null!|div/0!|value!|ref!|name\?|num!))$`)

// IsGap reports whether cell is empty or one of the usual spellings of "missing".
func IsGap(cell string) bool {
	cell = Trim(cell)
	if strings.HasPrefix(cell, "#") && sheetError().MatchString(cell) {
		return true
	}
	startsOtherWord := cell != "" && isLetter(cell[0]) && strings.IndexByte("mnu", cell[0]|0x20) < 0
	if len(cell) > len("<missing>") || startsOtherWord {
		return false
	}
	switch Fold(cell) {
	case "", "?", "-", "--", "---", "—", ".", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "null", "none", "nil", "missing", "unknown",
		"<na>", "<null>", "(null)", "<missing>", `\n`, "#n/a", "#na",
		"缺失", "空值", "未知":
		return true
	}
	return false
}

// Fold returns the key under which names, labels and categories match,
// whatever their padding, letter case or character width.
func Fold(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case 'Z' < r && r < unicode.MaxASCII || ' ' <= r && r < 'A':
			return r
		case unicode.IsSpace(r):
			return ' '
		case isPadding(r):
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(narrow(r)))
	}, Trim(s))
	if strings.Contains(s, "  ") {
		s = strings.Join(strings.Fields(s), " ")
	}
	return s
}

// narrow turns a full-width letter, digit or sign, or a typeset minus, into its ASCII twin.
func narrow(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case r == '−' || r == '–':
		return '-'
	}
	return r
}

// isPadding reports whether r shows as nothing: a space, a NUL, DOS's end of file or a byte-order mark.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == 0x1a || r == '\u200b' || r == '\ufeff'
}

// Trim removes what shows as nothing from both ends of s.
func Trim(s string) string {
	visible := func(c byte) bool { return ' ' < c && c < utf8.RuneSelf }
	if s == "" || visible(s[0]) && visible(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, isPadding)
}

// Guarded puts an apostrophe before text that a spreadsheet would run as a formula.
// A number, or signs alone, cannot be one.
func Guarded(cell string) string {
	if cell == "" || !strings.ContainsAny(cell[:1], "=+-@\t\r") || strings.Trim(cell, "+-") == "" {
		return cell
	}
	if _, number := ParseNumber(cell); number {
		return cell
	}
	return "'" + cell
}

// Unguarded takes away the apostrophe that keeps a spreadsheet from running a text such as +ve as a formula.
func Unguarded(s string) string {
	if len(s) > 2 && s[0] == '\'' && strings.ContainsAny(s[1:2], "=+-@") && s[len(s)-1] != '\'' {
		return s[1:]
	}
	return s
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// CountUnspaced counts the characters of scripts that are written without spaces between their words.
func CountUnspaced(text string) (n int) {
	for _, r := range text {
		if r > unicode.MaxLatin1 && unicode.In(r, unspaced...) {
			n++
		}
	}
	return n
}

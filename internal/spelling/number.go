package spelling

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseNumber reads a finite number in plain or exponent form, with a point as its decimal mark.
func ParseNumber(cell string) (float64, bool) {
	cell = Trim(cell)
	if sign, size := utf8.DecodeRuneInString(cell); sign == '−' || sign == '–' {
		cell = "-" + cell[size:]
	}
	if !IsPlain(cell) {
		return 0, false
	}
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil
}

// FormatNumber returns the shortest decimal that reads back as value, and "" for a gap.
func FormatNumber(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return ""
	case size < 1e15 && value == math.Trunc(value):
		return strconv.FormatInt(int64(value), 10)
	case size < 1e-6 || size >= 1e21:
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// IsPlain reports whether s is a sign, digits around a point, and an exponent, each optional but the digits.
func IsPlain(s string) bool {
	whole, s := CutDigits(cutSign(s))
	fraction := ""
	if strings.HasPrefix(s, ".") {
		fraction, s = CutDigits(s[1:])
	}
	if whole == "" && fraction == "" {
		return false
	}
	if s != "" && s[0]|0x20 == 'e' {
		exponent, rest := CutDigits(cutSign(s[1:]))
		return exponent != "" && rest == ""
	}
	return s == ""
}

func cutSign(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

// CutDigits cuts s after the digits that it starts with.
func CutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && IsDigit(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

// A Notation is how a column writes its numbers.
type Notation uint8

// The notations.
const (
	Unsettled Notation = iota // as point, but nothing says what a comma means
	Point                     // 1,234.5
	Comma                     // 1.234,5
)

// Mark returns the decimal mark.
func (n Notation) Mark() byte {
	if n == Comma {
		return ','
	}
	return '.'
}

// Plain rewrites a number as people and spreadsheets show it in the form that strconv reads.
func (n Notation) Plain(cell string) (string, bool) {
	if IsPlain(cell) && (n != Comma || !strings.Contains(cell, ".")) {
		return cell, true
	}
	if cell == "" || isLetter(cell[0]) || !strings.ContainsFunc(cell, unicode.IsDigit) {
		return "", false
	}
	sign, s, scale := stripAffixes(cell)
	whole, s := CutDigits(s)
	if len(whole) > 0 && len(whole) <= 3 && whole[0] != '0' && s != "" && n.groupsWith(s[0]) {
		groups := strings.Split(s, s[:1])[1:]
		last := len(groups) - 1
		groups[last], s = CutDigits(groups[last])
		for i, group := range groups {
			// Indian numbers have groups of two before the last.
			if _, rest := CutDigits(group); rest != "" || len(group) != 3 && (len(group) != 2 || i == last || n != Point) {
				return "", false
			}
		}
		whole += strings.Join(groups, "")
	}
	if n == Comma {
		if strings.Contains(s, ".") {
			return "", false
		}
		s = strings.Replace(s, ",", ".", 1)
	}
	s = sign + whole + s + scale
	return s, IsPlain(s)
}

// groupsWith reports whether c can stand between thousands.
func (n Notation) groupsWith(c byte) bool {
	return c == ' ' || c == '\'' || c == ',' && n == Point || c == '.' && n == Comma
}

// stripAffixes takes the sign, currency and per cent sign off a number, and gives its other characters in ASCII.
func stripAffixes(cell string) (sign, digits, scale string) {
	s := strings.Map(func(r rune) rune {
		switch {
		case r == '’':
			return '\''
		case unicode.IsSpace(r):
			return ' '
		}
		return narrow(r)
	}, cell)
	bare := func(s string) string {
		return strings.TrimFunc(s, func(r rune) bool { return r == ' ' || unicode.Is(unicode.Sc, r) })
	}
	s = bare(s)
	if rest, quoted := strings.CutPrefix(s, "'"); quoted {
		s = bare(strings.TrimSuffix(rest, "'"))
	}
	switch {
	case len(s) > 2 && s[0] == '(' && s[len(s)-1] == ')':
		sign, s = "-", s[1:len(s)-1]
	case s != cutSign(s):
		sign, s = s[:1], s[1:]
	case strings.HasSuffix(s, "-") && strings.ContainsAny(s, ".,"): // as ledgers have it; 5- may be a grade
		sign, s = "-", s[:len(s)-1]
	}
	if rest, ok := strings.CutSuffix(s, "%"); ok {
		s, scale = rest, "e-2"
	}
	return sign, bare(s), scale
}

// IsNumeric reports whether cell is a number in some notation.
func IsNumeric(cell string) bool {
	if _, ok := Point.Plain(cell); ok {
		return true
	}
	_, ok := Comma.Plain(cell)
	return ok
}

// IsInfinite reports whether cell spells an infinity.
func IsInfinite(cell string) bool {
	switch cutSign(Fold(cell)) {
	case "inf", "infinity", "∞":
		return true
	}
	return false
}

// IsRounded reports whether the plain number s, read as value, had more digits than a float64 keeps.
func IsRounded(s string, value float64) bool {
	if len(s) <= 15 {
		return false
	}
	s, exponent, _ := strings.Cut(strings.ToLower(cutSign(s)), "e")
	whole, fraction, _ := strings.Cut(s, ".")
	power, _ := strconv.Atoi(exponent) // Out of range, it gives the nearest int.
	digits := strings.TrimRight(whole+fraction, "0")
	mantissa, _ := strconv.ParseUint(digits, 10, 64) // And so does this.
	return mantissa == math.MaxUint64 || losesDigits(mantissa, power+len(whole)-len(digits), value)
}

// losesDigits reports whether value, the float64 nearest to mantissa × 10^power, drops some of the mantissa:
// it has over 17 digits, is a whole number that changed, or reads the same when cut to 15 digits.
func losesDigits(mantissa uint64, power int, value float64) bool {
	for mantissa >= 1e15 && mantissa%10 == 0 {
		mantissa /= 10
		power++
	}
	switch {
	case mantissa < 1e15:
		return false
	case mantissa >= 1e17:
		return true
	case power == 0:
		return uint64(math.Abs(value)) != mantissa
	case mantissa >= 1e16:
		mantissa, power = (mantissa+50)/100, power+2
	default:
		mantissa, power = (mantissa+5)/10, power+1
	}
	short, ok := exact(mantissa, power)
	return ok && short == math.Abs(value)
}

var (
	wholePowers = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17}
	powers      = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
		1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22}
)

// exact returns mantissa × 10^power, correctly rounded, where one multiplication or division can find it.
func exact(mantissa uint64, power int) (float64, bool) {
	switch {
	case mantissa <= 1<<53 && uint(-power) < uint(len(powers)):
		return float64(int64(mantissa)) / powers[-power], true
	case mantissa <= 1<<53 && uint(power) < uint(len(powers)):
		return float64(int64(mantissa)) * powers[power], true
	case uint(-power) < uint(len(fives)):
		// 10^k is 5^k × 2^k. The quotient has 62 bits or more, and its last
		// says whether anything remains, so it rounds as the true one does.
		up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(fives[-power])
		mantissa <<= up
		quotient, rest := bits.Div64(mantissa>>2, mantissa<<62, fives[-power]<<down)
		scale := math.Float64frombits(uint64(1023+down-up-62+power) << 52)
		return float64(int64(quotient|min(rest, 1))) * scale, true
	}
	return 0, false
}

// fives are the powers of 5 that fit in 63 bits.
var fives = func() (fives [28]uint64) {
	fives[0] = 1
	for k := range fives[1:] {
		fives[k+1] = 5 * fives[k]
	}
	return fives
}()

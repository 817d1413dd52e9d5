package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
)

// A Language is that of a figure's own words. The zero value is English.
type Language message.Language

// The languages, as BCP 47 tags.
const (
	English     Language = "en"
	Simplified  Language = "zh-Hans"
	Traditional Language = "zh-Hant"
)

func (l Language) text(id string, args ...any) string {
	return message.Printer{Language: message.Language(l)}.Text(id, args...)
}

// number gives v to four significant digits.
func number(v float64) string { return precise(v, 4) }

func precise(v float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	if rounded == 0 {
		return "0"
	}
	if size := math.Abs(rounded); 1 <= size && size < math.Pow10(digits) {
		return minus(strconv.FormatFloat(rounded, 'f', -1, 64))
	}
	return minus(strconv.FormatFloat(rounded, 'g', -1, 64))
}

// minus swaps the hyphens of a formatted number for minus signs.
func minus(s string) string { return strings.ReplaceAll(s, "-", "−") }

// count gives n with a comma between thousands.
func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

// equation writes w·x + b = 0 in the inputs' names.
func equation(weights []float64, bias float64, nameOf func(input int) string, digits int) string {
	var s strings.Builder
	term := func(v float64, name string) {
		switch {
		case v == 0:
			return
		case v < 0 && s.Len() == 0:
			s.WriteString("−")
		case v < 0:
			s.WriteString(" − ")
		case s.Len() > 0:
			s.WriteString(" + ")
		}
		if size := precise(math.Abs(v), digits); size != "1" || name == "" {
			name = strings.TrimSpace(size + " " + name)
		}
		s.WriteString(name)
	}
	for j, w := range weights {
		term(w, nameOf(j))
	}
	term(bias, "")
	return s.String() + " = 0"
}

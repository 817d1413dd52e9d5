package export

import (
	"fmt"
	"strings"
)

// usage returns the lines of the opening comment that say what goes in and what comes out.
// Item is the form of an index, and first the lowest one.
func (p *plan) usage(quote func(string) string, item string, first int) (lines []string) {
	const most = 12
	section := func(n int, line func(k int) (name, meaning string)) {
		for k := range n {
			if k == most && n > most+1 {
				lines = append(lines, fmt.Sprintf("and %d more, which the tables below name", n-most))
				return
			}
			name, meaning := line(k)
			lines = append(lines, fmt.Sprintf("%-12s %s", name, meaning))
		}
	}
	index := func(k int) string { return fmt.Sprintf(item, k+first) }
	some := func(n int, name func(k int) string) string {
		var names []string
		for k := range min(n, most/2) {
			names = append(names, quote(name(k)))
		}
		if n > len(names) {
			return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), n-len(names))
		}
		return strings.Join(names, ", ")
	}
	section(len(p.Numbers), func(k int) (string, string) { return "numbers" + index(k), quote(p.Numbers[k].Name) })
	section(len(p.Texts), func(k int) (string, string) {
		c, values := p.Texts[k], "free text"
		if c.Vocabulary == nil {
			values = some(len(c.Categories), func(j int) string { return c.Categories[j].Name })
		}
		return "texts" + index(k), quote(c.Name) + ": " + values
	})
	section(len(p.Labels), func(k int) (string, string) {
		l, result := p.Labels[k], "label"
		if p.Several() {
			result = "labels" + index(k)
		}
		return result, quote(l.Name) + ": " + some(len(l.Classes), func(j int) string { return l.Classes[j] })
	})
	return lines
}

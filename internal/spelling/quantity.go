package spelling

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

var timeOfDay = Pattern(`[T ](\d\d?:\d\d)(:\d\d(?:\.\d+)?)?( ?[AP]M)? ?(Z|UTC|[-+]\d\d:?\d\d)?( UTC)?$`)

// Days reads a date in a layout of package time as days since 1970.
// A time of day is a fraction; its zone is passed over.
func Days(layout, cell string) (float64, bool) {
	if parts := timeOfDay().FindStringSubmatch(cell); parts != nil {
		clock, half := " 15:04:05", strings.TrimSpace(parts[3])
		if half != "" {
			clock = " 3:04:05PM"
		}
		if parts[2] == "" {
			parts[2] = ":00"
		}
		layout, cell = layout+clock, strings.TrimSuffix(cell, parts[0])+" "+parts[1]+parts[2]+half
	}
	t, err := time.Parse(layout, cell)
	return float64(t.Unix()) / (24 * 60 * 60), err == nil
}

var yearFirst = Pattern(
	`(?i)^(\d{4})[-/年](\d\d?)[-/月](\d\d?)日?(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)? ?(?:Z|UTC|\+00:?00)?)?$`)

// DateSpellings returns the ways in which programs write a date, the plainest first.
// It returns nil unless cell starts with the year: only then is the order of its parts sure.
func DateSpellings(cell string) []string {
	if year, rest := CutDigits(cell); len(year) != 4 || rest == "" {
		return nil
	}
	parts := yearFirst().FindStringSubmatch(cell)
	if parts == nil {
		return nil
	}
	for k, part := range parts[2:] {
		parts[2+k] = "00"[len(part):] + part
	}
	day, clock := strings.Join(parts[1:4], "-"), strings.Join(parts[4:], ":")
	all := []string{day + " " + clock, day + " " + clock + "+00:00"}
	for _, end := range []string{"", "Z", ".000", ".000Z"} {
		all = append(all, day+"T"+clock+end)
	}
	if clock == "00:00:00" {
		slashed := parts[1] + "/" + strings.TrimPrefix(parts[2], "0") + "/" + strings.TrimPrefix(parts[3], "0")
		all = append([]string{day, slashed}, all...)
	}
	return all
}

// CutUnit splits a quantity such as 71.9 kg or 120m2. The unit is "" if the cell ends in none.
func CutUnit(cell string) (number, unit string) {
	const longest = 12
	at := strings.IndexFunc(cell, func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(`°℃℉㎡㎏‰"/`, r) })
	if _, plain := ParseNumber(cell); at <= 0 || plain {
		return cell, ""
	}
	number, unit = strings.TrimSpace(cell[:at]), cell[at:]
	name := strings.TrimSuffix(strings.TrimSuffix(unit, "2"), "3")
	tooLong := utf8.RuneCountInString(unit) > longest || strings.Count(unit, " ") > 1
	noName := strings.ContainsAny(name, "0123456789") || strings.Trim(name, "/") == ""
	if tooLong || noName {
		return cell, ""
	}
	return number, unit
}

// UnitKey is shared by the spellings of one unit: kg and KG, year and years.
func UnitKey(unit string) string {
	key := strings.TrimSuffix(Fold(unit), ".")
	if len(key) > 2 && !strings.Contains(key, "/") {
		return strings.TrimSuffix(key, "s")
	}
	return key
}

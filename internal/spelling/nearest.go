package spelling

import (
	"slices"
	"unicode"
)

// Nearest returns the one of names that is most like name, or "" if none is close. Only letters and digits count,
// and a third of them may differ: monthly_charges is near MonthlyCharges, and so is MontlyCharge.
func Nearest(name string, names []string) (nearest string) {
	want := lettersOf(name)
	fewest := len(want)/3 + 1
	for _, other := range names {
		if n := edits(want, lettersOf(other)); n < fewest {
			nearest, fewest = other, n
		}
	}
	return nearest
}

func lettersOf(name string) []rune {
	const most = 100
	letters := slices.DeleteFunc([]rune(Fold(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return letters[:min(len(letters), most)]
}

// edits returns the Levenshtein distance.
func edits(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

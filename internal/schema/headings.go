package schema

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/spelling"
)

// These headings only break ties that a column's values leave. They are matched against [words].
var (
	// A program wrote the column, to name the rows.
	unnamedHeading = regexp.MustCompile(`^(|unnamed \d+( \d+)?|index level \d+)$`)
	// Whole numbers are codes, and measure nothing.
	codeHeading = regexp.MustCompile(`(^| |\p{Han}|row|user|customer|patient|passenger|student|sample)id$|` +
		`(^| |post|zip)code$|^zip$|[编編][号號码碼]$|[邮郵][编編]$`)
	// Long whole numbers are identifiers.
	serialHeading = regexp.MustCompile(`^(uuid|ssn|(tele)?phone)$|. (no|number)$|[号號][码碼]?$`)
	// Whole numbers that never recur count the rows.
	counterHeading = regexp.MustCompile(`^(index|idx|level 0|row( ?names?)?|no|序[号號])$|^id `)
	// Texts that never recur are names, even in a handful of rows.
	nameHeading = regexp.MustCompile(`(^| |sur)name$|^(姓名|名字)$`)
	// Long texts name something, and say nothing.
	properHeading = regexp.MustCompile(`name$|(^| )address$|(姓名|名字|名[称稱]|地址|住址)$`)
	// Whole numbers in the range of a spreadsheet's days are dates.
	dateHeading = regexp.MustCompile(`(^| )date$|日期$`)

	// The column is the label, wherever it stands.
	labelHeading = regexp.MustCompile(`^(labels?|target|class|标签|標籤|类别|類別)$`)
	// Of those, these name an ordinary category just as often.
	categoryHeading = regexp.MustCompile(`^(class|类别|類別)$`)
	// The column is the label, if it is the last.
	outcomeHeading = regexp.MustCompile(`^(t|y|outcome|result|response|diagnosis|species|churn|.+ (label|target)|.*[结結]果)$`)
	// The column is a likely label, if it has two values.
	answerHeading = regexp.MustCompile(`^(\w{3,}[^e]ed|survival|(is|has) .+|是否.+)$`)
)

// words returns a heading in lower case, with one space between its words: CustomerId and customer_id are the same.
func words(heading string) string {
	var spaced []rune
	var last rune
	for _, r := range heading {
		if unicode.IsLower(last) && unicode.IsUpper(r) {
			spaced = append(spaced, ' ')
		}
		spaced, last = append(spaced, r), r
	}
	apart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(spelling.Fold(string(spaced)), apart), " ")
}

// namesRows reports whether a heading, in [words], is one that row numbers or identifiers have.
func namesRows(heading string) bool {
	return unnamedHeading.MatchString(heading) || codeHeading.MatchString(heading) || counterHeading.MatchString(heading)
}

package schema

import (
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/spelling"
)

// These headings only break ties that a column's values leave. They are matched against [words].
var (
	// A program wrote the column, to name the rows.
	unnamedHeading = spelling.Pattern(`^(|unnamed \d+( \d+)?|index level \d+)$`)
	// Whole numbers are codes, and measure nothing.
	codeHeading = spelling.Pattern(`(^| |\p{Han}|row|user|customer|patient|passenger|student|sample)id$|` +
		`(^| |post|zip)code$|^zip$|[编編][号號码碼]$|[邮郵][编編]$`)
	// Long whole numbers are identifiers.
	serialHeading = spelling.Pattern(`^(uuid|ssn|(tele)?phone)$|. (no|number)$|[号號][码碼]?$`)
	// Whole numbers that never recur count the rows.
	counterHeading = spelling.Pattern(`^(index|idx|level 0|row( ?names?)?|no|序[号號])$|^id `)
	// Texts that never recur are names, even in a handful of rows.
	nameHeading = spelling.Pattern(`(^| |sur)name$|^(姓名|名字)$`)
	// Long texts name something, and say nothing.
	properHeading = spelling.Pattern(`name$|(^| )address$|(姓名|名字|名[称稱]|地址|住址)$`)
	// Whole numbers in the range of a spreadsheet's days are dates.
	dateHeading = spelling.Pattern(`(^| )date$|日期$`)

	// The column is the label, wherever it stands.
	labelHeading = spelling.Pattern(`^(labels?|target|class|标签|標籤|类别|類別)$`)
	// Of those, these name an ordinary category just as often.
	categoryHeading = spelling.Pattern(`^(class|类别|類別)$`)
	// The column is the label, if it is the last.
	outcomeHeading = spelling.Pattern(`^(t|y|outcome|result|response|diagnosis|species|churn|.+ (label|target)|.*[结結]果)$`)
	// The column is a likely label, if it has two values.
	answerHeading = spelling.Pattern(`^(\w{3,}[^e]ed|survival|(is|has) .+|是否.+)$`)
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
	return unnamedHeading().MatchString(heading) || codeHeading().MatchString(heading) || counterHeading().MatchString(heading)
}

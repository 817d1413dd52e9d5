package schema

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// Unlabelled sums up the rows that were skipped for want of a label.
type Unlabelled struct {
	Rows   int
	Gaps   map[string]int // cells, by their spelling
	Likely []int          // other columns that could be the label, if that is a guess
}

// Merge adds the rows of a later part of the file.
func (u *Unlabelled) Merge(later Unlabelled) {
	u.Rows += later.Rows
	if u.Gaps == nil {
		u.Gaps = map[string]int{}
	}
	for gap, n := range later.Gaps {
		u.Gaps[gap] += n
	}
	if u.Likely == nil {
		u.Likely = later.Likely
	}
}

func (u *Unlabelled) spellings() *message.Message {
	var all []any
	for _, gap := range slices.Sorted(maps.Keys(u.Gaps)) {
		if gap == "" {
			all = append(all, message.New("columns:empty"))
		} else {
			all = append(all, strconv.Quote(gap))
		}
	}
	return message.List(all)
}

// Labelled returns the rows of t that have every label, or nil if all do. It adds the others to skipped.
func (p *Plan) Labelled(t *table.Table, skipped *Unlabelled) []int {
	var lacking []bool
	found := Unlabelled{Gaps: map[string]int{}}
	for k, j := range p.Labels {
		c := &t.Columns[j]
		gaps := make([]bool, len(c.Levels))
		for level, name := range c.Levels {
			gaps[level] = isTextGap(name) && !p.isClass(k, name)
		}
		if !slices.Contains(gaps, true) {
			continue
		}
		if lacking == nil {
			lacking = make([]bool, t.Rows)
		}
		for i, code := range c.Codes {
			if gaps[code] {
				lacking[i] = true
				found.Gaps[c.Levels[code]]++
			}
		}
	}
	if lacking == nil {
		return nil
	}
	rows := make([]int, 0, t.Rows)
	for i, lacks := range lacking {
		if !lacks {
			rows = append(rows, i)
		}
	}
	found.Rows = t.Rows - len(rows)
	if p.LabelGuessed && skipped.Likely == nil {
		var all Survey
		p.surveyValues(&all, t)
		found.Likely = p.likelyLabels(&all)
	}
	skipped.Merge(found)
	return rows
}

// isClass reports whether the user, the file or the model makes a spelling of "missing" a class of label k.
func (p *Plan) isClass(k int, gap string) bool {
	same := func(class string) bool { return gap != "" && spelling.Fold(class) == spelling.Fold(gap) }
	if slices.ContainsFunc(p.Spec.Classes, same) {
		return true
	}
	if p.binding != nil {
		label := p.binding.labels[k]
		return slices.ContainsFunc(label.Classes, same) || slices.ContainsFunc(label.RestGaps, same)
	}
	j := p.Labels[k]
	isMinus := gap == "–" && p.columns[j].signed
	return isMinus || same(p.Spec.Positive) || p.stands(j, gap) || mayBeClass(gap) && p.columns[j].vouched
}

// mayBeClass reports whether a spelling of "missing" is also a name, as NA is for North America and . for a full stop.
func mayBeClass(gap string) bool {
	return gap == "." || gap != "" && unicode.IsLetter([]rune(gap)[0]) && spelling.Fold(gap) != "nan"
}

// isTextGap is narrower than spelling.IsGap, since some of its words are the names of classes and categories.
func isTextGap(cell string) bool {
	names := []string{"none", "nil", "missing", "unknown", "-", "--", "---", "缺失", "未知"}
	return spelling.IsGap(cell) && !slices.Contains(names, spelling.Fold(cell))
}

// Skipped tells of the rows with no label, once the file is read. If the label was a guess, they are an error
// where another column could be the label, or where they outnumber the labelled.
func (p *Plan) Skipped(u Unlabelled, labelled int) ([]*message.Message, error) {
	if u.Rows == 0 {
		return nil, nil
	}
	if p.binding != nil {
		return u.notices(), nil
	}
	p.skipped = u // The fit tells of them, or asks.
	if j := p.Labels[0]; p.LabelGuessed && !p.Spec.AsGiven && (u.Likely != nil || u.Rows > labelled) {
		return nil, p.fault(j, message.New("columns:label_gaps", "n", u.Rows, "rows", u.Rows+labelled,
			"spellings", u.spellings(), "next", p.suggestLabel(u.Likely), "ref", p.ref(j)))
	}
	return nil, nil
}

func (u *Unlabelled) notices() []*message.Message {
	if u.Rows == 0 {
		return nil
	}
	return []*message.Message{message.New("columns:skipped", "n", u.Rows, "spellings", u.spellings())}
}

// doubtGaps asks whether a spelling of "missing" is a class, if the classes are not numbers,
// and it is about as common as one of them or written in capitals as they are.
func (p *Plan) doubtGaps(tally *Tally, j int) error {
	classes := cells(tally.Levels)
	if classes.All(spelling.IsNumeric) {
		return nil
	}
	inCapitals := func(name string) bool {
		return len(name) > 1 && name == strings.ToUpper(name) && name != strings.ToLower(name)
	}
	for _, gap := range slices.Sorted(maps.Keys(p.skipped.Gaps)) {
		n := p.skipped.Gaps[gap]
		common := n > 1 && 2*n >= slices.Min(tally.Counts)
		if mayBeClass(gap) && (common || gap == strings.ToUpper(gap) && classes.All(inCapitals)) {
			return p.fault(j, message.New("columns:class_or_gap", "gap", gap, "n", n, "ref", p.ref(j)))
		}
	}
	return nil
}

package schema

import (
	"slices"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// MaxClasses is the most classes that a label may have.
const MaxClasses = 10_000

// JudgeLabels accepts or refuses the labels by all the rows, before some are held out of the fit.
func (p *Plan) JudgeLabels(all *table.Table) error {
	if p.binding != nil {
		return nil
	}
	var s Survey
	p.surveyValues(&s, all)
	for _, j := range p.Labels {
		if err := p.fitLabel(new(Fit), &s, j); err != nil {
			return err
		}
	}
	p.judged = true
	return nil
}

func (p *Plan) fitLabel(f *Fit, s *Survey, j int) error {
	tally := &s.Columns[j]
	if !p.judged && !p.columns[j].vouched && !p.Spec.AsGiven && p.Spec.Classes == nil {
		if err := p.doubtLabel(s, j); err != nil {
			return err
		}
		if err := p.doubtGaps(tally, j); err != nil {
			return err
		}
	}
	if len(tally.Levels) > MaxClasses {
		return p.fault(j, message.New("columns:many_classes", "limit", MaxClasses, "hint", p.suggestLabel(p.likelyLabels(s))))
	}
	if !p.judged && p.Info.HeaderGuessed && !p.Info.Header && startsWithStray(tally, s.Rows) {
		return p.fault(j, message.New("columns:stray_first", "label", tally.Levels[0]))
	}
	classes, counts, err := p.classesOf(f, tally, j)
	if err != nil {
		return err
	}
	classes = p.withImpliedClass(f, classes, s.Rows)
	var found []*message.Message
	for _, class := range classes {
		found = append(found, message.New("columns:class_rows", "class", class, "n", counts[class]))
	}
	if len(classes) < 2 {
		return p.fault(j, message.New("columns:one_class", "found", found[0], "next", p.suggestLabel(p.likelyLabels(s))))
	}
	label := feature.Label{Name: p.name(j), Position: j + 1, Classes: classes}
	if p.Spec.Positive != "" {
		positive := spelling.NewMatcher(classes).Find(p.Spec.Positive)
		if positive < 0 {
			cause := message.New("columns:no_positive", "class", p.Spec.Positive, "found", message.List(found))
			return p.misfit(j, cause, "positive")
		}
		setPositive(&label, positive)
	}
	if len(p.Labels) > 1 && len(label.Classes) > 2 {
		cause := message.New("columns:not_two_classes", "found", message.List(found))
		if p.Spec.Classes != nil {
			return p.misfit(j, cause, "classes")
		}
		return p.fault(j, cause)
	}
	f.Labels = append(f.Labels, label)
	return nil
}

// misfit is the fault of a label that does not suit an option. Of several labels, every one must.
func (p *Plan) misfit(j int, cause *message.Message, option string) error {
	if len(p.Labels) > 1 {
		cause = message.WithHint(cause, message.New("columns:every_label", "flag", message.Option{Name: option}))
	}
	return p.fault(j, cause)
}

// setPositive leaves a label two classes: that one, and the other or all the rest.
func setPositive(label *feature.Label, positive int) {
	classes := label.Classes
	if len(classes) == 2 {
		label.Classes = []string{classes[1-positive], classes[positive]}
		return
	}
	label.Classes, label.Rest = []string{"not " + classes[positive], classes[positive]}, true
	for k, class := range classes {
		if k != positive && isTextGap(class) {
			label.RestGaps = append(label.RestGaps, class)
		}
	}
}

// startsWithStray reports whether the first label is a lone number among words, a lone word among numbers,
// or far from all the others.
func startsWithStray(tally *Tally, rows int) bool {
	if len(tally.Levels) < 3 || tally.Counts[0] > 1 || rows < 4*len(tally.Levels) {
		return false
	}
	var others []float64
	for _, level := range tally.Levels[1:] {
		if value, ok := spelling.ParseNumber(level); ok {
			others = append(others, value)
		}
	}
	first, numeric := spelling.ParseNumber(tally.Levels[0])
	if len(others) < len(tally.Levels)-1 {
		return numeric && others == nil
	}
	low, high := slices.Min(others), slices.Max(others)
	return !numeric || max(first-high, low-first) >= 2*(high-low)
}

// mergeSpellings returns the sorted names in a text column, each as first written, and how many rows each has.
func (p *Plan) mergeSpellings(f *Fit, tally *Tally, j int) ([]string, map[string]int, error) {
	var kept []string
	var merged []*message.Message
	first, counts, isLabel := map[string]string{}, map[string]int{}, slices.Contains(p.Labels, j)
	distinct := p.distinctByCase(tally, j, isLabel)
	for k, level := range tally.Levels {
		if !isLabel && isTextGap(level) && !p.stands(j, level) { // Rows with no label are gone by now.
			continue
		}
		key := p.spellingKey(j, level, isLabel)
		if distinct[key] {
			key = "=" + level
		}
		name, known := first[key]
		switch {
		case !known:
			name, first[key], kept = level, level, append(kept, level)
		case p.Spec.Case == "" && isLabel && caseMayMatter(name, level, tally):
			return nil, nil, p.fault(j, message.New("columns:one_or_two", "one", name, "other", level))
		default:
			merged = append(merged, message.New("columns:read_as", "cell", level, "name", name))
		}
		counts[name] += tally.Counts[k]
	}
	for _, value := range p.Info.Declared[j] {
		if _, found := counts[value]; !found && p.Spec.AsGiven {
			kept = append(kept, value)
		}
	}
	if merged != nil {
		f.Notices = append(f.Notices, message.New("columns:merged", "name", p.name(j), "spellings", message.List(merged)))
	}
	spelling.SortNames(kept)
	if isLabel && len(kept) == 2 && !p.Spec.Version2 && negates(kept[1], kept[0]) {
		slices.Reverse(kept)
	}
	return kept, counts, nil
}

// distinctByCase returns the spelling keys under which letter case tells values apart, as in the genes Aa and aa.
// There two spellings are both common, so neither is a slip. Yes and YES are still one class.
func (p *Plan) distinctByCase(tally *Tally, j int, isLabel bool) map[string]bool {
	const often, lopsided = 3, 20
	distinct, commonest := map[string]bool{}, map[string]int{}
	for k, level := range tally.Levels {
		if p.Spec.Case != "" || tally.Counts[k] < often {
			continue
		}
		key := p.spellingKey(j, level, isLabel)
		rival, found := commonest[key]
		if other := tally.Levels[rival]; found && strings.EqualFold(level, other) {
			n, m := tally.Counts[k], tally.Counts[rival]
			if lopsided*min(n, m) >= max(n, m) && (!isLabel || caseMayMatter(level, other, tally)) {
				distinct[key] = true
			}
		}
		if !found || tally.Counts[k] > tally.Counts[rival] {
			commonest[key] = k
		}
	}
	return distinct
}

const negativeSigns = "-−–负負反阴陰差無"

// unsigned drops a plus or a minus, and turns a Chinese negative into its positive.
var unsigned = strings.NewReplacer("+", "", "-", "", "−", "", "–", "",
	"负", "正", "負", "正", "反", "正", "阴", "阳", "陰", "陽", "差", "好", "無", "有")

// negates reports whether two names differ only in their signs, and a has the negative one.
func negates(a, b string) bool {
	a, b = spelling.Fold(a), spelling.Fold(b)
	return unsigned.Replace(a) == unsigned.Replace(b) &&
		strings.ContainsAny(a, negativeSigns) && !strings.ContainsAny(b, negativeSigns)
}

// stands reports whether a value of column j is to be taken just as it is written.
func (p *Plan) stands(j int, value string) bool {
	return value != "" && (p.Spec.AsGiven && slices.Contains(p.Labels, j) || slices.Contains(p.Info.Declared[j], value))
}

// spellingKey is shared by the values of column j that are one class or category.
// Of numbers, 1 and 1.0 are one, but not the versions 3.1 and 3.10, nor the codes 01 and 1.
func (p *Plan) spellingKey(j int, value string, isLabel bool) string {
	number, numeric := spelling.ParseNumber(value)
	asWritten := p.Spec.Case == feature.KeepCase
	if numeric {
		asWritten = number != float64(int64(number)) || !isLabel && cells{value}.HavePadding()
	}
	if asWritten || p.stands(j, value) {
		return "=" + value
	}
	return spelling.NameKey(value)
}

// caseMayMatter reports whether two labels that differ only in case could well be two classes:
// they are letters, or genes such as Aa and aa, or the only labels that there are.
func caseMayMatter(a, b string, tally *Tally) bool {
	letters := []rune(strings.ToLower(a))
	if _, numeric := spelling.ParseNumber(a); numeric || !strings.EqualFold(a, b) {
		return false
	}
	return len(letters) == 1 || len(letters) == 2 && letters[0] == letters[1] ||
		cells(tally.Levels).All(func(level string) bool { return strings.EqualFold(level, a) || isTextGap(level) })
}

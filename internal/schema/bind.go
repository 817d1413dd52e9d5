package schema

import (
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/bitset"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Binding ties the columns of a model to those of one file, and turns its tables into inputs and classes.
type Binding struct {
	Kinds   []table.Kind // how to read each column of the file
	Threads int          // as in [Plan]
	Labels  []int        // the file's column for each label; nil if they were not asked for

	// UnknownClasses are, for each label, the classes met that the model lacks. Their numbers follow its own.
	UnknownClasses [][]string
	CellCounts

	encoder *feature.Encoder
	labels  []feature.Label
	columns []int // the file's column for each of the encoder's; one that is absent follows the last of Kinds
	absent  int
	notices []*message.Message

	leniency Leniency
	compared comparison

	// assumed is the file's column for each label, if only the number of columns says so and no rows have been checked.
	assumed []int

	unseenInputs bitset.Set // those of Indexed.Unseen
}

// Bind finds an encoder's columns in a file: by name if both have names, else by position.
// It finds the label columns too if needLabels is set.
func Bind(e *feature.Encoder, labels []feature.Label, info table.Info, needLabels bool, leniency Leniency) (*Binding, error) {
	b := &Binding{encoder: e, labels: labels, leniency: leniency}
	b.Kinds = slices.Repeat([]table.Kind{table.Skip}, len(info.Names))
	switch {
	case info.Sparse && e.Indexed == nil:
		return nil, fileError(info, message.New("columns:file_sparse"))
	case !info.Sparse && e.Indexed != nil:
		return nil, fileError(info, message.New("columns:model_sparse"))
	}
	find, err := b.finder(info)
	if err != nil {
		return nil, err
	}
	var missing []string
	for _, c := range e.Columns {
		j := find(c.Name, c.Position)
		if j < 0 || b.Kinds[j] != table.Skip {
			missing = append(missing, c.Name)
			b.columns = append(b.columns, len(b.Kinds)+b.absent)
			b.absent++
			continue
		}
		b.columns, b.Kinds[j] = append(b.columns, j), table.Text
		if c.Numeric() && !c.Spelt() {
			b.Kinds[j] = table.Number
		}
	}
	if err := b.allowAbsent(missing, info); err != nil {
		return nil, err
	}
	for k := 0; needLabels && k < len(labels); k++ {
		j := find(labels[k].Name, labels[k].Position)
		if j < 0 && len(info.Labels) == len(labels) {
			j = info.Labels[k]
		}
		if j < 0 || b.Kinds[j] != table.Skip {
			return nil, fileError(info, message.New("columns:missing_label", "name", labels[k].Name))
		}
		b.Labels, b.Kinds[j] = append(b.Labels, j), table.Text
	}
	for _, j := range b.assumed {
		b.Kinds[j] = table.Text
	}
	b.UnknownClasses = make([][]string, len(labels))
	return b, nil
}

// allowAbsent refuses a file that lacks some columns, unless it is forced and has any of the others.
func (b *Binding) allowAbsent(missing []string, info table.Info) error {
	if missing == nil {
		return nil
	}
	var quoted, unused []string
	for _, name := range missing {
		quoted = append(quoted, message.Quote(name))
	}
	if b.leniency == Force && len(missing) < len(b.columns) {
		b.notices = append(b.notices, message.New("columns:absent", "missing", message.List(quoted)))
		return nil
	}
	for j, name := range info.Names {
		if b.Kinds[j] == table.Skip {
			unused = append(unused, name)
		}
	}
	const mostTried = 10
	cause := message.New("columns:missing", "missing", message.List(quoted), "names", message.List(info.Names))
	for _, name := range missing[:min(len(missing), mostTried)] {
		if near := spelling.Nearest(name, unused); near != "" {
			return fileError(info, message.WithHint(cause, message.New("columns:nearest", "near", near, "name", name)))
		}
	}
	return fileError(info, cause)
}

// A finder gives the file's column for one of the training file's, or -1.
type finder func(name string, position int) int

func (b *Binding) finder(info table.Info) (finder, error) {
	e := b.encoder
	headings := make([]string, len(info.Names))
	for j := range headings {
		headings[j] = columnName(info, j)
	}
	matcher := spelling.NewMatcher(headings)
	if len(info.Prose) == 1 && len(e.Columns) == 1 { // Prose is a model's one input, whatever that is called.
		return func(name string, position int) int {
			if position == e.Columns[0].Position {
				return info.Prose[0]
			}
			return matcher.Find(name)
		}, nil
	}
	unnamed := func(c feature.Column) bool { return matcher.Find(c.Name) < 0 }
	byName := info.Header && (e.Header || !slices.ContainsFunc(e.Columns, unnamed))
	if byName || info.Sparse {
		return func(name string, _ int) int { return matcher.Find(name) }, nil
	}
	if info.Header != e.Header {
		b.notices = append(b.notices, message.New("columns:by_position"))
	}
	return b.positionFinder(info)
}

// positionFinder is the finder for a file that has all the training columns, all but the labels, or the inputs alone.
// Beside those it may have columns that are headed as identifiers.
func (b *Binding) positionFinder(info table.Info) (finder, error) {
	var all, unlabelled, inputs, labels []int
	for _, l := range b.labels {
		labels = append(labels, l.Position)
	}
	for position := 1; position <= min(b.encoder.FileColumns, len(info.Names)+len(labels)+1); position++ {
		all = append(all, position)
		if !slices.Contains(labels, position) {
			unlabelled = append(unlabelled, position)
		}
	}
	for _, c := range b.encoder.Columns {
		inputs = append(inputs, c.Position)
	}
	var every, plain []int // the file's columns, and those not headed as identifiers
	for j, name := range info.Names {
		every = append(every, j)
		if !info.Header || !namesRows(words(name)) {
			plain = append(plain, j)
		}
	}
	// An identifier is an input only if nothing else fits, or the label's heading shows that the columns line up.
	find, without := lineUp(every, all, unlabelled, inputs), lineUp(plain, all, unlabelled, inputs)
	readsIdentifier := func(position int) bool {
		_, isPlain := slices.BinarySearch(plain, find("", position))
		return find("", position) >= 0 && !isPlain
	}
	headedAsLabel := func(position int) bool {
		j := find("", position)
		return j >= 0 && (words(info.Names[j]) == "y" || labelHeading().MatchString(words(info.Names[j])))
	}
	doubtful := find == nil ||
		slices.ContainsFunc(slices.Concat(inputs, labels), readsIdentifier) && !slices.ContainsFunc(labels, headedAsLabel)
	if doubtful && without != nil {
		find = without
		b.notices = append(b.notices, message.New("columns:passed_identifiers", "n", len(every)-len(plain)))
	}
	if find == nil {
		return nil, fileError(info, message.New("columns:other_width",
			"n", len(every), "inputs", len(inputs), "trained", b.encoder.FileColumns))
	}
	for _, position := range labels {
		if j := find("", position); j >= 0 && len(info.Labels) == 0 {
			b.assumed = append(b.assumed, j)
		}
	}
	return find, nil
}

// lineUp returns a finder that pairs columns with the first layout of as many positions, or nil if there is none.
func lineUp(columns []int, layouts ...[]int) finder {
	at := slices.IndexFunc(layouts, func(layout []int) bool { return len(layout) == len(columns) })
	if at < 0 {
		return nil
	}
	return func(_ string, position int) int {
		if k, found := slices.BinarySearch(layouts[at], position); found {
			return columns[k]
		}
		return -1
	}
}

// Ready makes a table that was read by b.Kinds ready to compare or encode.
func (b *Binding) Ready(t *table.Table) error {
	if err := b.checkPositions(t); err != nil {
		return err
	}
	for range b.absent {
		t.Columns = append(t.Columns, table.Column{Kind: table.Text, Levels: []string{""}, Codes: make([]int32, t.Rows)})
	}
	spelt := map[int]*feature.Column{}
	for k, j := range b.columns {
		if c := &b.encoder.Columns[k]; c.Spelt() || c.Numeric() && j >= len(b.Kinds) {
			spelt[j] = c
		}
	}
	return readNumbers(t, spelt, func(int) bool { return false }, b.leniency)
}

// checkPositions refuses a file that was matched by position, if its first rows have no classes where the labels should be.
// Gaps, or one placeholder, will do.
func (b *Binding) checkPositions(t *table.Table) error {
	assumed := b.assumed
	b.assumed = nil
	for k, j := range assumed {
		label := &b.labels[k]
		classes := spelling.NewMatcher(label.Classes)
		var others []string
		known, fractions := 0, 0
		for _, level := range t.Columns[j].Levels {
			if classes.Find(level) >= 0 {
				known++
			} else if !spelling.IsGap(level) {
				others = append(others, strconv.Quote(level))
				if value, _ := spelling.ParseNumber(level); isFraction(value) {
					fractions++
				}
			}
		}
		unlike := known == 0 && len(others) > 1 || fractions > known
		if label.Rest { // Any value may then be a class, but hardly a dozen fractions.
			unlike = fractions > max(known, dozen)
		}
		if unlike {
			return t.ErrorAt(-1, "", message.New("columns:not_the_label", "position", j+1,
				"values", message.List(others[:min(len(others), 3)]), "classes", message.List(label.Classes)))
		}
	}
	return nil
}

// Bind ties a fit to the file that it was made from.
func (p *Plan) Bind(f *Fit) *Binding {
	b := &Binding{encoder: f.Encoder, labels: f.Labels, Kinds: p.Kinds, Labels: p.Labels}
	b.Threads, b.UnknownClasses = p.Threads, make([][]string, len(f.Labels))
	for _, c := range f.Encoder.Columns {
		b.columns = append(b.columns, c.Position-1)
	}
	return b
}

// Fresh returns a copy of b that has seen no rows, for its own inputs or those that have grown from them.
func (b *Binding) Fresh(e *feature.Encoder) *Binding {
	fresh := *b
	fresh.encoder, fresh.unseenInputs = e, nil
	fresh.CellCounts, fresh.UnknownClasses, fresh.compared = CellCounts{}, make([][]string, len(b.labels)), comparison{}
	return &fresh
}

// Plan returns the plan for training the bound model further. Spec may add sample weights, but not change the labels.
func (b *Binding) Plan(info table.Info, spec Spec) (*Plan, error) {
	p := &Plan{Info: info, Spec: spec, Kinds: slices.Clone(b.Kinds), Labels: b.Labels, binding: b}
	labels, err := FindColumns(info, "label", spec.Labels)
	if err != nil {
		return nil, err
	}
	if labels != nil && !slices.Equal(labels, b.Labels) {
		return nil, p.fault(labels[0], message.New("columns:other_label", "name", b.labels[0].Name))
	}
	if p.Weight, err = p.addColumn("sample-weight", spec.Weight, table.Number); err != nil {
		return nil, err
	}
	p.Split, err = p.addColumn("split-by", spec.SplitBy, table.Text)
	return p, err
}

// addColumn has a column that the model does not use read for an option. It returns -1 if the option names none.
func (p *Plan) addColumn(option, ref string, kind table.Kind) (int, error) {
	columns, err := FindColumns(p.Info, option, listOf(ref))
	if err != nil || columns == nil {
		return -1, err
	}
	j := columns[0]
	if p.Kinds[j] != table.Skip {
		return -1, p.fault(j, message.New("columns:model_reads", "option", message.Option{Name: option}))
	}
	p.Kinds[j] = kind
	return j, nil
}

// Inputs returns the file's column for each of the model's.
func (b *Binding) Inputs() []int { return b.columns }

// Classes returns, for each label, the class of each row of t. Every row must be [Plan.Labelled].
func (b *Binding) Classes(t *table.Table) ([][]int32, error) {
	all := make([][]int32, len(b.Labels))
	for k, j := range b.Labels {
		label, c := &b.labels[k], &t.Columns[j]
		known := spelling.NewMatcher(slices.Concat(label.Classes, b.UnknownClasses[k]))
		classes := make([]int32, len(c.Levels))
		for level, name := range c.Levels {
			classes[level] = int32(known.Find(name))
		}
		all[k] = make([]int32, t.Rows)
		for i, code := range c.Codes {
			switch {
			case classes[code] >= 0:
			case label.Rest:
				classes[code] = 0
			case len(b.UnknownClasses[k]) == maxUnknownClasses:
				return nil, t.ErrorAt(i, label.Name,
					message.New("columns:many_unknown", "limit", maxUnknownClasses, "classes", message.List(label.Classes)))
			default:
				classes[code] = int32(len(label.Classes) + len(b.UnknownClasses[k]))
				b.UnknownClasses[k] = append(b.UnknownClasses[k], c.Levels[code])
			}
			all[k][i] = classes[code]
		}
	}
	return all, nil
}

const maxUnknownClasses = 1000

// Notices tells what was assumed of the rows so far.
func (b *Binding) Notices() []*message.Message {
	notices := slices.Concat(b.notices, b.describe(b.encoder), b.Differences())
	for k, unknown := range b.UnknownClasses {
		if unknown != nil {
			notices = append(notices, message.New("columns:unknown_classes",
				"classes", message.List(unknown), "name", b.labels[k].Name))
		}
	}
	return notices
}

// Package schema decides what the columns of a file are, and ties the columns of a model to those of a file.
// All guessing of that kind lives here; docs/data.md gives the rules.
//
// A [Plan] gives each column its role from the first rows. A [Survey] of all the rows then gives a [Fit]:
// the classes, categories and ranges. A [Binding] reads any file by them.
package schema

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Spec is what the user says about the columns.
type Spec = feature.Spec

// A Plan gives each column of a training file its role.
type Plan struct {
	Info   table.Info
	Spec   Spec
	Kinds  []table.Kind // how to read each column
	Labels []int
	Weight int // -1: none
	Split  int // the column to split the rows by; -1: none

	// LabelGuessed is set if only its place made a column the label.
	LabelGuessed bool
	// Threads is how many may encode rows; 0: every core.
	Threads int
	// Bipolar is set if a neuron's outputs are to be -1 and 1.
	Bipolar bool

	columns []column
	binding *Binding // to the model that the file is read for, if there is one
	judged  bool     // whether the labels have been accepted on all the rows
	notices []*message.Message
	skipped Unlabelled // once the file has been read
}

// A column is what is known of one before all its rows are read.
type column struct {
	option    string           // that gave it its role, if any did
	vouched   bool             // whether the user or the file says that it holds categories
	text      bool             // whether it is free text
	sentences bool             // whether its first cells are
	signed    bool             // whether it is a label with the class +, beside which a dash is no gap
	list      []int            // the columns of the list that it comes from, or nil
	sample    cells            // its first cells without the gaps; nil for a matrix, and until they are asked for
	heading   string           // in [words]
	leftOut   *message.Message // why, if a guess left it out
	spelt     *feature.Column  // how it writes its numbers, if they are read as text: with a unit, or as dates
}

// NewPlan finds the columns that spec names in a file, and guesses at the others.
func NewPlan(info table.Info, spec Spec) (*Plan, error) {
	if spec.Version2 {
		spec.Case = cmp.Or(spec.Case, feature.MergeCase)
	}
	n := len(info.Names)
	p := &Plan{Info: info, Spec: spec, Kinds: make([]table.Kind, n), columns: make([]column, n), Weight: -1, Split: -1}
	for j, name := range info.Names {
		c := &p.columns[j]
		c.heading, c.vouched = words(name), info.Declared[j] != nil
	}
	for name, members := range listsOf(info) {
		for _, j := range members {
			p.columns[j].heading, p.columns[j].list = words(name), members
		}
	}
	if err := p.takeOptions(); err != nil {
		return nil, err
	}
	if p.Labels == nil {
		p.Labels = info.Labels
	}
	for j := range p.columns {
		if err := p.guessColumn(j); err != nil {
			return nil, err
		}
	}
	if p.Labels == nil {
		if err := p.guessLabel(); err != nil {
			return nil, err
		}
	}
	for _, j := range p.Labels {
		p.Kinds[j], p.columns[j].leftOut, p.columns[j].spelt, p.columns[j].text = table.Text, nil, nil, false
		p.columns[j].signed = slices.Contains(p.sample(j), "+")
	}
	p.keepOnlyInputs()
	for j, c := range p.columns {
		if c.sentences && p.Kinds[j] == table.Auto && !spec.Version2 {
			p.readAsText(j)
			ignore := message.Option{Name: "ignore", Value: p.ref(j)}
			p.notices = append(p.notices, message.New("columns:sentences", "name", p.name(j), "option", ignore))
		}
	}
	return p, nil
}

// takeOptions gives their roles to the columns that the user names.
func (p *Plan) takeOptions() error {
	s := p.Spec
	for _, role := range []struct {
		option string
		refs   []string
		kind   table.Kind
	}{
		{"label", s.Labels, table.Text},
		{"split-by", listOf(s.SplitBy), table.Text},
		{"ignore", s.Ignore, table.Skip},
		{"sample-weight", listOf(s.Weight), table.Number},
		{"numeric", s.Numeric, table.Number},
		{"text", s.Text, table.Text},
		{"categorical", s.Categorical, table.Text},
	} {
		named, err := FindColumns(p.Info, role.option, role.refs)
		if err != nil {
			return err
		}
		for _, j := range named {
			c := &p.columns[j]
			c.vouched = c.vouched || role.option == "categorical"
			switch {
			case c.option == "":
				c.option, p.Kinds[j] = role.option, role.kind
			case c.option == "label" && role.option == "categorical":
			case c.option == "split-by" && role.option == "ignore":
			case c.option != role.option || c.option == "label":
				return p.fault(j, message.New("columns:two_roles",
					"one", message.Option{Name: c.option}, "other", message.Option{Name: role.option}))
			}
			switch role.option {
			case "label":
				p.Labels = append(p.Labels, j)
			case "sample-weight":
				p.Weight = j
			case "split-by":
				p.Split = j
			}
		}
	}
	return nil
}

func listOf(ref string) []string {
	if ref == "" {
		return nil
	}
	return []string{ref}
}

// FindColumns returns the places of the columns that an option gives by name or by number.
// A ref is one name, or else several with commas. The name of a list stands for all its columns.
func FindColumns(info table.Info, option string, refs []string) ([]int, error) {
	if len(refs) == 0 {
		return nil, nil
	}
	headings, lists := spelling.NewMatcher(info.Names), listsOf(info)
	var columns []int
	for _, list := range refs {
		parts := []string{list}
		if headings.Find(list) < 0 {
			parts = strings.Split(list, ",")
		}
		for _, ref := range parts {
			j := headings.Find(ref)
			if members := lists[ref]; j < 0 && members != nil {
				columns = append(columns, members...)
				continue
			}
			number, err := strconv.Atoi(strings.TrimSpace(ref))
			if j < 0 && err == nil && number <= len(info.Names) {
				j = number - 1
			}
			if j < 0 {
				return nil, noSuchColumn(info, option, ref)
			}
			columns = append(columns, j)
		}
	}
	return columns, nil
}

// listsOf returns the columns of each list that a reader has flattened, as v into v[0] and v[1].
func listsOf(info table.Info) map[string][]int {
	lists := map[string][]int{}
	for j, column := range info.Names {
		if name := spelling.ListName(column); name != "" {
			lists[name] = append(lists[name], j)
		}
	}
	maps.DeleteFunc(lists, func(_ string, members []int) bool { return len(members) < 2 }) // as weight[kg]
	return lists
}

func noSuchColumn(info table.Info, option, ref string) error {
	next := message.New("columns:choose", "n", len(info.Names), "names", message.List(info.Names))
	if info.HeaderGuessed && !info.Header {
		next = message.Clauses(next, message.New("columns:add_header"))
	}
	return fileError(info, message.New("columns:none_such", "option", message.Option{Name: option}, "name", ref, "hint", next))
}

func fileError(info table.Info, cause *message.Message) error {
	return &table.Error{Source: info.Source, Cause: cause}
}

func (p *Plan) fault(j int, cause *message.Message) error {
	return &table.Error{Source: p.Info.Source, Column: p.name(j), Cause: cause}
}

func (p *Plan) name(j int) string { return columnName(p.Info, j) }

func columnName(info table.Info, j int) string {
	if info.Names[j] == "" {
		return "x" + strconv.Itoa(j+1)
	}
	return info.Names[j]
}

// ref is how to name column j in an option.
func (p *Plan) ref(j int) string {
	if !p.Info.Header || p.Info.Names[j] == "" {
		return strconv.Itoa(j + 1)
	}
	return p.Info.Names[j]
}

// isInput reports whether column j is read, and is no label, weight or column to split by.
func (p *Plan) isInput(j int) bool {
	return p.Kinds[j] != table.Skip && j != p.Weight && j != p.Split && !slices.Contains(p.Labels, j)
}

// Ready makes a table that was read by p.Kinds ready to survey or encode.
func (p *Plan) Ready(t *table.Table) error {
	if p.binding != nil {
		return p.binding.Ready(t)
	}
	spelt := map[int]*feature.Column{}
	for j, c := range p.columns {
		if c.spelt != nil {
			spelt[j] = c.spelt
		}
	}
	return readNumbers(t, spelt, func(j int) bool { return p.columns[j].option == "" }, Refuse)
}

// Weights returns the sample weights of t, or nil if the plan has none.
func (p *Plan) Weights(t *table.Table) ([]float64, error) {
	if p.Weight < 0 {
		return nil, nil
	}
	weights := make([]float64, t.Rows)
	for i := range weights {
		weights[i] = t.Numbers.Values[i*t.Numbers.Cols+t.Columns[p.Weight].At]
		if !(weights[i] >= 0) {
			return nil, t.ErrorAt(i, p.name(p.Weight), message.New("columns:bad_weight"))
		}
	}
	return weights, nil
}

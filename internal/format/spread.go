package format

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A spread reads another reader's columns, but for its lists: their labels' columns stand in their place.
type spread struct {
	table.Reader
	info    table.Info
	opt     Options
	labels  map[int][]string // of the lists, by their columns in Reader
	single  []int            // the lists that a model knows as plain columns
	starts  []int            // where each of Reader's columns starts among these, and where the last ends
	notices []*message.Message
	told    map[int]bool // the lists in which a label that the model lacks was met
}

func newSpread(r table.Reader, labels map[int][]string, opt Options) *spread {
	inner := r.Info()
	s := &spread{Reader: r, info: inner, opt: opt, labels: labels, starts: []int{0}, told: map[int]bool{}}
	var names []string
	for j, name := range inner.Names {
		switch listed, isList := labels[j]; {
		case !isList:
			names = append(names, name)
		case listed == nil:
			s.notices = append(s.notices, PassOver(&s.info, name))
		}
		for _, label := range labels[j] {
			names = append(names, labelName(name, label))
		}
		s.starts = append(s.starts, len(names))
	}
	s.info = rearranged(s.info, names, s.starts)
	return s
}

func (s *spread) Info() table.Info { return s.info }

func (s *spread) Notices() []*message.Message { return slices.Concat(s.notices, s.Reader.Notices()) }

func (s *spread) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	if len(kinds) != len(s.info.Names) {
		return nil, Fault(s.info.Source, 0, "table:kinds", "n", len(s.info.Names), "kinds", len(kinds))
	}
	inner := make([]table.Kind, len(s.starts)-1)
	for j := range inner {
		if _, isList := s.labels[j]; isList {
			inner[j] = table.Text
		} else {
			inner[j] = kinds[s.starts[j]]
		}
	}
	if limit > 0 {
		limit = 1 + limit/(1+len(kinds)/len(inner))
	}
	t, err := s.Reader.Read(ctx, inner, limit)
	if err != nil {
		return nil, err
	}
	if err := s.checkSingle(t); err != nil {
		return nil, err
	}
	columns, width := make([]table.Column, len(kinds)), t.Numbers.Cols
	for j, c := range t.Columns {
		if _, isList := s.labels[j]; !isList {
			columns[s.starts[j]] = c
			continue
		}
		for k := s.starts[j]; k < s.starts[j+1]; k++ {
			if columns[k] = (table.Column{Name: s.info.Names[k], Kind: kinds[k]}); kinds[k] == table.Auto || kinds[k] == table.Number {
				columns[k].Kind, columns[k].At = table.Number, width
				width++
			}
		}
	}
	if err := checkMemory(s.opt, t.Source, int64(t.Rows)*int64(4*len(kinds)+8*width)); err != nil {
		return nil, err
	}
	widen(t, width-t.Numbers.Cols)
	for _, j := range slices.Sorted(maps.Keys(s.labels)) {
		own, list := columns[s.starts[j]:s.starts[j+1]], &t.Columns[j]
		unknown := markLabels(t.Numbers, own, list, spelling.NewMatcher(s.labels[j]))
		if used := len(own) > 0 && own[0].Kind != table.Skip; used && unknown != "" && !s.told[j] {
			s.notices = append(s.notices, message.New("table:unknown_listed", "name", list.Name, "label", unknown))
			s.told[j] = true
		}
	}
	t.Columns = columns
	return t, nil
}

// checkSingle refuses a row with several labels in a list of which a model takes one. If forced, it makes a gap of them.
func (s *spread) checkSingle(t *table.Table) error {
	for _, j := range s.single {
		c := &t.Columns[j]
		for code, cell := range c.Levels {
			if !strings.Contains(cell, between) {
				continue
			}
			if !s.opt.Force {
				cause := message.New("table:several_listed", "labels", Quoted(strings.Split(cell, between)))
				return t.ErrorAt(slices.Index(c.Codes, int32(code)), c.Name, cause)
			}
			c.Levels[code] = ""
		}
	}
	return nil
}

// markLabels fills the column of each label with 1 where the list has it, and 0 elsewhere.
// It returns the first label that has no column, if there is one.
func markLabels(x *matrix.Matrix, columns []table.Column, list *table.Column, labels spelling.Matcher) (unknown string) {
	for k := range columns {
		if c := &columns[k]; c.Kind == table.Text {
			c.Levels, c.Codes = []string{"0", "1"}, make([]int32, x.Rows)
		}
	}
	places := make([][]int, len(list.Levels))
	for code, cell := range list.Levels {
		for label := range strings.SplitSeq(cell, between) {
			if k := labels.Find(label); k >= 0 {
				places[code] = append(places[code], k)
			} else {
				unknown = cmp.Or(unknown, label)
			}
		}
	}
	for i, code := range list.Codes {
		for _, k := range places[code] {
			switch c := &columns[k]; c.Kind {
			case table.Text:
				c.Codes[i] = 1
			case table.Number:
				x.Values[i*x.Cols+c.At] = 1
			}
		}
	}
	return unknown
}

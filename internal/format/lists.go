package format

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// Lists are flattened by one level. A list v of numbers that has one length gives the columns v[0], v[1], ….
// A list of labels gives a column of 0 and 1 for each label, such as v[lunch]; but if no row has two, v is a plain column.

// mostListed is how many different labels the lists of a column may hold. More are a text's words, or the like.
const mostListed = 1000

// between sets the labels in a cell apart.
const between = "\x1f"

// ListCell makes one cell of a row's labels, for [SpreadLists].
func ListCell(labels []string) string { return strings.Join(labels, between) }

// ItemName names the column of one place or label of a list.
func ItemName(list, item string) string { return list + "[" + item + "]" }

// ListName returns v for the column v[0] or v[lunch], and "" for a name of any other form.
func ListName(column string) string {
	if list, _, found := strings.Cut(column, "["); found && strings.HasSuffix(column, "]") {
		return list
	}
	return ""
}

// A ListOpener returns a reader, and those of its columns whose cells are made by [ListCell].
type ListOpener func() (r table.Reader, lists []int, err error)

// SpreadLists returns the reader that open gives, with a column for each label of its lists.
// The labels are those of the model that it reads for. With none, a second reader first finds them.
func SpreadLists(open ListOpener, opt Options) (table.Reader, error) {
	r, lists, err := open()
	if err != nil || lists == nil {
		return r, err
	}
	info, labels := r.Info(), map[int][]string{}
	if predicting(opt) {
		for _, j := range lists {
			for _, name := range opt.KnownNames {
				if label, ok := strings.CutPrefix(name, info.Names[j]+"["); ok {
					labels[j] = append(labels[j], strings.TrimSuffix(label, "]"))
				}
			}
		}
		return newSpread(r, labels, opt), nil
	}
	labels, err = findLabels(r, lists)
	if err = errors.Join(err, r.Close()); err != nil {
		return nil, err
	}
	if r, _, err = open(); err != nil {
		return nil, err
	}
	s := newSpread(r, labels, opt)
	return s, CheckWidth(opt, info.Source, len(s.info.Names))
}

// readLists is [SpreadLists] for a stream, which it keeps if it must be read twice.
func readLists(r io.Reader, opt Options, open func(io.Reader) (table.Reader, []int, error)) (table.Reader, error) {
	head := &recorder{r: r}
	first, lists, err := open(head)
	head.stopped = true
	if err != nil || lists == nil || predicting(opt) {
		return SpreadLists(func() (table.Reader, []int, error) { return first, lists, err }, opt)
	}
	kept, err := memory.NewSpool(io.MultiReader(&head.read, r))
	if err != nil {
		return nil, err
	}
	spreadOut, err := SpreadLists(func() (table.Reader, []int, error) { return open(io.NewSectionReader(kept, 0, kept.Size())) }, opt)
	if err != nil {
		return nil, errors.Join(err, kept.Close())
	}
	spreadOut.(*spread).kept = kept
	return spreadOut, nil
}

// A recorder keeps what is read, until it is stopped.
type recorder struct {
	r       io.Reader
	read    bytes.Buffer
	stopped bool
}

func (r *recorder) Read(p []byte) (int, error) {
	n, err := r.r.Read(p)
	if !r.stopped {
		r.read.Write(p[:n])
	}
	return n, err
}

// findLabels returns the sorted labels of each list in which some row has several. One that has too many gets none.
func findLabels(r table.Reader, lists []int) (map[int][]string, error) {
	kinds := slices.Repeat([]table.Kind{table.Skip}, len(r.Info().Names))
	found, labels := map[int]map[string]string{}, map[int][]string{}
	for _, j := range lists {
		kinds[j], found[j] = table.Text, map[string]string{}
	}
	for {
		t, err := r.Read(context.Background(), kinds, 1<<20)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, j := range lists {
			for _, cell := range t.Columns[j].Levels {
				for label := range strings.SplitSeq(cell, between) {
					if key := spelling.NameKey(label); key != "" && found[j][key] == "" && len(found[j]) <= mostListed {
						found[j][key] = strings.Clone(label)
					}
				}
				if strings.Contains(cell, between) {
					labels[j] = nil
				}
			}
		}
	}
	for j := range labels {
		if len(found[j]) <= mostListed {
			labels[j] = slices.Collect(maps.Values(found[j]))
			spelling.SortNames(labels[j])
		}
	}
	return labels, nil
}

// A spread reads another reader's columns, but for its lists: their labels' columns stand in their place.
type spread struct {
	table.Reader
	info    table.Info
	opt     Options
	labels  map[int][]string // of the lists, by their columns in Reader
	starts  []int            // where each of Reader's columns starts among these, and where the last ends
	notices []*message.Message
	kept    io.Closer // may be nil
}

func newSpread(r table.Reader, labels map[int][]string, opt Options) *spread {
	inner := r.Info()
	s := &spread{Reader: r, info: inner, opt: opt, labels: labels, starts: []int{0}}
	s.info.Names, s.info.Declared = nil, map[int][]string{}
	for j, name := range inner.Names {
		switch listed, isList := labels[j]; {
		case !isList:
			s.info.Names = append(s.info.Names, name)
		case listed == nil:
			s.info.PassedOver, s.notices = append(s.info.PassedOver, name), append(s.notices, message.New("table:nested", "name", name))
		}
		for _, label := range labels[j] {
			s.info.Names = append(s.info.Names, ItemName(name, label))
		}
		s.starts = append(s.starts, len(s.info.Names))
	}
	moved := func(columns []int) (now []int) {
		for _, j := range columns {
			for k := s.starts[j]; k < s.starts[j+1]; k++ {
				now = append(now, k)
			}
		}
		return now
	}
	s.info.Labels, s.info.RowNames, s.info.Prose = moved(inner.Labels), moved(inner.RowNames), moved(inner.Prose)
	s.info.Sample = func(k int) []string {
		j, _ := slices.BinarySearch(s.starts, k+1)
		if _, isList := labels[j-1]; isList || inner.Sample == nil {
			return nil
		}
		return inner.Sample(j - 1)
	}
	return s
}

func (s *spread) Info() table.Info { return s.info }

func (s *spread) Notices() []*message.Message { return slices.Concat(s.notices, s.Reader.Notices()) }

func (s *spread) Close() error {
	if s.kept != nil {
		defer s.kept.Close()
	}
	return s.Reader.Close()
}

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
	columns, old := make([]table.Column, len(kinds)), t.Numbers
	width := old.Cols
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
	if err := CheckMemory(s.opt, t.Source, int64(t.Rows)*int64(4*len(kinds)+8*width)); err != nil {
		return nil, err
	}
	if width > old.Cols {
		t.Numbers = &matrix.Matrix{Rows: t.Rows, Cols: width, Values: memory.Floats(t.Rows * width)}
		for i := range t.Rows {
			copy(t.Numbers.Values[i*width:], old.Values[i*old.Cols:][:old.Cols])
		}
	}
	for j, labels := range s.labels {
		markLabels(t.Numbers, columns[s.starts[j]:s.starts[j+1]], &t.Columns[j], spelling.NewMatcher(labels))
	}
	t.Columns = columns
	return t, nil
}

// markLabels fills the column of each label with 1 where the list has it, and 0 elsewhere.
func markLabels(x *matrix.Matrix, columns []table.Column, list *table.Column, labels spelling.Matcher) {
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
}

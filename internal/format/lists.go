package format

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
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

// labelName names the column of a label. A number gets an equals sign, as in v[=3], lest it be taken for a place.
func labelName(list, label string) string {
	if spelling.IsPlain(label) {
		label = "=" + label
	}
	return list + "[" + label + "]"
}

// KnownLabels returns the labels of each list in the model that a file is read for.
func KnownLabels(opt Options) map[string][]string {
	labels := map[string][]string{}
	for _, name := range opt.KnownNames {
		list := spelling.ListName(name)
		if list == "" {
			continue
		}
		switch item := name[len(list)+1 : len(name)-1]; {
		case spelling.IsPlain(item):
		case strings.HasPrefix(item, "=") && spelling.IsPlain(item[1:]):
			labels[list] = append(labels[list], item[1:])
		default:
			labels[list] = append(labels[list], item)
		}
	}
	return labels
}

// PassOver records that a field gives no column, and returns the notice.
func PassOver(info *table.Info, name string) *message.Message {
	info.PassedOver = append(info.PassedOver, name)
	return message.New("table:nested", "name", name)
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
		all := KnownLabels(opt)
		for _, j := range lists {
			if known := all[info.Names[j]]; known != nil {
				labels[j] = known
			}
		}
		s := newSpread(r, labels, opt)
		s.single = slices.DeleteFunc(lists, func(j int) bool { return labels[j] != nil })
		return s, nil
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

// readLists is [SpreadLists] for a text, which it keeps if it must be read twice. Open may only peek at the text.
func readLists(r io.Reader, opt Options, open func(io.Reader) (*textReader, []int, error)) (table.Reader, error) {
	first, lists, err := open(r)
	if err != nil {
		return nil, err
	}
	if lists == nil || predicting(opt) {
		return SpreadLists(func() (table.Reader, []int, error) { return first, lists, nil }, opt)
	}
	kept, err := memory.NewSpool(first.stream.rest(), 0)
	if err != nil {
		return nil, err
	}
	again := func() (table.Reader, []int, error) { return open(io.NewSectionReader(kept, 0, kept.Size())) }
	spreadOut, err := SpreadLists(again, opt)
	if err != nil {
		return nil, errors.Join(err, kept.Close())
	}
	return Wrapped{Reader: spreadOut, Done: kept.Close}, nil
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

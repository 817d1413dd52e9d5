package file

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/arrays"
	"github.com/perceptron/perceptron/internal/format/matlab"
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// openApart reads the inputs and the targets that opt gives as files or as matrices.
func openApart(opt format.Options) (_ table.Reader, err error) {
	a := &apart{opt: opt, shared: opt}
	a.shared.Inputs, a.shared.Targets, a.shared.Samples, a.shared.Strict = "", "", table.InRows, false
	if opt.Targets != "" {
		a.shared.Labelling = format.ByTargets
	}
	r, err := a.read()
	if err != nil {
		_ = a.close()
		return nil, err
	}
	return format.Wrapped{Reader: r, Done: a.close}, nil
}

type apart struct {
	opt, shared format.Options // for the whole, and for each file
	closers
}

func (a *apart) read() (table.Reader, error) {
	var targets *arrays.Set
	var err error
	if a.opt.Targets != "" {
		if targets, err = a.targets(a.opt.Targets); err != nil {
			return nil, err
		}
	}
	names := []string{a.opt.Inputs}
	if !exists(a.opt.Inputs) && !matlab.IsMatrix(a.opt.Inputs) {
		names = strings.Split(a.opt.Inputs, ",")
	}
	if members := membersOf(names); len(names) > 1 && len(members) == len(names) && targets == nil {
		if shape, _ := shapeOf(members, a.shared); shape != layout.Tabular {
			return openCorpus(a.opt.Inputs, members, format.ByFile, a.shared)
		}
	}
	var inputs []*arrays.Set
	for _, name := range names {
		s, open, err := a.list("inputs", name, a.shared)
		switch {
		case err != nil:
			return nil, err
		case s == nil && len(names) == 1:
			return a.readTable(open, targets)
		case s == nil:
			if s, err = hold(open, table.Number); err != nil {
				return nil, err
			}
		}
		inputs = append(inputs, s)
	}
	r, _, err := arrays.Apart(inputs, targets, a.opt)
	return r, err
}

// membersOf returns those of paths that are plain files.
func membersOf(paths []string) (members []member) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			members = append(members, member{path: path, size: info.Size()})
		}
	}
	return members
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// An opener starts to read a table, with changes to its options. It may be called again.
type opener func(change func(*format.Options)) (table.Reader, error)

// list returns the variables of a matrix or a file, or else a way to open the file as a table.
func (a *apart) list(role, name string, opt format.Options) (*arrays.Set, opener, error) {
	if !exists(name) && matlab.IsMatrix(name) {
		s, err := matlab.ListMatrix(role, name)
		return s, nil, err
	}
	in, f, err := openInput(name, opt)
	if err != nil {
		return nil, nil, err
	}
	a.closers = append(a.closers, in.close)
	in.setReader(f)
	if err := in.spool(); err != nil {
		return nil, nil, err
	}
	data, size := in.at, in.opt.Size
	open := func(change func(*format.Options)) (table.Reader, error) {
		opt := opt
		opt.Size = size
		change(&opt)
		return Read(name, io.NewSectionReader(data, 0, size), opt)
	}
	if err := in.identify(io.NewSectionReader(data, 0, size)); err != nil {
		return nil, nil, err
	}
	s, err := in.list()
	return s, open, err
}

func (a *apart) targets(name string) (*arrays.Set, error) {
	opt := a.shared
	opt.Format, opt.Progress, opt.KnownWidth, opt.KnownText = "", nil, 0, false
	s, open, err := a.list("targets", name, opt)
	if err == nil && s == nil {
		s, err = hold(open, table.Text)
	}
	if err == nil && len(s.Variables) == 1 && s.Variables[0].Name == format.Stem(name) && s.Format != "m" {
		s.Variables[0].Label = "label"
	}
	return s, err
}

// readTable reads inputs that are a table. It counts their rows first, to see how they fit the targets.
func (a *apart) readTable(open opener, targets *arrays.Set) (table.Reader, error) {
	samples := a.opt.Samples
	inputs := func(opt *format.Options) { opt.Samples = samples }
	if targets == nil {
		return open(inputs)
	}
	r, err := open(func(*format.Options) {})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	info := r.Info()
	if len(info.Labels) > 0 {
		return nil, format.Fault(info.Source, 0, "arrays:has_labels")
	}
	v := &arrays.Variable{Name: filepath.Base(info.Source), Kind: arrays.Numbers, Dims: []int{0, len(info.Names)}}
	if info.Header {
		v.Columns = info.Names
	}
	for kinds := slices.Repeat([]table.Kind{table.Skip}, len(info.Names)); err == nil; {
		var t *table.Table
		if t, err = r.Read(context.Background(), kinds, 1<<20); err == nil {
			v.Dims[0] += t.Rows
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	stand := &arrays.Set{Source: info.Source, Format: info.Format, Variables: []*arrays.Variable{v}}
	labels, inColumns, err := arrays.Apart([]*arrays.Set{stand}, targets, a.opt)
	if err != nil {
		return nil, err
	}
	samples = map[bool]table.Orientation{false: table.InRows, true: table.InColumns}[inColumns]
	again, err := open(inputs)
	if err != nil {
		return nil, err
	}
	return format.WithTargets(again, labels), nil
}

// hold reads a whole table as one variable of numbers or of text, without the row names that pandas and R write.
func hold(open opener, kind table.Kind) (*arrays.Set, error) {
	t, info, err := readAll(open, kind, nil)
	if errors.Is(err, io.EOF) && info.HeaderGuessed { // A single row of words is not a header.
		t, info, err = readAll(open, kind, new(false))
	}
	if errors.Is(err, io.EOF) {
		err = format.Fault(info.Source, 0, "table:empty")
	}
	if err != nil {
		return nil, err
	}
	columns := slices.DeleteFunc(t.Columns, func(c table.Column) bool { return c.Kind == table.Skip })
	v := &arrays.Variable{Name: format.Stem(info.Source), Dims: []int{t.Rows, len(columns)}}
	for _, c := range columns {
		if info.Header {
			v.Columns = append(v.Columns, c.Name)
		}
	}
	if kind == table.Number {
		v.SetDense(false, func() (arrays.Values, error) { return arrays.Held(t.Numbers.Values), nil })
	} else {
		var texts []string
		for _, c := range columns {
			for _, code := range c.Codes {
				texts = append(texts, c.Levels[code])
			}
		}
		v.SetTexts(true, func() ([]string, error) { return texts, nil })
	}
	return &arrays.Set{Source: info.Source, Format: info.Format, Variables: []*arrays.Variable{v}}, nil
}

func readAll(open opener, kind table.Kind, header *bool) (*table.Table, table.Info, error) {
	r, err := open(func(opt *format.Options) { opt.Header = cmp.Or(header, opt.Header) })
	if err != nil {
		return nil, table.Info{}, err
	}
	defer r.Close()
	info := r.Info()
	kinds := slices.Repeat([]table.Kind{kind}, len(info.Names))
	if first := spelling.Fold(info.Names[0]); len(kinds) > 1 && (first == "" || first == "id") {
		kinds[0] = table.Skip
	}
	for _, j := range info.RowNames {
		kinds[j] = table.Skip
	}
	t, err := r.Read(context.Background(), kinds, 0)
	return t, info, err
}

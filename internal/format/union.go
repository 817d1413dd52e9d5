package format

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// A Part is one file of a table that is kept in several.
type Part struct {
	Folders, Values []string // the columns that the names of its folders give
	Size            int64
	// Open returns nil for a file that is empty.
	Open func(opt Options) (table.Reader, error)
}

// FolderColumns returns the columns and values in the path of a file below its table's folder, as in day=1/part-0.csv.
func FolderColumns(path string) (names, values []string) {
	unescape := func(s string) string {
		if plain, err := url.PathUnescape(s); err == nil {
			return plain
		}
		return s
	}
	folders := strings.Split(path, "/")
	for _, folder := range folders[:len(folders)-1] {
		if name, value, ok := strings.Cut(folder, "="); ok && name != "" {
			if value == "__HIVE_DEFAULT_PARTITION__" {
				value = ""
			}
			names, values = append(names, unescape(name)), append(values, spelling.Trim(unescape(value)))
		}
	}
	return names, values
}

type union struct {
	builder
	parts   []Part
	first   table.Info   // of the first file, whose columns the others must have
	folders []int        // the places in Part.Folders of the columns that the files do not hold themselves
	kinds   []table.Kind // of the first file's columns
	size    int64        // of all the files

	at     int          // the part being read
	done   int64        // bytes in the parts before it
	reader table.Reader // nil between parts
	order  []int        // its column for each of the first file's
	told   map[string]bool
}

// NewUnion returns a reader of parts as one table. It has the columns of the folders, then those of the first file.
func NewUnion(source string, parts []Part, opt Options, notices ...*message.Message) (table.Reader, error) {
	u := &union{builder: builder{opt: opt, notices: notices}, parts: parts, at: -1, told: map[string]bool{}}
	for _, p := range parts {
		u.size += p.Size
	}
	if err := u.next(); errors.Is(err, io.EOF) {
		return nil, Fault(source, 0, "table:no_files")
	} else if err != nil {
		return nil, err
	}
	u.first = u.reader.Info()
	var names []string
	for k, name := range parts[u.at].Folders {
		if !slices.Contains(u.first.Names, name) {
			u.folders, names = append(u.folders, k), append(names, name)
		}
	}
	u.info = inserted(names, u.first, nil)
	u.info.Source = source
	for j := range names {
		u.info.Folders = append(u.info.Folders, j)
	}
	return u, nil
}

// next opens the next file that is not empty, or returns io.EOF.
func (u *union) next() (err error) {
	for u.reader == nil && err == nil {
		if u.at == len(u.parts)-1 {
			return io.EOF
		}
		if u.at >= 0 {
			u.done += u.parts[u.at].Size
		}
		u.at++
		opt := u.opt
		opt.Samples = cmp.Or(opt.Samples, table.InRows)
		if u.opt.Progress != nil {
			opt.Progress = func(done, _ int64) { u.opt.Progress(u.done+done, u.size) }
		}
		if u.first.Source != "" {
			opt.Strict = false // The first file used the options, and the others may be in another format.
		}
		if u.first.HeaderGuessed {
			opt.Header = &u.first.Header
		}
		u.reader, err = u.parts[u.at].Open(opt)
	}
	return err
}

// match finds the first file's columns in the one being read.
func (u *union) match() error {
	info := u.reader.Info()
	places := map[string]int{}
	for j, name := range info.Names {
		places[name] = j
	}
	u.order = u.order[:0]
	for j, name := range u.first.Names {
		if j < len(info.Names) && info.Names[j] == name {
			u.order = append(u.order, j)
		} else if place, ok := places[name]; ok {
			u.order = append(u.order, place)
		}
	}
	same := len(u.order) == len(u.first.Names) && len(info.Names) == len(u.order) && info.Sparse == u.first.Sparse
	if !same || !slices.Equal(u.parts[u.at].Folders, u.parts[0].Folders) {
		has, want := slices.Concat(u.parts[u.at].Folders, info.Names), slices.Concat(u.parts[0].Folders, u.first.Names)
		return Fault(info.Source, 0, "table:other_columns", "first", u.first.Source, "columns", Quoted(has), "want", Quoted(want))
	}
	return nil
}

// readPart returns some rows of the files, with the columns in the order of the first.
func (u *union) readPart(ctx context.Context, limit int) (*table.Table, error) {
	for {
		if err := u.next(); err != nil {
			return nil, err
		}
		if err := u.match(); err != nil {
			return nil, err
		}
		kinds := make([]table.Kind, len(u.order))
		for j, place := range u.order {
			kinds[place] = u.kinds[j]
		}
		t, err := u.reader.Read(ctx, kinds, limit)
		if err == nil {
			columns := slices.Clone(t.Columns)
			for j, place := range u.order {
				t.Columns[j] = columns[place]
			}
		}
		if !errors.Is(err, io.EOF) {
			return t, err
		}
		for _, notice := range u.reader.Notices() { // Each kind is told once.
			if !u.told[notice.ID] {
				u.told[notice.ID], u.notices = true, append(u.notices, message.At(u.reader.Info().Source, notice))
			}
		}
		if err := u.Close(); err != nil {
			return nil, err
		}
	}
}

// settle fixes the kinds by the first rows, and by the names of all the folders.
func (u *union) settle(kinds []table.Kind, t *table.Table) (err error) {
	n := len(u.folders)
	for j, c := range t.Columns {
		u.kinds[j] = c.Kind
		if c.Decimal == "," {
			u.opt.KnownDecimal = ","
		}
	}
	isWord := func(cell string) bool { return cell != "" && !spelling.IsPlain(cell) }
	u.plan, err = newPlan(u.info, u.opt, kinds, func(j int) table.Kind {
		switch {
		case j >= n:
			return u.kinds[j-n]
		case slices.ContainsFunc(u.parts, func(p Part) bool { return isWord(cellAt(p.Values, u.folders[j])) }):
			return table.Text
		}
		return table.Number
	})
	for j := 0; err == nil && j < len(t.Columns); j++ {
		if t.Columns[j].Decimal == "," {
			c := &u.plan.columns[n+j]
			c.notation, c.units = spelling.Comma, c.kind == table.Text
		}
	}
	return err
}

func (u *union) Read(ctx context.Context, kinds []table.Kind, limit int) (*table.Table, error) {
	const mostAtOnce = 32 << 20
	if u.kinds == nil {
		u.kinds = make([]table.Kind, len(u.first.Names))
		copy(u.kinds, kinds[min(len(u.folders), len(kinds)):])
	}
	for begun := false; !begun || limit == 0; begun = true {
		t, err := u.readPart(ctx, min(cmp.Or(limit, mostAtOnce), mostAtOnce))
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && u.plan == nil {
			err = u.settle(kinds, t)
		}
		if err != nil {
			return nil, err
		}
		if !begun {
			u.begin()
		}
		if err := u.addTable(t); err != nil {
			return nil, err
		}
	}
	return u.finish()
}

func (u *union) addTable(t *table.Table) error {
	rows := newBatch(u.plan)
	for i := range t.Rows {
		for j, k := range u.folders {
			if err := rows.addCell(j, u.parts[u.at].Values[k], 0); err != nil {
				return err
			}
		}
		for j := range t.Columns {
			switch c := &t.Columns[j]; c.Kind {
			case table.Number:
				rows.values = append(rows.values, t.Numbers.Values[i*t.Numbers.Cols+c.At])
			case table.Text:
				rows.cells.add(len(u.folders)+j, c.Levels[c.Codes[i]])
			}
		}
		rows.lines = append(rows.lines, 0)
		if i == t.Rows-1 && t.Sparse != nil {
			rows.index, rows.stored, rows.ends, rows.width = t.Sparse.Index, t.Sparse.Values, t.Sparse.Start[1:], t.Sparse.Cols
		}
		if i == t.Rows-1 || len(rows.values)+len(rows.cells.places) > blockSize/8 && t.Sparse == nil {
			if err := u.add(rows, 0); err != nil {
				return err
			}
			rows.reset()
		}
	}
	u.sparseRounded += t.SparseRounded
	for j, c := range t.Columns {
		u.rounded[len(u.folders)+j] += c.Rounded
	}
	return nil
}

func (u *union) Close() (err error) {
	if u.reader != nil {
		err = u.reader.Close()
	}
	u.reader = nil
	return err
}

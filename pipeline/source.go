package pipeline

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"

	machine "github.com/pbnjay/memory"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/file"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// A Source is rows, and how to read them. They are those of Table or, without one, of Reader or the file Name.
type Source struct {
	Name    string // the path; with a Table or a Reader, only for the extension and for messages
	Reader  io.Reader
	Table   *Table
	Options table.Options

	// Rows that are read for a model are refused if a column cannot be the same quantity as in training.
	Warn  bool // give a notice instead
	Force bool // that, and take a cell that cannot be read, or a column that is absent, as a gap

	Notify   func(*Message) // hears what was assumed, changed or passed over; may be nil
	Progress func(Progress) // hears how far the work has come, often and from any goroutine; may be nil

	everyRow, oneHotByDefault, test, scored bool // as in format.Options
}

// A Message is a notice or an explanation. Its String method gives it in English, and its field ID says which it is.
type Message = message.Message

// scoredSize is the memory, in bytes, for each part of the rows when a model is used on a file.
const scoredSize = 2 << 20

// open starts to read s. A model, if given, helps to tell a header from data.
func (s Source) open(m *perceptron.Model, task *Message) (table.Reader, error) {
	if s.Table != nil {
		return s.Table.open(cmp.Or(s.Name, "table"), m, s.Options.Threads)
	}
	opt := format.Options{
		Options: s.Options, EveryRow: s.everyRow, OneHotByDefault: s.oneHotByDefault, Test: s.test, Scored: s.scored,
	}
	if opt.Memory == 0 {
		s.fitToMemory(&opt)
	}
	if s.Progress != nil {
		opt.Progress = func(done, total int64) { s.Progress(Progress{Task: task, Done: done, Total: total, Bytes: true}) }
	}
	if m != nil {
		expectModel(&opt, m)
		opt.Force = s.Force
	}
	var r table.Reader
	var err error
	if s.Reader != nil {
		r, err = file.Read(s.Name, s.Reader, opt)
	} else {
		r, err = file.Open(s.Name, opt)
	}
	if err != nil {
		return nil, err
	}
	r = watchedReader{r, s.Progress}
	if s.Reader == nil && kernel.Threads(opt.Threads) > 1 { // A read from a pipe could hold up an error for ever.
		r = prepare.ReadAhead{Reader: r}
	}
	return r, nil
}

func (s Source) leniency() schema.Leniency {
	switch {
	case s.Force:
		return schema.Force
	case s.Warn:
		return schema.Warn
	}
	return schema.Refuse
}

func init() { memory.Installed = machine.TotalMemory }

// fitToMemory has the reader of a file refuse rows that there is no room for.
func (s Source) fitToMemory(opt *format.Options) {
	spare := memory.Spare()
	mapped := spare.Mapped / 5 * 4 // A table is allocated a fifth too large, as its size is a guess.
	if s.Reader != nil && opt.Size == 0 {
		mapped = spare.Mapped / 3 * 2 // That of a pipe comes in pieces, which must then be joined.
	}
	opt.Memory = min(spare.Resident, mapped)
	opt.Reserve = func(size int64) error {
		need := memory.Amount{Resident: size / 8, Mapped: size}
		return at(s.Name, memory.Reserve(need, message.New("pipeline:task_join"), prepare.UseStream))
	}
}

// expectModel tells a reader the columns and values of the model that it reads for.
func expectModel(opt *format.Options, m *perceptron.Model) {
	e := m.Encoder
	opt.KnownWidth = len(e.Columns)
	if e.Indexed != nil {
		opt.KnownWidth = e.Indexed.Count
	}
	for _, c := range e.Columns {
		opt.KnownNames = append(opt.KnownNames, c.Name)
		opt.KnownValues = append(opt.KnownValues, c.Categories...)
		opt.KnownDecimal = cmp.Or(opt.KnownDecimal, c.Decimal)
	}
	for _, l := range m.Labels {
		opt.KnownNames = append(opt.KnownNames, l.Name)
		opt.KnownValues = append(opt.KnownValues, l.Classes...)
	}
	opt.KnownText = opt.KnownWidth == 1 && e.HasText()
	opt.KnownFirstWord = opt.KnownText && !e.Header && e.Columns[0].Name == "text" && e.Columns[0].Position == 2
	const foldersText = 3 // Folders give the columns label, file and text.
	opt.KnownFiles = opt.KnownText && e.Columns[0].Name == "text" && e.Columns[0].Position == foldersText
	opt.OneHot = len(m.Labels) == 1
	opt.Missing = slices.Concat(opt.Missing, e.Missing)
}

// recycle gives up the numbers of a part that was read from s, unless they may be the caller's own.
func (s Source) recycle(t *table.Table) {
	if lent := s.Table != nil && s.Table.Disposable && s.Table.Matrix != nil; !lent && t.Numbers != nil {
		memory.Recycle(t.Numbers.Values)
	}
}

// at puts a place before an error, if there is one.
func at(place any, err error) error {
	if err == nil {
		return nil
	}
	return message.At(place, err)
}

// file returns s as labelled rows for a job.
func (s Source) file(job Job) prepare.File {
	s.oneHotByDefault = !s.Options.OneHot && job.Options.Multiclass == "" && job.ruleIsOpen()
	s.Options.OneHot = s.Options.OneHot || job.Options.WithDefaults(1).Multiclass != perceptron.OneVsRest
	open := func(again bool) (table.Reader, error) {
		if !again {
			return s.open(job.From, reading)
		}
		s.rewind()
		return s.open(job.From, encoding)
	}
	return prepare.File{
		Open: open, Spec: job.Columns, From: job.From, Learns: job.onlyTrains, Leniency: s.leniency(),
		Notify: s.Notify, Threads: s.Options.Threads, Transfer: job.Options.Transfer,
	}
}

// readAll returns all the labelled rows of s as one table.
func (s Source) readAll(ctx context.Context, job Job) (roles prepare.Roles, all *table.Table, err error) {
	memory.Suggest(prepare.UseStream)
	defer memory.Suggest(nil)
	read := s.file(job).Raw(ctx, 0)
	err = read(func(r prepare.Roles, t *table.Table) error {
		roles, all = r, t
		return r.SortGroups(t)
	})
	return roles, all, err
}

// rewind goes back to the start of a source that was kept.
func (s *Source) rewind() {
	if kept, ok := s.Reader.(*io.SectionReader); ok {
		s.Reader = io.NewSectionReader(kept, 0, kept.Size())
	}
}

// keep makes s readable twice. A pipe is copied, and discard removes the copy.
func (s *Source) keep(ctx context.Context) (discard func(), err error) {
	nothing := func() {}
	if s.Table != nil {
		s.Table = new(*s.Table)
		s.Table.Disposable = false
		return nothing, nil
	}
	if s.Reader == nil {
		if info, err := os.Stat(s.Name); err != nil || info.Mode().IsRegular() || info.IsDir() {
			return nothing, nil //nolint:nilerr // Opening it tells what is wrong.
		}
		pipe, err := os.Open(s.Name)
		if err != nil {
			return nil, err
		}
		defer pipe.Close()
		defer context.AfterFunc(ctx, func() { _ = pipe.Close() })()
		s.Reader = pipe
	}
	defer watcher(s.Progress).end()
	kept, err := memory.NewSpool(&watchedCopy{Reader: s.Reader, ctx: ctx, progress: s.Progress}, 0)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	s.Reader, s.Options.Size = kept.SectionReader, kept.Size()
	return func() { _ = kept.Close() }, nil
}

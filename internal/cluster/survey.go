package cluster

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/format/parquet"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
	"github.com/perceptron/perceptron/table/file"
)

func (job *Job) format() string { return strings.ToLower(job.Read.Format) }

// list finds the pieces and puts them in order.
func (r *run) list(whole bool) error {
	job, format := r.job, r.job.format()
	if format != "" && format != "parquet" {
		format = "text"
	}
	opened, err := r.engine.Open(r.ctx, Input{job.Data, format, whole, r.saved.isVersion1()})
	if err != nil {
		return err
	}
	if opened.Deeper > 0 && !whole {
		job.Notify(message.New("spark:deeper_files", "n", opened.Deeper))
	}
	for _, name := range opened.Nested {
		job.Notify(message.New("table:nested", "name", name))
	}
	if len(opened.Nested) > 0 && len(opened.Columns) == 0 {
		return &table.Error{Source: job.Data, Cause: message.New("table:all_nested")}
	}
	g := &reading{Options: job.Read, Spec: job.Columns}
	g.Spec.Version2 = r.saved != nil && r.saved.Version < 3
	g.Columns, g.Folders, g.RowNames = opened.Columns, opened.Folders, parquet.IndexNames(opened.Pandas)
	g.NoHeader = job.Read.Header != nil && !*job.Read.Header
	if job.From != nil {
		g.From = &perceptron.Model{Encoder: job.From.Encoder, Labels: job.From.Labels}
	}
	r.reading = g
	err = r.ask(request{Step: listStep}, upTo(opened.Partitions), func(a *reply) { g.Pieces = append(g.Pieces, a.Piece) })
	if err != nil {
		return err
	}
	r.order = slices.DeleteFunc(upTo(len(g.Pieces)), func(k int) bool { return g.Pieces[k].Lines == 0 })
	slices.SortFunc(r.order, func(a, b int) int {
		return cmp.Or(strings.Compare(g.Pieces[a].File, g.Pieces[b].File), cmp.Compare(g.Pieces[a].Start, g.Pieces[b].Start))
	})
	if len(r.order) == 0 {
		return &table.Error{Source: job.Data, Cause: message.New("spark:no_rows")}
	}
	return nil
}

// fetchHead sets the head to the start of the data, as if its files were one. It returns the part that is the first piece's.
func (r *run) fetchHead() (first []byte, _ error) {
	g, needed := r.reading, 0
	for size := 0; needed < len(r.order) && size < format.HeadSize; needed++ {
		size += g.Pieces[r.order[needed]].Size
	}
	err := r.ask(request{Step: headStep}, r.order[:needed], func(a *reply) {
		if first == nil {
			first = a.Head
		} else if g.Columns == nil && g.Pieces[a.Partition].Start == 0 {
			a.Head = belowHeader(a.Head, first)
		}
		g.Head = append(g.Head, a.Head...)
	})
	return first, err
}

// belowHeader drops from a later file all that could be a header, even a wrong one: its first line, and
// those down to the last near the top that the first file has too. The head is a sample, and can spare rows.
func belowHeader(text, first []byte) []byte {
	const top = 60
	lines, others := bytes.SplitAfterN(text, []byte{'\n'}, top), bytes.SplitAfterN(first, []byte{'\n'}, top)
	keep := 1
	for k := range min(len(lines), len(others)) - 1 {
		if bytes.Equal(lines[k], others[k]) {
			keep = k + 1
		}
	}
	return bytes.Join(lines[keep:], nil)
}

// planColumns settles the format and the roles of the columns.
func (r *run) planColumns() (roles prepare.Roles, _ error) {
	g, p := r.reading, &r.reading.Pieces[r.order[0]]
	own, err := r.fetchHead()
	if err != nil {
		return roles, err
	}
	g.Format = "parquet"
	if g.Columns == nil {
		if g.Format, err = textFormat(p.name(), g.Head, r.job.Read); err != nil {
			// The fault may lie in a later file, whose own reader will place it.
			g.Head = own
			g.Format, err = textFormat(p.name(), own, r.job.Read)
		}
		if err != nil {
			return roles, err
		}
	}
	reader, err := g.open(p, bytes.NewReader(nil))
	if err != nil {
		return roles, err
	}
	info := reader.Info()
	info.Source = r.job.Data
	return prepare.NewRoles(info, g.Spec, g.From, schema.Refuse)
}

func textFormat(name string, head []byte, opt table.Options) (string, error) {
	refusal := &table.Error{Source: name, Cause: message.New("spark:not_lines")}
	if bytes.IndexByte(head[:min(len(head), 256)], 0) >= 0 {
		return "", refusal
	}
	reader, err := file.Read(name, bytes.NewReader(head), opt)
	if err != nil {
		return "", err
	}
	defer reader.Close()
	if format := reader.Info().Format; format == "csv" || format == "libsvm" {
		return format, nil
	}
	return "", refusal
}

var errCutInQuotes = message.New("spark:cut_in_quotes")

// Survey reads all the data once, or twice if it turns out that files cannot be cut.
func (r *run) Survey() (prepare.Roles, *schema.Survey, error) {
	roles, survey, err := r.survey(false)
	if errors.Is(err, errCutInQuotes) {
		r.job.Notify(errCutInQuotes)
		roles, survey, err = r.survey(true)
	}
	if err == nil && r.saved != nil && r.saved.Data != r.dataSum() {
		err = r.job.cannotResume(message.New("spark:data_changed"))
	}
	return roles, survey, err
}

func (r *run) survey(whole bool) (roles prepare.Roles, _ *schema.Survey, err error) {
	if err = r.list(whole); err == nil {
		roles, err = r.planColumns()
	}
	if err != nil {
		return roles, nil, err
	}
	var survey schema.Survey
	var all prepare.Reading
	r.stored = 0
	err = r.ask(request{Step: surveyStep, Reading: r.reading}, r.order, func(a *reply) {
		p := &r.reading.Pieces[a.Partition]
		p.RowsBefore, p.SkippedBefore = all.Rows, all.Skipped.Rows
		if a.Survey.Rows > 0 {
			survey.Merge(&a.Survey)
		}
		all.Merge(a.Reading)
		r.stored += a.Stored
	})
	if err != nil {
		return roles, nil, r.place(err)
	}
	if all.Rows+all.Skipped.Rows == 0 && r.job.From == nil {
		return roles, &survey, nil // The fit refuses it.
	}
	return roles, &survey, all.Tell(roles, r.job.Notify)
}

// place turns the line of a worker's error, which counts from its piece, into the file's own.
//
// Pieces are heard in order, and one that starts outside quotes and ends inside them
// fails. So no piece that starts inside quotes is ever believed.
func (r *run) place(err error) error {
	var at errorAt
	var e *table.Error
	if !errors.As(err, &at) || !errors.As(err, &e) || e.Line == 0 {
		return err
	}
	own := r.reading.Pieces[at.partition]
	for _, p := range r.reading.Pieces {
		switch {
		case p.File != own.File:
		case p.Start < own.Start:
			e.Line += p.Lines
		case p.Start > own.Start && format.EndsInQuotes(e):
			return errCutInQuotes
		}
	}
	return e
}

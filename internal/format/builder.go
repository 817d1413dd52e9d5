package format

import (
	"cmp"
	"io"
	"slices"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A builder joins batches into tables. Every reader has one, and so has Info and Notices.
type builder struct {
	info    table.Info
	opt     Options
	plan    *plan
	notices []*message.Message
	passed  passed
	before  int     // rows in earlier tables
	blanks  []int32 // as in batch
	draft
}

// A draft is the table being built.
type draft struct {
	lines          chunkedSlice[int32]
	values, stored chunkedSlice[float64]
	index          chunkedSlice[int32]
	starts         chunkedSlice[int]
	texts          []textDraft
	rounded        []int // cells, in each column
	sparseRounded  int
	width          int
	textSize       int
}

type textDraft struct {
	dictionary
	rows chunkedSlice[int32]
}

func (b *builder) Info() table.Info {
	info := b.info
	info.Missing = b.opt.Missing
	return info
}

func (b *builder) Close() error { return nil }

func (b *builder) Notices() []*message.Message {
	notices := slices.Clone(b.notices)
	for kind, id := range passedNotices {
		if n := b.passed.lines[kind]; n > 0 {
			notices = append(notices, message.New(id, "n", n))
		}
	}
	if b.passed.key != "" {
		notices = append(notices, message.New("json:late_key", "name", b.passed.key))
	}
	return notices
}

// begin starts a table.
func (b *builder) begin() {
	b.draft = draft{texts: make([]textDraft, b.plan.texts), rounded: make([]int, len(b.plan.columns))}
}

// fixedCost is the memory that a run takes for the columns, however few the rows.
func (b *builder) fixedCost() int64 { return int64(len(b.info.Names)) * columnCost }

// size is the memory that the draft takes.
func (b *builder) size() int {
	return b.lines.size*b.plan.rowSize() + 12*b.stored.size + 8*b.starts.size + b.textSize
}

// add appends a batch. Growth is how many such batches the table is expected to hold, or 0 if that is not known.
func (b *builder) add(rows *batch, growth float64) error {
	for kind, n := range rows.passed.lines {
		b.passed.lines[kind] += n
	}
	b.passed.key = cmp.Or(b.passed.key, rows.passed.key)
	if len(rows.lines) > 0 && len(b.blanks) > 0 {
		gaps := newBatch(b.plan)
		gaps.blanks, b.blanks = b.blanks, nil
		if err := checkMemory(b.opt, b.info.Source, int64(len(gaps.blanks))*int64(b.plan.rowSize())); err != nil {
			return err
		}
		gaps.keepBlanks()
		if err := b.add(gaps, 0); err != nil {
			return err
		}
	}
	b.blanks = append(b.blanks, rows.blanks...)

	if b.before+b.lines.size > MaxRows-len(rows.lines) {
		return Fault(b.info.Source, 0, "table:too_many_rows", "most", MaxRows)
	}
	size := float64(len(rows.lines)*b.plan.rowSize() + 12*len(rows.stored))
	if b.lines.size == 0 {
		size *= max(growth, 1)
	}
	if err := checkMemory(b.opt, b.info.Source, b.fixedCost()+int64(b.size())+int64(size)); err != nil {
		return err
	}
	if err := checkInputs(b.opt, b.info.Source, rows.width, indexCost); err != nil && !predicting(b.opt) {
		return err
	}
	if growth > 1 {
		growth *= 1.2 // Room that is never written takes no memory, and too little costs a copy.
	}
	if b.info.Sparse && len(rows.ends) > 0 {
		starts := append([]int{0}, rows.ends...)
		for i := range starts {
			starts[i] += b.stored.size
		}
		b.starts.add(starts[min(b.starts.size, 1):], growth)
		b.stored.add(rows.stored, growth)
		b.index.add(rows.index, growth)
		b.width = max(b.width, rows.width)
		b.sparseRounded += rows.sparseRounded
	}
	b.lines.add(rows.lines, growth)
	b.values.add(rows.values, growth)
	b.addTexts(rows, growth)
	for _, j := range rows.rounded {
		b.rounded[j]++
	}
	return nil
}

// addTexts appends the codes of a batch's texts. It overwrites the batch's lines.
func (b *builder) addTexts(rows *batch, growth float64) {
	codes := rows.lines
	recoded := make([]int32, len(rows.cells.listed)) // one more than the code of each, once a row has it
	for _, c := range b.plan.columns {
		if c.kind != table.Text {
			continue
		}
		text := &b.texts[c.at]
		for i := range codes {
			place := rows.cells.places[i*b.plan.texts+c.at]
			if recoded[place] == 0 {
				code, size := text.code(c.respelt(rows.cells.listed[place].text), c.guessed)
				recoded[place], b.textSize = code+1, b.textSize+size
			}
			codes[i] = recoded[place] - 1
		}
		text.rows.add(codes, growth)
	}
}

func (b *builder) reserve() error {
	size := b.lines.copied() + b.values.copied() + b.stored.copied() + b.index.copied() + b.starts.copied()
	for k := range b.texts {
		size += b.texts[k].rows.copied()
	}
	if b.opt.Reserve == nil || size == 0 {
		return nil
	}
	return b.opt.Reserve(size)
}

// finish returns the table, or io.EOF if it has no rows.
func (b *builder) finish() (*table.Table, error) {
	defer func() { b.draft = draft{} }()
	rows := b.lines.size
	if rows == 0 {
		return nil, io.EOF
	}
	if err := b.reserve(); err != nil {
		return nil, err
	}
	t := &table.Table{
		Source:  b.info.Source,
		Rows:    rows,
		Before:  b.before,
		Columns: b.plan.newColumns(),
		Numbers: &matrix.Matrix{Rows: rows, Cols: b.plan.numbers, Values: b.values.join()},
		Lines:   b.lines.join(),
	}
	b.before += rows
	if t.Lines[0] == 0 {
		t.Lines = nil
	}
	if b.info.Sparse {
		t.SparseRounded = b.sparseRounded
		t.Sparse = &matrix.Matrix{Rows: rows, Cols: b.width, Values: b.stored.join(), Index: b.index.join(), Start: b.starts.join()}
	}
	for j, c := range b.plan.columns {
		column := &t.Columns[j]
		switch c.kind {
		case table.Number:
			column.Rounded = b.rounded[j]
		case table.Text:
			text := &b.texts[c.at]
			column.Levels, column.Codes, column.Crowded = text.levels, text.rows.join(), text.crowded
		}
	}
	b.plan.missing.blankTable(t)
	return t, nil
}

package cluster

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/format"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// Work does one step on one partition. What it writes depends on nothing but what it reads,
// so Spark may run it again at will. It fails only if a retry could help; see [fault].
func Work(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	in, out := bufio.NewReaderSize(stdin, 64<<10), bufio.NewWriterSize(stdout, 64<<10)
	partition, body, err := readFrame(in)
	if err != nil {
		return errNotRequest
	}
	w := &worker{ctx: ctx, in: &frameReader{r: in}, out: out, reply: reply{Partition: partition}}
	if err := decode(body, &w.ask); err != nil {
		return err
	}
	if err := w.work(); err != nil {
		w.reply = reply{Partition: partition, Fault: newFault(err)}
	}
	if _, err := io.Copy(io.Discard, w.in); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if body, err = encode(&w.reply); err != nil {
		return err
	}
	return errors.Join(writeFrame(out, replyKey, body), out.Flush())
}

type worker struct {
	ctx context.Context
	ask request
	in  io.Reader
	out io.Writer
	reply
}

func (w *worker) work() error {
	onPiece := map[step]func(*pieceReader) error{listStep: w.list, headStep: w.head, surveyStep: w.survey, packStep: w.pack}
	if do, ok := onPiece[w.ask.Step]; ok {
		p, err := openPiece(w.in)
		if err != nil || p.File == "" {
			return err
		}
		return do(p)
	}
	onRows := map[step]func(*rows.Block) error{
		measureStep: w.measure, sampleStep: w.sample, joinStep: w.join, learnStep: w.learn, scoreStep: w.score,
	}
	do, ok := onRows[w.ask.Step]
	if !ok {
		return errNotRequest
	}
	b, err := readPartition(w.in)
	if err != nil {
		return err
	}
	w.Rows = b.X.Rows
	return do(b)
}

// readPartition joins the blocks of r in the data's own order, whatever order Spark gave them in.
func readPartition(r io.Reader) (*rows.Block, error) {
	var parts []*rows.Block
	for {
		b := new(rows.Block)
		if err := b.Read(r); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, errCutShort
		}
		parts = append(parts, b)
	}
	if parts == nil {
		return nil, message.New("spark:lost_partition")
	}
	slices.SortFunc(parts, func(a, b *rows.Block) int { return cmp.Compare(a.First, b.First) })
	return rows.Join(parts), nil
}

func (w *worker) list(p *pieceReader) (err error) {
	w.Piece, err = p.finish()
	return err
}

func (w *worker) head(p *pieceReader) (err error) {
	lines := bufio.NewReader(p)
	for len(w.Head) < format.HeadSize && err == nil {
		var line []byte
		line, err = lines.ReadBytes('\n')
		w.Head = append(w.Head, line...)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// chunkSize is the memory, in bytes, for the rows of a piece that are in hand.
const chunkSize = 16 << 20

// read visits the labelled rows of p. Spark reads a piece anew if it loses it, so its sum is checked.
func (w *worker) read(p *pieceReader, visit prepare.Visit) error {
	g := w.ask.Reading
	g.Options.Threads = w.ask.Threads
	open := func(bool) (table.Reader, error) { return g.open(&p.piece, p) }
	_, reading, err := prepare.File{Open: open, Spec: g.Spec, From: g.From}.ReadPart(w.ctx, chunkSize, visit)
	if now, _ := p.finish(); now.Sum != g.Pieces[w.Partition].Sum { // Work reports input that was cut short.
		return &table.Error{Source: p.name(), Cause: message.New("spark:changed")}
	}
	w.Reading = reading
	for k, notice := range reading.Notices {
		w.Reading.Notices[k] = asData(notice)
	}
	return err
}

func (w *worker) survey(p *pieceReader) error {
	return w.read(p, func(roles prepare.Roles, t *table.Table) error {
		roles.Survey(&w.Survey, t)
		if t.Sparse != nil {
			w.Stored += len(t.Sparse.Values)
		}
		return nil
	})
}

func (w *worker) pack(p *pieceReader) error {
	piece, f := w.ask.Reading.Pieces[w.Partition], prepare.Features{Encoder: w.ask.Encoder, Labels: w.ask.Labels}
	next := piece.RowsBefore
	return w.read(p, func(roles prepare.Roles, t *table.Table) error {
		if f.Binding == nil {
			f.Roles, f.Binding = roles, roles.Bind(f.Encoder, f.Labels)
		}
		b, err := f.Encode(t)
		if err != nil {
			return err
		}
		w.CellCounts, next = f.Binding.CellCounts, next+b.X.Rows
		return w.deal(b, next-b.X.Rows, piece.RowsBefore+piece.SkippedBefore)
	})
}

// deal writes a block for each partition that gets any of b's rows, as one frame, since Spark may reorder frames.
// First labelled rows come before b in the whole data, and fileRows rows of any kind before its piece.
func (w *worker) deal(b *rows.Block, first, fileRows int) error {
	hands := map[int][]int{}
	for i := range b.X.Rows {
		to := rows.Deal(first+i, w.ask.Partitions)
		hands[to] = append(hands[to], i)
	}
	var frame bytes.Buffer
	for _, to := range slices.Sorted(maps.Keys(hands)) {
		hand := rows.Select(b, hands[to])
		hand.First = first
		for i := range hand.FileRows {
			hand.FileRows[i] += int32(fileRows)
		}
		frame.Reset()
		if err := cmp.Or(hand.Write(&frame, 0, hand.X.Rows), writeFrame(w.out, to, frame.Bytes())); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) measure(b *rows.Block) error {
	w.Moments, w.Weighty = *fitting.Measure(b.X), weighty(b)
	for k, y := range b.Y {
		w.Counts = append(w.Counts, make([]int, len(w.ask.Labels[k].Classes)))
		for _, class := range y {
			w.Counts[k][class]++
		}
	}
	return nil
}

func weighty(b *rows.Block) bool { return b.Weights == nil || slices.Max(b.Weights) > 0 }

func (w *worker) sample(b *rows.Block) error {
	var out bytes.Buffer
	b = b.Sample(w.ask.OneIn)
	err := b.Write(&out, 0, b.X.Rows)
	w.Sample = out.Bytes()
	return err
}

func (w *worker) join(b *rows.Block) (err error) {
	next := message.New("spark:more_partitions")
	if b.X, err = prepare.Lifted(w.ctx, w.ask.Encoder.WithoutFerns(), b, true, w.ask.Threads, next); err != nil {
		return err
	}
	b.FileRows = nil
	return cmp.Or(w.measure(b), b.Write(frameWriter{w.out, w.Partition}, 0, b.X.Rows))
}

func (w *worker) dataset(b *rows.Block) *perceptron.Dataset {
	return &perceptron.Dataset{X: b.X, Y: b.Y, Weights: b.Weights, Encoder: w.ask.Encoder, Labels: w.ask.Labels}
}

func (w *worker) learn(b *rows.Block) error {
	opt := w.ask.Options
	opt.Epochs, opt.Start, opt.Threads = 1, &w.ask.Layer, w.ask.Threads
	opt.Scale, opt.Shuffle, opt.Seed = new(opt.Scaler != nil), &w.ask.Shuffle, rows.Scramble(opt.Seed)+uint64(w.Partition)
	if !weighty(b) {
		w.Last, w.Mean = w.ask.Layer, w.ask.Layer
		return nil
	}
	res, err := perceptron.Train(w.ctx, w.dataset(b), opt)
	if err != nil {
		return err
	}
	w.Last, w.Pass = res.Last, res.History[0]
	if opt.Rule == perceptron.Averaged {
		w.Mean = res.Model.Layer
	}
	return nil
}

func (w *worker) score(b *rows.Block) (err error) {
	m := &perceptron.Model{Labels: w.ask.Labels, Encoder: w.ask.Encoder, Layer: w.ask.Layer, Strict: w.ask.Options.Strict}
	if w.Score, err = (&pipeline.Data{Dataset: w.dataset(b)}).Score(m, w.ask.Threads); err != nil {
		return perceptron.ErrOverflow
	}
	return nil
}

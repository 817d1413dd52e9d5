package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/pipeline"
)

type frame struct {
	key  int
	body []byte
}

// A toyEngine does in this process what Spark does, and takes the liberties that Spark may take.
type toyEngine struct {
	pieceSize int        // 0: no file is cut
	rng       *rand.Rand // orders the pieces, and the frames after a shuffle
	columns   []column
	folders   []string
	tamper    func(step, [][]byte) [][]byte

	data, kept [][]frame
	request    []byte
}

func (e *toyEngine) Open(_ context.Context, in Input) (*Opened, error) {
	files, err := filepath.Glob(in.Data)
	e.data = [][]frame{nil} // An empty partition.
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for start := 0; start < len(text); {
			end := len(text)
			if !in.Whole && e.pieceSize > 0 && start+e.pieceSize < end {
				end = start + e.pieceSize + bytes.IndexByte(text[start+e.pieceSize:], '\n') + 1
			}
			place, _ := json.Marshal(map[string]any{"file": "file://" + filepath.ToSlash(name), "start": start})
			e.data = append(e.data, []frame{{0, append(place, '\n')}, {0, text[start:end]}})
			start = end
		}
	}
	shuffle(e.rng, e.data)
	return &Opened{Partitions: len(e.data), Columns: e.columns, Folders: e.folders}, err
}

func shuffle[T any](rng *rand.Rand, s []T) {
	if rng != nil {
		rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
	}
}

func (e *toyEngine) Start(_ context.Context, request []byte, keep bool) error {
	if e.request, e.kept = request, nil; keep {
		e.kept = make([][]frame, len(e.data))
	}
	return nil
}

func (e *toyEngine) input(partition int) *bytes.Buffer {
	in := new(bytes.Buffer)
	for _, f := range slices.Concat([]frame{{partition, e.request}}, e.data[partition], []frame{{key: endKey}}) {
		_ = writeFrame(in, f.key, f.body)
	}
	return in
}

func (e *toyEngine) Collect(ctx context.Context, partitions []int) (replies [][]byte, _ error) {
	for _, k := range partitions {
		var out bytes.Buffer
		if err := Work(ctx, e.input(k), &out); err != nil {
			return nil, err
		}
		for out.Len() > 0 {
			switch key, body, err := readFrame(&out); {
			case err != nil:
				return nil, err
			case key == replyKey:
				replies = append(replies, body)
			default:
				e.kept[k] = append(e.kept[k], frame{key, body})
			}
		}
	}
	var req request
	if err := decode(e.request, &req); err != nil || e.tamper == nil {
		return replies, err
	}
	return e.tamper(req.Step, replies), nil
}

func (e *toyEngine) Advance(_ context.Context, partitions int) error {
	if e.data = e.kept; partitions > 0 {
		frames := slices.Concat(e.kept...)
		shuffle(e.rng, frames)
		e.data = make([][]frame, partitions)
		for _, f := range frames {
			e.data[f.key] = append(e.data[f.key], f)
		}
	}
	return nil
}

func newJob(t *testing.T, data string, partitions int, opt perceptron.Options) *Job {
	return &Job{
		Job: pipeline.Job{Options: opt}, Data: data, Partitions: partitions,
		Checkpoint: filepath.Join(t.TempDir(), "checkpoint"), Notify: func(*message.Message) {}, OnRound: func(perceptron.Pass, int, time.Duration) {},
	}
}

func (e *toyEngine) train(ctx context.Context, job *Job) (*Result, error) {
	return Train(ctx, job, func() (Engine, error) { return e, nil })
}

func (e *toyEngine) mustTrain(t *testing.T, job *Job) *Result {
	t.Helper()
	res, err := e.train(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

var dealTo = rows.Deal

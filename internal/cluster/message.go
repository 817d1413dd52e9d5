package cluster

import (
	"bytes"
	"encoding/gob"
	"errors"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/table"
)

// protocol opens every request and reply. Change it with their meaning.
const protocol = "perceptron worker 3\n"

// A step is what a worker is to do with its partition.
type step string

// The steps, in the order of a run. Those up to packStep are given a piece of a file, and the others blocks.
const (
	listStep    step = "list"    // say which piece it is
	headStep    step = "head"    // return its first lines
	surveyStep  step = "survey"  // sum up its columns
	packStep    step = "pack"    // encode its rows, and deal them out as blocks
	measureStep step = "measure" // sum up the rows
	sampleStep  step = "sample"  // return some of them
	joinStep    step = "join"    // make the blocks one, lift it and sum it up
	learnStep   step = "learn"   // run one epoch
	scoreStep   step = "score"   // count the rows that some weights get right
)

// A request is given to the worker of every partition.
type request struct {
	Step    step
	Threads int

	Reading    *reading // surveyStep and packStep
	Partitions int      // packStep

	OneIn int // sampleStep

	Encoder *feature.Encoder // from packStep to learnStep
	Labels  []feature.Label  // from packStep on

	Layer   perceptron.Layer   // learnStep and scoreStep
	Options perceptron.Options // learnStep
	Shuffle bool               // Options.Shuffle, as gob cannot send a pointer to false
}

// A reply is one worker's answer. Each step fills in its own fields.
type reply struct {
	Partition int
	Fault     *fault

	Piece piece
	Head  []byte

	Survey  schema.Survey
	Stored  int // values in the sparse rows
	Reading prepare.Reading

	CellCounts schema.CellCounts

	Rows    int
	Moments fitting.Moments
	Counts  [][]int // of each class of each label
	Weighty bool    // whether any row has a weight above 0

	Sample []byte // a block

	Last, Mean perceptron.Layer
	Pass       perceptron.Pass

	Score *pipeline.Score
}

// A fault is an error that the data or the options cause. A retry would only meet it again,
// so it travels in the reply, and Spark sees a task that went well.
type fault struct {
	Told   *message.Message
	InData *table.Error
}

func newFault(err error) *fault {
	if e, ok := errors.AsType[*table.Error](err); ok {
		return &fault{InData: &table.Error{Source: e.Source, Line: e.Line, Column: e.Column, Cause: asData(e.Cause)}}
	}
	return &fault{Told: asData(message.New("common:cause", "cause", err))}
}

func (f *fault) err() error {
	if f.InData != nil {
		return f.InData
	}
	return f.Told
}

func init() {
	gob.Register(new(message.Message))
	gob.Register(message.Option{})
}

// asData returns a copy of m that can be sent, and still be told in any language.
func asData(m *message.Message) *message.Message {
	sent := message.New(m.ID)
	for _, arg := range m.Args {
		sent.Args = append(sent.Args, plain(arg))
	}
	return sent
}

func plain(arg any) any {
	switch arg := arg.(type) {
	case string, int, int64, float64, message.Option:
		return arg
	case *message.Message:
		if arg != nil {
			return asData(arg)
		}
	case message.Teller:
		return asData(arg.Message())
	}
	return message.Printer{}.Print(arg)
}

var (
	errNotRequest   = message.New("spark:not_request")
	errOtherRelease = message.New("spark:other_release")
)

func encode(value any) ([]byte, error) {
	b := bytes.NewBufferString(protocol)
	err := gob.NewEncoder(b).Encode(value)
	return b.Bytes(), err
}

func decode(body []byte, value any) error {
	body, ok := bytes.CutPrefix(body, []byte(protocol))
	if !ok {
		return errOtherRelease
	}
	return gob.NewDecoder(bytes.NewReader(body)).Decode(value)
}

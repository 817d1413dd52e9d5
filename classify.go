package perceptron

import (
	"sync"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
	"github.com/perceptron/perceptron/matrix"
)

// A RowOverflowError is a row whose values are so large that a net input is not a finite number.
type RowOverflowError struct {
	Row int // from 0
}

// Message returns the error as data.
func (e *RowOverflowError) Message() *message.Message {
	return message.New("train:row_overflows", "row", e.Row+1)
}

func (e *RowOverflowError) Error() string { return e.Message().Error() }

// Nets is [Layer.Nets], rounded to m.NetDecimals.
func (m *Model) Nets(dst, p []float64, index []int32) {
	m.Layer.Nets(dst, p, index)
	train.RoundNets(dst[:len(m.Bias)], m.NetDecimals)
}

// ClassifyRows is [Model.Classify] for every row of x, on that many threads (0: every core). It returns the
// classes and, if asked, the net inputs, row after row. If x holds only the plain inputs, it lifts them a row
// at a time. The only error is a [*RowOverflowError], for the first such row.
func (m *Model) ClassifyRows(x *matrix.Matrix, threads int, keepNets bool) (classes []int, nets []float64, err error) {
	labels, neurons := len(m.Labels), len(m.Bias)
	classes = make([]int, x.Rows*labels)
	if keepNets {
		nets = make([]float64, x.Rows*neurons)
	}
	rowsAJob := max(1, min(2048, 1<<17/neurons))
	score := m.scorer(x)
	err = kernel.Parallel(threads, (x.Rows+rowsAJob-1)/rowsAJob, func(job int) error {
		from, to := job*rowsAJob, min((job+1)*rowsAJob, x.Rows)
		room := netsRoom.Get().(*[]float64)
		defer netsRoom.Put(room)
		*room = resize(*room, (to-from)*neurons)
		block := *room
		score(block, from, to)
		finite := kernel.AllFinite(block)
		for i := from; i < to; i++ {
			own := block[(i-from)*neurons:][:neurons]
			if !finite && !kernel.AllFinite(own) {
				return &RowOverflowError{i}
			}
			decide(classes[i*labels:][:labels], own)
		}
		if keepNets {
			copy(nets[from*neurons:], block)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return classes, nets, nil
}

var netsRoom = sync.Pool{New: func() any { return new([]float64) }}

// A scorer writes to dst the net inputs of the rows from one up to another, row after row.
type scorer = func(dst []float64, from, to int)

func (m *Model) scorer(x *matrix.Matrix) scorer {
	if x.Cols != len(m.Weights[0]) {
		if byCodes := m.fernScorer(x); byCodes != nil {
			return byCodes
		}
		return func(dst []float64, from, to int) { m.liftedNets(dst, x, from, to) }
	}
	score := train.Layer(m.Layer).Scorer(x)
	return func(dst []float64, from, to int) {
		score(dst, from, to)
		train.RoundNets(dst, m.NetDecimals)
	}
}

// liftedNets scores rows of plain inputs, which it lifts one at a time.
func (m *Model) liftedNets(dst []float64, x *matrix.Matrix, from, to int) {
	var row feature.Row
	lift := m.Encoder.Lifter(x)
	for i := from; i < to; i++ {
		lift(&row, i)
		m.Nets(dst[(i-from)*len(m.Bias):], row.Values, row.Index)
	}
}

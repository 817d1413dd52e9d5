package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/leak"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/ranking"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// A scorer adds rows to the score of a model.
type scorer struct {
	*Score
	model   *perceptron.Model
	threads int

	// These are for rows other than the training rows.
	ranks      []ranking.Scores // of each label, if they have two classes
	calibrated bool
	trainedOn  *leak.Set // may be nil
}

func newScorer(m *perceptron.Model, threads int) *scorer {
	return &scorer{Score: newScore(m), model: m, threads: threads}
}

// judge returns the score of the rows that addRows adds, with the measures that need their net inputs.
func judge(m *perceptron.Model, trainedOn *leak.Set, threads int, addRows func(*scorer) error) (*Score, error) {
	s := newScorer(m, threads)
	s.calibrated, s.trainedOn = m.Calibration != nil, trainedOn
	if len(m.Bias) == len(m.Labels) {
		s.ranks = make([]ranking.Scores, len(m.Labels))
	}
	err := addRows(s)
	for k := range s.ranks {
		if err == nil {
			s.Labels[k].Ranking, err = s.ranks[k].Result()
		}
		s.ranks[k].Close()
	}
	if err != nil {
		return nil, err
	}
	return s.Score, nil
}

// Score scores a model on the rows of d, which must have its inputs and classes.
func (d *Data) Score(m *perceptron.Model, threads int) (*Score, error) {
	s := newScorer(m, threads)
	return s.Score, s.addBlock(d.block(d.X))
}

// addBlock scores encoded rows.
func (s *scorer) addBlock(b *rows.Block) error {
	if row := s.add(b, nil); row >= 0 {
		return message.At(message.New("pipeline:row", "n", b.FileRow(row)+1), perceptron.ErrOverflow)
	}
	return nil
}

// addTable scores the rows of t, which all have their labels.
func (s *scorer) addTable(b *schema.Binding, t *table.Table) error {
	y, err := b.Classes(t)
	if err != nil {
		return err
	}
	for k, strangers := range b.UnknownClasses {
		s.Labels[k].setClasses(slices.Concat(s.model.Labels[k].Classes, strangers))
	}
	var repeated []bool
	if s.trainedOn != nil {
		repeated = s.trainedOn.Has(t, b.Inputs())
	}
	if row := s.add(&rows.Block{X: b.Encode(t), Y: y}, repeated); row >= 0 {
		return t.ErrorAt(row, "", message.New("pipeline:net_overflow"))
	}
	return nil
}

// add scores rows, a stretch at a time. It returns the first whose net input overflows, or -1.
func (s *scorer) add(b *rows.Block, repeated []bool) (overflowing int) {
	const mostRows, mostNets = 1 << 17, 1 << 20
	labels, neurons, keepNets := len(b.Y), len(s.model.Bias), s.ranks != nil || s.calibrated
	stretch := min(mostRows, 1+mostNets/neurons)
	for from := 0; from < b.X.Rows; from += stretch {
		x := b.X.Range(from, min(from+stretch, b.X.Rows))
		classes, nets, err := s.model.ClassifyRows(x, s.threads, keepNets)
		if overflow, ok := errors.AsType[*perceptron.RowOverflowError](err); ok {
			return from + overflow.Row
		}
		for i := from; i < from+x.Rows; i++ {
			right := true
			for k := range s.Labels {
				right = s.Labels[k].count(b.Y[k][i], int32(classes[(i-from)*labels+k])) && right
			}
			s.count(right, repeated != nil && repeated[i], b.Weights != nil && b.Weights[i] == 0)
		}
		if keepNets {
			s.addNets(nets, b.Y, from)
		}
	}
	return -1
}

// addNets takes the net inputs of the rows whose classes are those of y from the row first on.
func (s *scorer) addNets(nets []float64, y [][]int32, first int) {
	var shares []float64
	for neurons, i := len(s.model.Bias), first; len(nets) > 0; nets, i = nets[neurons:], i+1 {
		for k := range s.ranks {
			s.ranks[k].Add(nets[k], y[k][i] == 1)
		}
		if !s.calibrated {
			continue
		}
		shares = s.model.Probabilities(shares[:0], nets[:neurons])
		each := len(shares) / len(y)
		for k := range y {
			s.Labels[k].addLosses(shares[k*each:][:each], int(y[k][i]))
		}
	}
}

// Evaluate scores a model on a source, which it never holds whole. Rows with no label are skipped.
// Of a file that has both x_train and x_test it scores x_test, unless src names the variables.
func Evaluate(ctx context.Context, m *perceptron.Model, src Source) (*Score, error) {
	src.scored = true
	return evaluate(ctx, m, src, nil)
}

func evaluate(ctx context.Context, m *perceptron.Model, src Source, trainedOn *leak.Set) (*Score, error) {
	var b *schema.Binding
	s, err := judge(m, trainedOn, src.Options.Threads, func(s *scorer) error {
		read := src.file(Job{From: m}).Raw(ctx, scoredSize)
		return read(func(roles prepare.Roles, t *table.Table) error {
			defer src.recycle(t)
			if b == nil {
				b = roles.Bind(m.Encoder, m.Labels)
			}
			if err := b.Compare(t); err != nil {
				return err
			}
			return s.addTable(b, t)
		})
	})
	if err != nil {
		return nil, err
	}
	prepare.Notify(src.Notify).Tell(b.Notices()...)
	return s, nil
}

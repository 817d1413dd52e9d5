package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/leak"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/separate"
)

const (
	autoWork   = 20e9 // that the auto lift may spend, as in separate.Options
	autoSample = 4096 // rows that are tried before all of them are
)

// findProducts adds products of inputs, each of which breaks a witness, until none is left or a cap
// is reached. If the rows are then separable, it drops the products that they can do without.
func findProducts(ctx context.Context, d *Data, opt perceptron.Options) ([][]int, error) {
	s := &liftSearch{ctx: ctx, data: d, opt: opt.WithDefaults(1), rows: d.withoutTwins(), work: autoWork}
	s.sample = rows.SpacedAmong(autoSample, s.rows)
	err := s.grow()
	if errors.Is(err, separate.ErrUndecided) {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(s.products, func(a, b []int) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return slices.Compare(a, b)
	})
	return s.products, nil
}

type liftSearch struct {
	ctx          context.Context
	data         *Data
	opt          perceptron.Options
	rows, sample []int
	work         int64
	products     [][]int
}

func (s *liftSearch) grow() error {
	picker := newProductPicker(s.data, !s.opt.NoBias)
	for {
		witness, err := s.witness(s.products)
		if err != nil {
			return err
		}
		if witness == nil {
			return s.prune()
		}
		if len(s.products) == fitting.MaxAutoProducts {
			return nil
		}
		product := picker.pick(witness, s.products)
		if product == nil {
			return nil
		}
		s.products = append(s.products, product)
	}
}

func (s *liftSearch) prune() error {
	// The last one is known to be needed.
	for k := len(s.products) - 2; k >= 0; k-- {
		fewer := slices.Delete(slices.Clone(s.products), k, k+1)
		witness, err := s.witness(fewer)
		if err != nil {
			return err
		}
		if witness == nil {
			s.products = fewer
		}
	}
	return nil
}

// witness returns one that holds in spite of the products, or nil if they make the rows separable.
func (s *liftSearch) witness(products [][]int) ([]term, error) {
	witness, err := s.witnessAmong(s.sample, products)
	if witness != nil || err != nil || len(s.sample) == len(s.rows) {
		return witness, err
	}
	witness, err = s.witnessAmong(s.rows, products)
	for _, t := range witness {
		s.sample = append(s.sample, t.row)
	}
	slices.Sort(s.sample)
	s.sample = slices.Compact(s.sample)
	return witness, err
}

func (s *liftSearch) witnessAmong(rows []int, products [][]int) ([]term, error) {
	part, encoder := s.data.subset(rows), *s.data.Encoder
	encoder.Products, part.Encoder = products, nil
	var err error
	if part.X, err = prepare.Lifted(s.ctx, &encoder, part.block(part.X), false, s.opt.Threads, useSmallerLift); err != nil {
		return nil, at(s.data.Info.Source, err)
	}
	s.work -= int64(len(part.X.Values))
	for _, neuron := range layer.Questions(part.Labels, s.opt.Multiclass != perceptron.OneVsRest) {
		proof, err := part.Separate(s.ctx, neuron, separate.Options{NoBias: s.opt.NoBias, Work: max(s.work, 1)})
		if err != nil {
			return nil, err
		}
		s.work -= proof.Work
		var witness []term
		for _, share := range proof.Witness {
			weight, _ := share.Share.Float64()
			row := rows[share.Row]
			witness = append(witness, term{row, [2]int{neuron, share.Class}, weight}, term{row, [2]int{neuron, share.Rival}, -weight})
		}
		if witness != nil {
			return witness, nil
		}
	}
	return nil, nil
}

// withoutTwins returns one of each set of equal rows, which no lift can tell apart: one with their commonest labels.
func (d *Data) withoutTwins() []int {
	type tally struct{ row, count int }
	best, counts := map[uint64]tally{}, map[uint64]int{}
	for _, i := range d.weighty() {
		inputs := leak.Hash(d.X, i)
		labelled := inputs
		for _, y := range d.Y {
			labelled = rows.Scramble(labelled + uint64(y[i]))
		}
		if counts[labelled]++; counts[labelled] > best[inputs].count {
			best[inputs] = tally{i, counts[labelled]}
		}
	}
	kept := make([]int, 0, len(best))
	for _, t := range best {
		kept = append(kept, t.row)
	}
	slices.Sort(kept)
	return kept
}

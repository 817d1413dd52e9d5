package prepare

import (
	"cmp"
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/matrix"
)

// AddLift fits a lift, which may be nil, to rows that e has encoded, and adds it to e.
// Rank and gap inputs cannot be added so late.
func AddLift(ctx context.Context, e *feature.Encoder, b *rows.Block, lift feature.Recipe, o perceptron.Options) error {
	return liftData{&Local{Encoded: b.Stream(), ctx: ctx}, b.X.Rows}.fit(e, lift, o)
}

// fit gives e a lift and, under the default rule, what its categories say of the label. A margin that is given
// leaves the plain averaged perceptron.
func (d liftData) fit(e *feature.Encoder, lift feature.Recipe, o perceptron.Options) error {
	ferns, hasFerns := lift.(feature.RandomFerns)
	switch {
	case o.Rule != perceptron.Averaged || o.Margin != 0 || o.HasMargin:
	case hasFerns:
		lift = fitting.FernsByClass{RandomFerns: ferns}
	case e.HasText() || addsRanks(o, d.rows):
		if err := fitting.DampNoise(e, d, d.rows); err != nil {
			return err
		}
	}
	return fitting.Lift(e, lift, d, o.Seed)
}

// liftData is the [fitting.Rows] of a source.
type liftData struct {
	Measurer
	rows int
}

// Sample returns all the rows, or n of them. They are the same wherever the rows are kept, and must not be modified.
func (d liftData) Sample(n int) (*matrix.Matrix, [][]int32, error) {
	parts, err := d.Measurer.Sample(max(1, d.rows/n))
	if err != nil {
		return nil, nil, err
	}
	all := rows.Join(parts)
	order := rows.All(all.X.Rows)
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(all.FileRow(int(a)), all.FileRow(int(b))) })
	order = rows.SpacedAmong(n, order)
	if len(order) < all.X.Rows || !slices.IsSorted(order) {
		all = rows.Select(all, order)
	}
	return all.X, all.Y, nil
}

// Lifted returns all the inputs of the rows whose plain inputs b holds, and may use those up.
// Next is the step to take if memory is short.
func Lifted(
	ctx context.Context, e *feature.Encoder, b *rows.Block, useUp bool, threads int, next *message.Message,
) (*matrix.Matrix, error) {
	if !e.Lifted() {
		return b.X, nil
	}
	plain, dst := *b.X, new(matrix.Matrix)
	need := memory.Bytes(e.LiftedSize(plain.Rows, len(plain.Values)))
	if useUp {
		dst = &plain
		need.Resident -= 8 * int64(len(plain.Values))
	}
	if err := memory.Reserve(need, message.New("pipeline:task_lift", "rows", plain.Rows, "n", e.Width()), next); err != nil {
		return nil, err
	}
	x, err := e.Lift(ctx, dst, &plain, threads)
	if err != nil || len(e.Products) == 0 && e.Fourier == nil { // No other lift can overflow.
		return x, err
	}
	for i := range x.Rows {
		values, index := x.Row(i)
		if kernel.AllFinite(values) {
			continue
		}
		j := slices.IndexFunc(values, func(v float64) bool { return !kernel.Finite(v) })
		if index != nil {
			j = int(index[j])
		}
		return nil, message.New("pipeline:lift_overflow", "row", b.FileRow(i)+1, "name", e.Names()[j])
	}
	return x, nil
}

package certificate

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// Fewest shows that every plane gets at least AtLeast rows of two classes wrong, and that one gets just AtMost.
// A row on the plane counts as wrong.
type Fewest struct {
	AtLeast int   `json:"at_least"`
	AtMost  int   `json:"at_most"`
	Wrong   []int `json:"wrong_rows"` // from 1, rising
	Plane

	// Tree proves AtLeast. With y = ±1 and a = y·(1, x), some best plane has a·w ≠ 0 wherever a ≠ 0, so it is enough
	// to follow both signs of a·w for one row after another. Equal rows count as one, of their commoner class.
	//
	// The tree is unsigned varints. A branch is a row, counted from 1 among those that the proof is about, then the
	// tree for a·w < 0, then that for a·w > 0. A leaf is 0. Where a has up to 4 entries that is all: enough rows are
	// wrong for every w that is left. Otherwise the number of witnesses follows, and for each its weight in
	// 16,384ths, its size and its rows. Some row of each is wrong, and no row bears more than its own weight.
	Tree []byte `json:"tree,omitempty"`
}

// check returns nil if both ends hold. known is the errors that the verdict has proved already.
func (f *Fewest) check(ctx context.Context, x *matrix.Matrix, class []int, bias bool, known int) error {
	var wrong []int
	err := eachWrong(ctx, []Plane{f.Plane}, x, class, 2, bias, func(row int) error {
		wrong = append(wrong, row+1)
		return nil
	})
	switch {
	case err != nil:
		return err
	case len(wrong) != f.AtMost || !slices.Equal(wrong, f.Wrong):
		return message.New("proof:other_errors", "n", len(wrong))
	case f.AtLeast < 0 || f.AtLeast > f.AtMost:
		return f.unproved()
	case f.AtLeast <= known && len(f.Tree) == 0:
		return nil
	}
	t := &tree{ctx: ctx, rest: bytes.NewReader(f.Tree), goal: f.AtLeast, witnesses: map[string][]signedPoint{}}
	forced, err := t.merge(x, class, bias)
	if err != nil {
		return err
	}
	holds := forced >= t.goal
	if len(f.Tree) > 0 && len(t.points) > 0 {
		if width := len(t.points[0].a); width <= mostCellEntries {
			holds = t.cellsHold(wholeSpace(width), t.points, forced, 0)
		} else {
			holds = t.packingsHold(forced) && t.witnessesHold()
		}
	}
	if err := ctx.Err(); err != nil || holds && t.rest.Len() == 0 {
		return err
	}
	return f.unproved()
}

func (f *Fewest) unproved() error { return message.New("proof:unproved_errors", "n", f.AtLeast) }

// A tree is a proof of a lower bound, on its way through the checker.
type tree struct {
	ctx     context.Context
	rest    *bytes.Reader
	goal    int
	points  []*point
	pointOf []*point // for each row; nil if it is wrong under every plane, or cancels out

	witnesses map[string][]signedPoint // those that the leaves rely on
}

// A point is equal rows. Its weight is by how many the commoner class leads, and a is that of the commoner class.
type point struct {
	a      []*big.Int // each column is scaled to whole numbers
	rough  rounded    // the first of a, rounded
	weight int
	side   int // the sign of a·w on the way to the present leaf of packings; 0 if that is open
}

// merge finds the points, and returns the errors that no plane avoids.
func (t *tree) merge(x *matrix.Matrix, class []int, bias bool) (forced int, err error) {
	const bytesPerNumber = 100
	need := memory.Bytes(bytesPerNumber * int64(x.Rows) * int64(x.Cols+1))
	if err := memory.Reserve(need, message.New("proof:check_task"), nil); err != nil {
		return 0, err
	}
	var places [][]int // the rows at each
	numbers := map[string]int{}
	for row := range x.Rows {
		var key []byte
		each(x, row, bias, func(j int, v float64) {
			key = binary.BigEndian.AppendUint64(binary.AppendUvarint(key, uint64(j)), math.Float64bits(v))
		})
		if key == nil {
			forced++
		} else if k, seen := numbers[string(key)]; seen {
			places[k] = append(places[k], row)
		} else {
			numbers[string(key)], places = len(places), append(places, []int{row})
		}
	}

	columns := make([][]string, x.Cols, x.Cols+1)
	if bias {
		columns = append(columns, nil)
	}
	t.pointOf = make([]*point, x.Rows)
	for _, rows := range places {
		lead := 0
		for _, row := range rows {
			lead += 2*class[row] - 1
		}
		p := &point{weight: max(lead, -lead)}
		if forced += (len(rows) - p.weight) / 2; lead == 0 {
			continue
		}
		for _, row := range rows {
			t.pointOf[row] = p
		}
		for j := range columns {
			columns[j] = append(columns[j], "0")
		}
		each(x, rows[0], bias, func(j int, v float64) { columns[j][len(t.points)] = shortest(v * float64(lead/p.weight)) })
		t.points = append(t.points, p)
	}
	for j, column := range columns {
		whole, _, err := parse(t.ctx, column)
		if err != nil {
			return 0, err
		}
		for k, p := range t.points {
			if p.a = append(p.a, whole[k]); j < len(p.rough) {
				p.rough[j], _ = whole[k].Float64()
			}
		}
	}
	return forced, nil
}

// number reads the next number, or returns -1 if there is none.
func (t *tree) number() int {
	n, err := binary.ReadUvarint(t.rest)
	if err != nil || n > math.MaxInt32 {
		return -1
	}
	return int(n)
}

// point returns the point of a row, from 1, or nil.
func (t *tree) point(row int) *point {
	if row < 1 || row > len(t.pointOf) {
		return nil
	}
	return t.pointOf[row-1]
}

package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/ranking"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/table"
)

// A Score compares a model's predictions with the true labels.
type Score struct {
	Rows   int
	Right  int // rows with every label right
	Labels []Confusion

	Excused int // wrong training rows of weight 0, which a run passes over

	scores []ranking.Scores // of each label, while the rows of a two-class model are being judged
}

// A Confusion counts the predictions for one label.
type Confusion struct {
	Name    string
	Classes []string // the model's, then any others that the file has
	Actual  []int    // rows of each class

	Predicted []int            // rows predicted as each class
	Right     []int            // of those, the ones that belong to it
	Wrong     map[[2]int32]int // rows by their class and their prediction, where those differ

	// Ranking is for a model of two classes, where the rows have both. A score of training rows, or a merged one, has none.
	Ranking *Ranking
}

// Accuracy is the share of rows that are right.
func (s *Score) Accuracy() float64 { return float64(s.Right) / float64(s.Rows) }

// Matrix returns a row for each true class, with a count for each predicted one.
func (c *Confusion) Matrix() [][]int {
	counts := make([][]int, len(c.Classes))
	for class := range counts {
		counts[class] = make([]int, len(c.Classes))
		counts[class][class] = c.Right[class]
	}
	for pair, n := range c.Wrong {
		counts[pair[0]][pair[1]] = n
	}
	return counts
}

func newScore(m *perceptron.Model) *Score {
	s := &Score{Labels: make([]Confusion, len(m.Labels))}
	for k, l := range m.Labels {
		s.Labels[k] = Confusion{Name: l.Name, Wrong: map[[2]int32]int{}}
		s.Labels[k].setClasses(l.Classes)
	}
	return s
}

// judge returns the score of the rows that addRows adds, with their ranking.
func judge(m *perceptron.Model, addRows func(*Score) error) (*Score, error) {
	s := newScore(m)
	if len(m.Bias) == len(m.Labels) {
		s.scores = make([]ranking.Scores, len(m.Labels))
	}
	err := addRows(s)
	for k := range s.scores {
		if err == nil {
			s.Labels[k].Ranking, err = s.scores[k].Result()
		}
		s.scores[k].Close()
	}
	if err != nil {
		return nil, err
	}
	s.scores = nil
	return s, nil
}

func (c *Confusion) setClasses(classes []string) {
	more := make([]int, len(classes)-len(c.Classes))
	c.Classes, c.Actual = classes, append(c.Actual, more...)
	c.Predicted, c.Right = append(c.Predicted, more...), append(c.Right, more...)
}

// Merge adds the score of other rows, perhaps by another model. Classes are matched by name.
func (s *Score) Merge(other *Score) {
	s.Rows, s.Right, s.Excused = s.Rows+other.Rows, s.Right+other.Right, s.Excused+other.Excused
	for k, theirs := range other.Labels {
		if k == len(s.Labels) {
			s.Labels = append(s.Labels, Confusion{Name: theirs.Name, Wrong: map[[2]int32]int{}})
		}
		c, places := &s.Labels[k], make([]int32, len(theirs.Classes))
		c.Ranking = nil
		for class, name := range theirs.Classes {
			place := class
			if class >= len(c.Classes) || c.Classes[class] != name {
				place = spelling.NewMatcher(c.Classes).Find(name)
			}
			if place < 0 {
				place = len(c.Classes)
				c.setClasses(append(slices.Clip(c.Classes), name))
			}
			places[class] = int32(place)
			c.Actual[place] += theirs.Actual[class]
			c.Predicted[place] += theirs.Predicted[class]
			c.Right[place] += theirs.Right[class]
		}
		for pair, n := range theirs.Wrong {
			c.Wrong[[2]int32{places[pair[0]], places[pair[1]]}] += n
		}
	}
}

// add counts rows whose true classes are y, for each label, and whose predicted ones are classes, row after row.
func (s *Score) add(y [][]int32, classes []int, nets, weights []float64) {
	for k := range s.scores {
		for i, actual := range y[k] {
			s.scores[k].Add(nets[i*len(y)+k], actual == 1)
		}
	}
	for i := range y[0] {
		allRight := true
		for k := range s.Labels {
			c, actual, predicted := &s.Labels[k], y[k][i], int32(classes[i*len(y)+k])
			c.Actual[actual]++
			c.Predicted[predicted]++
			if actual == predicted {
				c.Right[actual]++
			} else {
				c.Wrong[[2]int32{actual, predicted}]++
				allRight = false
			}
		}
		s.Rows++
		if allRight {
			s.Right++
		} else if len(weights) > 0 && weights[i] == 0 {
			s.Excused++
		}
	}
}

// Score scores a model on the rows of d, which must have its inputs and classes.
func (d *Data) Score(m *perceptron.Model, threads int) (*Score, error) {
	s := newScore(m)
	return s, s.addBlock(m, d.block(d.X), threads)
}

// addBlock scores the rows of b, a stretch at a time.
func (s *Score) addBlock(m *perceptron.Model, b *rows.Block, threads int) error {
	const stretch = 1 << 17
	y := make([][]int32, len(b.Y))
	for from := 0; from < b.X.Rows; from += stretch {
		x := b.X.Range(from, min(from+stretch, b.X.Rows))
		classes, nets, err := m.ClassifyRows(x, threads, s.scores != nil)
		if overflow, ok := errors.AsType[*perceptron.RowOverflowError](err); ok {
			return message.At(message.New("pipeline:row", "n", b.FileRow(from+overflow.Row)+1), perceptron.ErrOverflow)
		}
		for k := range y {
			y[k] = b.Y[k][from:][:x.Rows]
		}
		s.add(y, classes, nets, b.Weights[min(from, len(b.Weights)):])
	}
	return nil
}

// addTable scores the rows of t, which all have their labels.
func (s *Score) addTable(m *perceptron.Model, b *schema.Binding, t *table.Table, threads int) error {
	y, err := b.Classes(t)
	if err != nil {
		return err
	}
	for k, strangers := range b.UnknownClasses {
		s.Labels[k].setClasses(slices.Concat(m.Labels[k].Classes, strangers))
	}
	classes, nets, err := predictTable(m, t, b.Encode(t), threads, s.scores != nil)
	if err == nil {
		s.add(y, classes, nets, nil)
	}
	return err
}

// predictTable classifies x, the encoded rows of t. An error names its place in the file.
func predictTable(m *perceptron.Model, t *table.Table, x *matrix.Matrix, threads int, keepNets bool) ([]int, []float64, error) {
	classes, nets, err := m.ClassifyRows(x, threads, keepNets)
	if overflow, ok := errors.AsType[*perceptron.RowOverflowError](err); ok {
		err = t.ErrorAt(overflow.Row, "", message.New("pipeline:net_overflow"))
	}
	return classes, nets, err
}

// Evaluate scores a model on a source, which it never holds whole. Rows with no label are skipped.
func Evaluate(ctx context.Context, m *perceptron.Model, src Source) (*Score, error) {
	var b *schema.Binding
	s, err := judge(m, func(s *Score) error {
		read := src.file(Job{From: m}).Raw(ctx, scoredSize)
		return read(func(roles prepare.Roles, t *table.Table) error {
			defer src.recycle(t)
			if b == nil {
				b = roles.Bind(m.Encoder, m.Labels)
			}
			if err := b.Compare(t); err != nil {
				return err
			}
			return s.addTable(m, b, t, src.Options.Threads)
		})
	})
	if err != nil {
		return nil, err
	}
	prepare.Notify(src.Notify).Tell(b.Notices()...)
	return s, nil
}

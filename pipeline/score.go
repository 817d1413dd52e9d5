package pipeline

import (
	"math"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/spelling"
)

// A Score compares a model's predictions with the true labels.
type Score struct {
	Rows   int
	Right  int // rows with every label right
	Labels []Confusion

	Excused int // wrong training rows of weight 0, which a run passes over

	// Repeated counts the rows, in a [Run]'s test, whose inputs equal a training row's. RepeatedRight of them are right.
	Repeated, RepeatedRight int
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

	// These are sums over the rows that had probabilities.
	probable       int
	logLoss, brier float64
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

func (c *Confusion) setClasses(classes []string) {
	more := make([]int, len(classes)-len(c.Classes))
	c.Classes, c.Actual = classes, append(c.Actual, more...)
	c.Predicted, c.Right = append(c.Predicted, more...), append(c.Right, more...)
}

// Merge adds the score of other rows, perhaps by another model. Classes are matched by name.
func (s *Score) Merge(other *Score) {
	s.Rows, s.Right, s.Excused = s.Rows+other.Rows, s.Right+other.Right, s.Excused+other.Excused
	s.Repeated, s.RepeatedRight = s.Repeated+other.Repeated, s.RepeatedRight+other.RepeatedRight
	for k, theirs := range other.Labels {
		if k == len(s.Labels) {
			s.Labels = append(s.Labels, Confusion{Name: theirs.Name, Wrong: map[[2]int32]int{}})
		}
		c, places := &s.Labels[k], make([]int32, len(theirs.Classes))
		c.Ranking = nil
		c.probable, c.logLoss, c.brier = c.probable+theirs.probable, c.logLoss+theirs.logLoss, c.brier+theirs.brier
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

// count adds a row, whose labels have been counted.
func (s *Score) count(right, repeated, weightless bool) {
	s.Rows++
	if repeated {
		s.Repeated++
	}
	switch {
	case right && repeated:
		s.Right++
		s.RepeatedRight++
	case right:
		s.Right++
	case weightless:
		s.Excused++
	}
}

// count adds a row, and reports whether it is right.
func (c *Confusion) count(actual, predicted int32) bool {
	c.Actual[actual]++
	c.Predicted[predicted]++
	if actual == predicted {
		c.Right[actual]++
	} else {
		c.Wrong[[2]int32{actual, predicted}]++
	}
	return actual == predicted
}

// addLosses adds a row that has those probabilities. A class that the model lacks has none.
func (c *Confusion) addLosses(probabilities []float64, actual int) {
	const least = 0x1p-52 // scikit-learn's bound, which keeps a sure mistake finite
	own, squares := 0.0, 0.0
	for class, p := range probabilities {
		if class == actual {
			own = p
		} else {
			squares += float64(p * p)
		}
	}
	squares += float64((1 - own) * (1 - own))
	if len(probabilities) == 2 { // The two errors are the same one.
		squares /= 2
	}
	c.probable++
	c.logLoss -= math.Log(min(max(own, least), 1-least))
	c.brier += squares
}

// Package fitting works out, from the training rows, the lifts and the scaling that package feature stores and applies.
package fitting

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// Limits on a lift.
const (
	MaxAdded  = 200_000 // values that it adds to a row
	MaxDegree = 30      // of a polynomial

	MaxAutoProducts = 64
)

// Rows are the plain inputs of the training rows, be they in memory, in blocks on disk or on a cluster.
// Each call may cost a pass over them.
type Rows interface {
	// Moments sums up all the rows.
	Moments() (*Moments, error)
	// Sample returns up to n rows from all over the data, and for each label their classes.
	Sample(n int) (x *matrix.Matrix, y [][]int32, err error)
}

// Plain returns the encoder for a matrix that is used as it stands, with inputs x1, x2, ….
// In a file its labels come after them.
func Plain(cols, labels int, sparse bool) *feature.Encoder {
	if sparse {
		return &feature.Encoder{FileColumns: labels, Indexed: &feature.Indexed{First: 1, Count: cols}}
	}
	e := &feature.Encoder{FileColumns: cols + labels}
	for j := range cols {
		e.Columns = append(e.Columns, feature.Column{Name: "x" + strconv.Itoa(j+1), Kind: feature.Number, Position: j + 1})
	}
	return e
}

// Named is a recipe that is only a name. [Lift] adds nothing for it.
type Named string

func (n Named) String() string { return string(n) }

// The named recipes.
const (
	None  Named = "none"
	Ranks Named = "ranks"
	Auto  Named = "auto"
)

// FernsByClass are ferns whose tests may also split the categories of a column by their share of a class.
type FernsByClass struct{ feature.RandomFerns }

// ParseRecipe reads none, ranks, auto, poly:N, fourier:N, ferns or ferns:N.
func ParseRecipe(s string) (feature.Recipe, bool) {
	kind, size, _ := strings.Cut(s, ":")
	n, err := strconv.Atoi(size)
	switch {
	case slices.Contains([]Named{None, Ranks, Auto}, Named(s)):
		return Named(s), true
	case s == "ferns":
		return feature.DefaultFerns, true
	case err != nil || n < 1:
	case kind == "ferns":
		return feature.RandomFerns(n), true
	case kind == "poly" && n <= MaxDegree:
		return feature.Polynomial(n), true
	case kind == "fourier":
		return feature.RandomFourier(n), true
	}
	return nil, false
}

// Lift gives e the lift of a recipe, which may be nil. The result depends on nothing but e, the rows and the seed.
func Lift(e *feature.Encoder, recipe feature.Recipe, rows Rows, seed uint64) (err error) {
	switch r := recipe.(type) {
	case nil, Named:
	case feature.Polynomial:
		e.Products, err = polynomial(e, r)
	case feature.RandomFourier:
		e.Fourier, err = randomFourier(e, r, rows, seed)
	case feature.RandomFerns:
		e.Ferns, err = randomFerns(e, r, rows, seed, false)
	case FernsByClass:
		e.Ferns, err = randomFerns(e, r.RandomFerns, rows, seed, true)
	default:
		err = message.New("pipeline:bad_lift", "lift", r.String(), "degree", MaxDegree)
	}
	return err
}

// Stored returns the most values that a recipe will add to a row of e's plain inputs, or 0 if only the rows can tell.
func Stored(e *feature.Encoder, recipe feature.Recipe) int {
	switch r := recipe.(type) {
	case feature.Polynomial:
		products, err := polynomial(e, r)
		if err != nil {
			return MaxAdded
		}
		return len(products)
	case feature.RandomFourier:
		return min(int(r), MaxAdded)
	case feature.RandomFerns:
		return min(int(r), MaxAdded) / 8 // While it is learnt, a fern takes a byte.
	}
	return 0
}

func tooManyAdded(r feature.Recipe, limit int) error {
	return message.New("model:lift_too_large", "lift", r, "limit", limit)
}

// Describe says which inputs each lift of e adds.
func Describe(e *feature.Encoder) (lifts []*message.Message) {
	if len(e.Gaps)+len(e.Ranks)+len(e.Products) > 0 {
		names := e.WithoutFerns().Names()[e.PlainWidth():]
		gaps, ranks, products := names[:len(e.Gaps)], names[len(e.Gaps):][:len(e.Ranks)], names[len(e.Gaps)+len(e.Ranks):]
		const few, fewLines = 3, 24 // names. A student wants to read the products.
		lifts = slices.Concat(
			added(gaps, few, message.New("model:added_gaps", "n", len(gaps))),
			added(ranks, few, message.New("model:added_ranks", "n", len(ranks))),
			added(products, fewLines, message.New("model:added_products", "n", len(products))))
	}
	if f := e.Fourier; f != nil && len(f.Phases) > 0 {
		lifts = append(lifts, message.New("model:added_fourier", "n", len(f.Phases)))
	}
	if f := e.Ferns; f.Width() > 0 {
		lifts = append(lifts, message.New("ferns:added", "n", len(f.Tests), "tests", len(f.Inputs)))
	}
	return lifts
}

// added names the inputs of a lift or, of more than most, gives the message that counts them.
func added(names []string, most int, counted *message.Message) []*message.Message {
	switch {
	case len(names) == 0:
		return nil
	case len(names) > most:
		return []*message.Message{counted}
	}
	return []*message.Message{message.New("model:added", "inputs", message.Join("common:comma", names))}
}

// Columns yields each column of e with its first input.
func Columns(e *feature.Encoder) iter.Seq2[int, *feature.Column] {
	return func(yield func(int, *feature.Column) bool) {
		for j, first := 0, 0; j < len(e.Columns) && yield(first, &e.Columns[j]); j++ {
			first += e.Columns[j].Width()
		}
	}
}

// Terms reports, for each input, whether it comes from free text.
func Terms(e *feature.Encoder) []bool {
	terms := make([]bool, 0, e.Width())
	for _, c := range Columns(e) {
		terms = append(terms, slices.Repeat([]bool{c.Kind == feature.Text}, c.Width())...)
	}
	return terms[:e.Width()]
}

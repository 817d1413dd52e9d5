package chart

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/memory"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/matrix"
	"github.com/perceptron/perceptron/separate"
)

// maxClasses is the most classes that a figure of the rows takes. Its time grows with their square or faster.
const maxClasses = 200

// A sample is the rows of a dataset that a figure shows, and what it needs to know of the rest.
type sample struct {
	Options
	labels  []feature.Label
	encoder *feature.Encoder
	plain   int   // how many inputs there are before the lift
	order   []int // the input of each axis, where the rows are shown along their own
	nameOf  func(input int) string
	classes []string
	codes   [][]int // for each class, its place in the classes of each label

	x       *matrix.Matrix // the shown rows
	rows    []int          // their places in the dataset; -1 for one that is unseen
	dots    []dot          // with no place yet
	answers *answers       // of the model in hand, for the shown rows
	total   int
	wrong   int     // of the total, by the model that the sample was taken for
	hulls   [][]vec // of all rows, if there is a witness and the plain inputs are one or two
}

// namer returns what gives the name of an input: the caller's, or else its own.
func (o Options) namer(e *feature.Encoder) func(input int) string {
	own := e.Namer()
	return func(input int) string {
		if input < len(o.InputNames) {
			return o.InputNames[input]
		}
		return own(input)
	}
}

// newSample thins the rows of d. The model m may be nil.
func newSample(m *perceptron.Model, d *perceptron.Dataset, opt Options) (*sample, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	s := &sample{Options: opt, labels: d.Labels, total: d.X.Rows}
	s.useEncoder(withEncoder(d).Encoder)
	if m != nil {
		if err := fits(m, d); err != nil {
			return nil, err
		}
		s.labels = m.Labels
		s.useEncoder(m.Encoder)
	}
	const picture, directions = 24 << 20, 2 // bytes for fonts and pixels; vectors as long as a row
	need := memory.Bytes(picture + 8*directions*int64(s.encoder.Width()))
	if err := memory.Reserve(need, message.New("memory:task_draw"), memory.UseMore); err != nil {
		return nil, err
	}
	s.nameOf = opt.namer(s.encoder)
	classes, err := s.nameClasses(d)
	if err != nil {
		return nil, err
	}
	var extremes []int
	var outlining sync.WaitGroup
	outlining.Go(func() { extremes, s.hulls = s.extremes(d.X), s.witnessHulls(d.X, classes) })
	kinds, err := s.kinds(m, d.X, classes)
	if err == nil {
		s.rows = thin(kinds)
	}
	if outlining.Wait(); err != nil {
		return nil, err
	}
	for _, row := range slices.Concat(extremes, witnessRows(opt.Witness)) {
		if row < 0 || row >= d.X.Rows {
			return nil, message.New("chart:other_witness")
		}
		if !slices.Contains(s.rows, row) {
			s.rows = append(s.rows, row)
		}
	}
	// The rows may lack the inputs of ferns.
	s.x, _ = s.encoder.Lift(context.Background(), nil, rows.SelectInputs(d.X, s.rows), 0)
	if slices.ContainsFunc(s.x.Values, func(v float64) bool { return !(math.Abs(v) < 1e300) }) {
		return nil, message.New("chart:too_large")
	}
	for _, row := range s.rows {
		s.dots = append(s.dots, dot{class: int(classes[row])})
	}
	if err := s.addUnseen(m); err != nil || m == nil {
		return s, err
	}
	return s, s.judge(m)
}

// judge has s show the answers of m.
func (s *sample) judge(m *perceptron.Model) (err error) {
	s.answers, err = answersTo(m, s.x, func(i int) int { return s.rows[i] })
	return err
}

func fits(m *perceptron.Model, d *perceptron.Dataset) error {
	if err := m.Validate(); err != nil {
		return err
	}
	if m.Encoder.Width() != d.X.Cols && m.Encoder.WithoutFerns().Width() != d.X.Cols {
		return message.New("chart:other_inputs", "model", m.Encoder.Width(), "data", d.X.Cols)
	}
	if !slices.EqualFunc(m.Labels, d.Labels, func(a, b feature.Label) bool { return slices.Equal(a.Classes, b.Classes) }) {
		return message.New("chart:other_classes")
	}
	return nil
}

// useEncoder has s show the inputs of e. Of the first three, those in s.Axes come first.
func (s *sample) useEncoder(e *feature.Encoder) {
	s.encoder, s.plain, s.order = e, e.PlainWidth(), nil
	for _, input := range slices.Concat(s.Axes, []int{0, 1, 2}) {
		if 0 <= input && input < min(3, s.plain) && !slices.Contains(s.order, input) {
			s.order = append(s.order, input)
		}
	}
}

// nameClasses returns each row's class. With several labels, each code that occurs is a class.
func (s *sample) nameClasses(d *perceptron.Dataset) ([]int32, error) {
	classes := d.Y[0]
	if len(s.labels) > 1 {
		classes = s.findCodes(d.Y)
	} else {
		for class := range s.labels[0].Classes {
			s.codes = append(s.codes, []int{class})
		}
	}
	if len(s.codes) > maxClasses {
		return nil, message.New("chart:many_classes", "most", maxClasses)
	}
	for _, code := range s.codes {
		s.classes = append(s.classes, s.className(code))
	}
	return classes, nil
}

// findCodes lists in order the codes that occur, and returns each row's. It stops once they are too many.
func (s *sample) findCodes(labels [][]int32) []int32 {
	classes, code := make([]int32, s.total), make([]int, len(labels))
	for range 2 { // The second pass finds each code in its final place.
		for row := 0; row < s.total && len(s.codes) <= maxClasses; row++ {
			for k, y := range labels {
				code[k] = int(y[row])
			}
			at, found := slices.BinarySearchFunc(s.codes, code, slices.Compare)
			if classes[row] = int32(at); !found {
				s.codes = slices.Insert(s.codes, at, slices.Clone(code))
			}
		}
	}
	return classes
}

// className says what a bare number is the value of.
func (s *sample) className(code []int) string {
	var values, parts []string
	for k, class := range code {
		value := s.labels[k].Classes[class]
		values = append(values, value)
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			value = s.labels[k].Name + " = " + minus(value)
		} else if len(code) > 1 {
			value = s.labels[k].Name + " = " + value
		}
		parts = append(parts, value)
	}
	return cmp.Or(s.ClassNames[strings.Join(values, ",")], strings.Join(parts, ", "))
}

// kinds sorts the rows by class and by what the model makes of them, so that thinning loses no rare kind.
func (s *sample) kinds(m *perceptron.Model, x *matrix.Matrix, classes []int32) ([]int32, error) {
	if m == nil {
		return classes, nil
	}
	const netsAtOnce = 1 << 15
	const kindsInClass = int32(support + 1) // unmarked, wrong and support
	kinds := make([]int32, 0, len(classes))
	for stretch := range slices.Chunk(classes, 1+netsAtOnce/len(m.Bias)) {
		from := len(kinds)
		some, err := answersTo(m, x.Range(from, from+len(stretch)), func(row int) int { return from + row })
		if err != nil {
			return nil, err
		}
		for i, class := range stretch {
			marks := some.marks(i, s.codes[class])
			kinds = append(kinds, class*kindsInClass+int32(marks))
			if marks == wrong {
				s.wrong++
			}
		}
	}
	return kinds, nil
}

// extremes returns the rows that set the reach of the axes.
func (s *sample) extremes(x *matrix.Matrix) []int {
	if s.plain > 3 {
		return nil
	}
	var rows []int
	for input := range s.plain {
		lowest, highest, reach := 0, 0, nothing()
		for row := range x.Rows {
			v := x.At(row, input)
			if v < reach.low {
				reach.low, lowest = v, row
			}
			if v > reach.high {
				reach.high, highest = v, row
			}
		}
		rows = append(rows, lowest, highest)
	}
	return rows
}

func witnessRows(proof *separate.Result) (rows []int) {
	for i := 0; proof != nil && i < len(proof.Witness); i++ {
		rows = append(rows, proof.Witness[i].Row)
	}
	return rows
}

// witnessHulls returns the hulls of all rows, if there is a witness and the view is flat.
func (s *sample) witnessHulls(x *matrix.Matrix, classes []int32) [][]vec {
	if s.Witness == nil || s.plain > 2 {
		return nil
	}
	return hullsOf(x.Rows, len(s.classes), func(row int) (class int, at xy) {
		if at.x = x.At(row, s.order[0]); s.plain == 2 {
			at.y = x.At(row, s.order[1])
		}
		return int(classes[row]), at
	})
}

// hullsOf returns the convex hull of each class.
func hullsOf(n, classes int, placeOf func(i int) (class int, at xy)) [][]vec {
	growing := make([]growingHull, classes)
	for i := range n {
		class, at := placeOf(i)
		growing[class].add(at)
	}
	hulls := make([][]vec, classes)
	for class := range hulls {
		for _, corner := range growing[class].settle() {
			hulls[class] = append(hulls[class], vec{corner.x, corner.y})
		}
	}
	return hulls
}

// addUnseen adds the unseen rows, each in the class that the model gives it.
func (s *sample) addUnseen(m *perceptron.Model) error {
	for _, u := range s.Unseen {
		if m == nil || len(u.Inputs) != s.plain {
			return message.New("chart:bad_unseen", "name", u.Name, "n", s.plain)
		}
		var row feature.Row
		if s.encoder.Encode(&row, feature.Row{Values: u.Inputs}) != nil {
			return message.New("chart:unseen_overflows", "name", u.Name)
		}
		appendRow(s.x, row)
		last, err := answersTo(m, s.x.Range(s.x.Rows-1, s.x.Rows), func(int) int { return -1 })
		if err != nil {
			return message.New("chart:unseen_overflows", "name", u.Name)
		}
		code := last.code(0)
		class := slices.IndexFunc(s.codes, func(known []int) bool { return slices.Equal(known, code) })
		if class < 0 {
			class, s.codes, s.classes = len(s.codes), append(s.codes, code), append(s.classes, s.className(code))
		}
		s.rows, s.dots = append(s.rows, -1), append(s.dots, dot{class: class, marks: unseen, label: u.Name})
	}
	return nil
}

// appendRow adds a row to x that stores every input.
func appendRow(x *matrix.Matrix, row feature.Row) {
	values := make([]float64, x.Cols)
	for k, v := range row.Values {
		values[row.Input(k)] = v
	}
	x.Rows, x.Values = x.Rows+1, append(x.Values, values...)
	if x.Sparse() {
		for j := range values {
			x.Index = append(x.Index, int32(j))
		}
		x.Start = append(x.Start, len(x.Values))
	}
}

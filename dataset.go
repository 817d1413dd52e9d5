package perceptron

import (
	"cmp"
	"fmt"
	"math"

	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/kernel"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/internal/train"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/matrix"
)

// A Dataset is rows of inputs with their classes.
type Dataset struct {
	X       *matrix.Matrix
	Labels  []feature.Label // one with any number of classes, or several with two each
	Y       [][]int32       // for each label, each row's place in its Classes
	Weights []float64       // scale each row's step; nil: all 1. A row of weight 0 is passed over.

	Encoder *feature.Encoder // what made X, but maybe for its ferns; nil: its columns are the inputs x1, x2, …
}

// NewDataset copies rows and their labels. See [FromMatrix].
func NewDataset[L cmp.Ordered](rows [][]float64, labels ...[]L) (*Dataset, error) {
	x, err := matrix.FromRows(rows)
	if err != nil {
		return nil, err
	}
	return FromMatrix(x, labels...)
}

// FromMatrix pairs x, which it does not copy, with one or more label columns.
// Classes are sorted, as numbers if all are, and the second of two is positive.
func FromMatrix[L cmp.Ordered](x *matrix.Matrix, labels ...[]L) (*Dataset, error) {
	if x == nil {
		return nil, message.New("train:no_matrix")
	}
	d := &Dataset{X: x}
	for k, column := range labels {
		label := feature.Label{Name: "label", Position: x.Cols + k + 1}
		if len(labels) > 1 {
			label.Name = fmt.Sprint("label", k+1)
		}
		texts := map[L]string{}
		for i, value := range column {
			if _, known := texts[value]; known {
				continue
			}
			texts[value] = fmt.Sprint(value)
			if _, findable := texts[value]; !findable {
				return nil, message.New("train:bad_label", "row", i+1, "value", value)
			}
			label.Classes = append(label.Classes, texts[value])
		}
		spelling.SortNames(label.Classes)
		place := map[string]int32{}
		for c, name := range label.Classes {
			place[name] = int32(c)
		}
		y := make([]int32, len(column))
		for i, value := range column {
			y[i] = place[texts[value]]
		}
		d.Labels, d.Y = append(d.Labels, label), append(d.Y, y)
	}
	if err := d.Validate(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Dataset) block() *train.Block { return &train.Block{X: d.X, Y: d.Y, Weights: d.Weights} }

func (d *Dataset) encoder() *feature.Encoder {
	if d.Encoder != nil {
		return d.Encoder
	}
	return fitting.Plain(d.X.Cols, len(d.Labels), d.X.Sparse())
}

// lacksFerns reports whether d leaves out the inputs of its encoder's ferns.
func (d *Dataset) lacksFerns() bool {
	e := d.Encoder
	return e != nil && e.Ferns.Width() > 0 && d.X.Cols == e.Width()-e.Ferns.Width()
}

// inputs returns the number of weights of a neuron.
func (d *Dataset) inputs() int {
	if d.lacksFerns() {
		return d.Encoder.Width()
	}
	return d.X.Cols
}

// Validate checks all but the values of X. A bad one shows in the first net input that it enters.
func (d *Dataset) Validate() error {
	switch {
	case d == nil || d.X == nil || d.X.Rows == 0:
		return message.New("train:no_rows")
	case d.X.Cols == 0:
		return message.New("train:no_inputs")
	case d.X.Rows > math.MaxInt32:
		return message.New("train:too_many_rows", "rows", d.X.Rows)
	case len(d.Y) != len(d.Labels):
		return message.New("train:label_columns", "labels", len(d.Labels), "columns", len(d.Y))
	case d.Weights != nil && len(d.Weights) != d.X.Rows:
		return message.New("train:weight_count", "rows", d.X.Rows, "weights", len(d.Weights))
	case d.Encoder != nil && d.Encoder.Width() != d.inputs():
		return message.New("train:encoder_misfit", "inputs", d.X.Cols, "width", d.Encoder.Width())
	case d.Encoder != nil && len(d.Encoder.Products) > 0 && d.X.Sparse():
		return message.New("train:lifted_sparse")
	}
	if err := cmp.Or(d.X.Validate(), validateLabels(d.Labels)); err != nil {
		return err
	}
	for k, y := range d.Y {
		if len(y) != d.X.Rows {
			return message.New("train:label_count", "rows", d.X.Rows, "labels", len(y))
		}
		classes := uint32(len(d.Labels[k].Classes))
		for i, class := range y {
			if uint32(class) >= classes {
				return message.New("train:class_number", "row", i+1, "class", class, "classes", classes)
			}
		}
	}
	for i, w := range d.Weights {
		if w < 0 || !kernel.Finite(w) {
			return message.New("train:bad_weight", "row", i+1, "weight", w)
		}
	}
	return nil
}

func validateLabels(labels []feature.Label) error {
	if len(labels) == 0 {
		return message.New("train:no_labels")
	}
	for _, l := range labels {
		if len(l.Classes) < 2 {
			return message.New("train:one_class", "label", l.Name, "classes", fmt.Sprintf("%q", l.Classes))
		}
		if len(l.Classes) > 2 && (len(labels) > 1 || l.Rest) {
			return message.New("train:many_classes", "label", l.Name, "classes", len(l.Classes))
		}
	}
	return nil
}

package certificate

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/matrix"
)

// Data is the rows that a certificate is about.
type Data struct {
	X       *matrix.Matrix  // the inputs, lifted
	Labels  []feature.Label // one with any number of classes, or several with two each
	Y       [][]int32       // for each label, each row's place in its Classes
	Numbers []int           // each row's number in the file, rising
}

// A Fingerprint tells one Data from another. It ignores how the file spelt its numbers and lines.
type Fingerprint struct {
	Rows   int    `json:"rows"`
	Inputs int    `json:"inputs"`
	SHA256 string `json:"sha256"`
}

// Fingerprint hashes the classes, and each row's number, classes and values other than zero.
func (d Data) Fingerprint() Fingerprint {
	sum := sha256.New()
	for _, label := range d.Labels {
		for _, class := range label.Classes {
			fmt.Fprintf(sum, "%d:%s", len(class), class)
		}
	}
	var row []byte
	for i, number := range d.Numbers {
		row = binary.AppendUvarint(row[:0], uint64(number))
		for _, y := range d.Y {
			row = binary.AppendUvarint(row, uint64(y[i]))
		}
		each(d.X, i, false, func(column int, v float64) {
			row = binary.LittleEndian.AppendUint64(binary.AppendUvarint(row, uint64(column+1)), math.Float64bits(v))
		})
		row = append(row, 0)
		sum.Write(row)
	}
	return Fingerprint{d.X.Rows, d.X.Cols, hex.EncodeToString(sum.Sum(nil))}
}

// The ways in which a certificate with sound proofs can fail.
var (
	ErrAltered   error = message.New("proof:altered", "why", nil)
	ErrOtherData error = message.New("proof:other_data", "why", nil)
)

func (c *Certificate) otherData(cause *message.Message) error {
	if c.older {
		cause = message.Clauses(cause, message.New("proof:older"))
	}
	return message.New("proof:other_data", "why", message.At("", cause))
}

// Verify returns nil if c is intact, is about d, and proves each of its verdicts.
func (c *Certificate) Verify(ctx context.Context, d Data) error {
	err := c.holds(ctx, d)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case c.Intact():
		return err
	case err == nil || errors.Is(err, ErrOtherData):
		return ErrAltered
	}
	return message.New("proof:altered", "why", message.At("", err))
}

func (c *Certificate) holds(ctx context.Context, d Data) error {
	switch found := d.Fingerprint(); {
	case found.Rows != c.Data.Rows || found.Inputs != c.Data.Inputs:
		return c.otherData(message.New("proof:other_size",
			"rows", c.Data.Rows, "inputs", c.Data.Inputs, "file_rows", found.Rows, "file_inputs", found.Inputs))
	case found != c.Data:
		return c.otherData(message.New("proof:other_values"))
	}

	classes, neurons := len(d.Labels[0].Classes), len(d.Labels)
	if classes > 2 {
		neurons = classes
	}
	if len(c.Neurons) != neurons || (c.Argmax != nil) != (classes > 2) {
		return message.New("proof:other_classes")
	}
	class, separable := make([]int, d.X.Rows), true
	for k, claim := range c.Neurons {
		label, positive := k, 1
		if classes > 2 {
			label, positive = 0, k
		}
		if name := d.Labels[label].Classes[positive]; claim.Positive != name {
			return message.New("proof:other_class", "n", k+1, "class", name, "claimed", claim.Positive)
		}
		for i, y := range d.Y[label] {
			class[i] = 0
			if int(y) == positive {
				class[i] = 1
			}
		}
		if err := c.check(ctx, claim.Proof, d, class, 2); err != nil {
			return message.At(message.New("proof:neuron", "n", k+1), err)
		}
		separable = separable && claim.Separable
	}
	if c.Argmax != nil {
		for i, y := range d.Y[0] {
			class[i] = int(y)
		}
		if err := c.check(ctx, *c.Argmax, d, class, classes); err != nil {
			return message.At("argmax", err)
		}
		separable = c.Argmax.Separable
	}
	if separable != c.Separable {
		return message.New("proof:other_verdict")
	}
	return nil
}

// check is [Proof.Check] in the file's row numbers.
func (c *Certificate) check(ctx context.Context, p Proof, d Data, class []int, classes int) error {
	p.Witness = slices.Clone(p.Witness)
	for k, s := range p.Witness {
		i, found := slices.BinarySearch(d.Numbers, s.Row)
		if !found {
			return message.New("proof:absent_row", "row", s.Row)
		}
		p.Witness[k].Row = i + 1
	}
	if p.Fewest != nil {
		p.Fewest = new(*p.Fewest)
		p.Fewest.Wrong = slices.Clone(p.Fewest.Wrong)
		for k, row := range p.Fewest.Wrong {
			i, found := slices.BinarySearch(d.Numbers, row)
			if !found {
				return message.New("proof:absent_row", "row", row)
			}
			p.Fewest.Wrong[k] = i + 1
		}
	}
	err := p.Check(ctx, d.X, class, classes, !c.NoBias)
	if m, ok := errors.AsType[*message.Message](err); ok && m.Is(wrongRow(0)) {
		row, _ := m.Arg("row").(int)
		return wrongRow(d.Numbers[row-1])
	}
	return err
}

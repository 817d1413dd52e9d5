package feature

import (
	"slices"
	"strconv"

	"github.com/perceptron/perceptron/internal/kernel"
)

// Ferns are small groups of tests, input > threshold (Özuysal and others, 2007). The outcomes of a fern's tests,
// the first as the lowest bit, spell a number. That picks the one of the fern's 2^tests inputs that is 1.
type Ferns struct {
	Added int   `json:"added"` // the inputs of all the ferns
	Tests []int `json:"tests"` // how many each fern has, from 1 to 8

	// Slants are weighted sums of the plain inputs. A test may look at one as at an input.
	Slants [][]float64 `json:"slants,omitempty"`

	// These have a value for each test, fern after fern.
	Inputs     []int32   `json:"inputs"` // counted through the plain inputs, the marks of gaps and the slants
	Thresholds []float64 `json:"thresholds"`
	Shares     []float64 `json:"shares"` // about how many of the training rows pass; predicting needs none of it
}

const (
	maxTests = 8    // so that a fern's outcome is a byte
	shortRow = 1024 // inputs and slants. Up to so many are tested as a dense row, and only then may there be slants.
)

// Width is the number of inputs that the ferns add, or 0 if f is nil.
func (f *Ferns) Width() int {
	if f == nil {
		return 0
	}
	return max(0, f.Added) // A damaged file may say less.
}

func (f *Ferns) width() int { return f.Width() }

// SetSlants writes the value of each slant to the end of a dense row, from the plain inputs at its start.
func (f *Ferns) SetSlants(row []float64) {
	values := row[len(row)-len(f.Slants):]
	for k, slant := range f.Slants {
		values[k] = kernel.Dot(slant, row[:len(slant)])
	}
}

func (f *Ferns) apply(row *Row, first int, _ Row) {
	var room [shortRow]float64
	short := first+len(f.Slants) <= shortRow
	for k := 0; short && k < len(row.Values); k++ {
		room[row.Input(k)] = row.Values[k]
	}
	if short {
		f.SetSlants(room[:first+len(f.Slants)])
	}
	inputs, thresholds := f.Inputs, f.Thresholds
	for _, tests := range f.Tests {
		code := 0
		for bit, j := range inputs[:tests] {
			passed, value := 0, room[j%shortRow]
			if !short {
				value = row.At(int(j))
			}
			if value > thresholds[bit] {
				passed = 1
			}
			code |= passed << (bit & 7)
		}
		row.add(first+code, 1)
		first, inputs, thresholds = first+1<<tests, inputs[tests:], thresholds[tests:]
	}
}

func (f *Ferns) appendNames(names []string) []string {
	for fern, tests := range f.Tests {
		stem := numbered("fern", fern+1) + "="
		for code := range 1 << tests {
			names = append(names, stem+strconv.Itoa(code))
		}
	}
	return names
}

func (f *Ferns) fits(first, plain int) bool {
	tests, added := 0, 0
	for _, n := range f.Tests {
		if n < 1 || n > maxTests {
			return false
		}
		tests, added = tests+n, added+1<<n
	}
	misfit := func(slant []float64) bool { return len(slant) != plain || first+len(f.Slants) > shortRow }
	counted := added == f.Added && tests == len(f.Inputs) && tests == len(f.Thresholds) && tests == len(f.Shares)
	return counted && within(f.Inputs, first+len(f.Slants)) && !slices.ContainsFunc(f.Slants, misfit)
}

// WithoutFerns returns the encoder of the inputs that come before any ferns. That is e itself if it has none.
//
// A data set may leave out the inputs of its encoder's ferns, and so takes far less memory.
func (e *Encoder) WithoutFerns() *Encoder {
	if e.Ferns.Width() == 0 {
		return e
	}
	before := &Encoder{Header: e.Header, FileColumns: e.FileColumns, Columns: e.Columns, Indexed: e.Indexed, Lifts: e.Lifts}
	before.Ferns = nil
	return before
}

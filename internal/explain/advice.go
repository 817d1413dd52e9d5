package explain

import (
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/separate"
)

// ExerciseRows is the most rows that an exercise has. Errors among more may well be noise.
const ExerciseRows = 64

// Either offers two next steps, or the second alone if the first is nil.
func Either(first, second *message.Message) *message.Message {
	if first == nil {
		return second
	}
	return message.New("verdict:either", "first", first, "second", second)
}

// Boundary names what splits rows of that many inputs: a threshold, a line or a plane.
func Boundary(inputs int, noBias bool) *message.Message {
	ids := []string{"verdict:threshold", "verdict:line", "verdict:plane"}
	if noBias {
		ids = []string{"verdict:threshold_origin", "verdict:line_origin", "verdict:plane_origin"}
	}
	return message.New(ids[min(inputs, 3)-1])
}

// Twins reports whether a proof, which may be nil, is two equal rows of different classes.
func Twins(proof *separate.Result) bool {
	return proof != nil && proof.Point != nil && len(proof.Witness) == 2
}

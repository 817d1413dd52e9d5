package explain

import "github.com/perceptron/perceptron/internal/message"

// ExerciseRows is the most rows that an exercise has. Errors among more may well be noise.
const ExerciseRows = 64

// Either offers two next steps, or the second alone if the first is nil.
func Either(first, second *message.Message) *message.Message {
	if first == nil {
		return second
	}
	return message.New("verdict:either", "first", first, "second", second)
}

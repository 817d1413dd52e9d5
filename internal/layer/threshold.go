package layer

import (
	"strconv"
	"strings"

	"github.com/perceptron/perceptron/internal/message"
)

// A Goal is what a threshold is set for.
type Goal string

// The goals. A probability is written as a bare number, and a recall or a precision as in recall=0.8.
const (
	BestF1       Goal = "f1"
	BestBalanced Goal = "balanced"
	Recall       Goal = "recall"
	Precision    Goal = "precision"
	Probability  Goal = "probability"
)

// ParseThreshold returns the goal of a threshold, and any level to reach. The goal is "" if the text is no threshold.
func ParseThreshold[T ~string](threshold T) (goal Goal, level float64) {
	if goal = Goal(threshold); goal == BestF1 || goal == BestBalanced {
		return goal, 0
	}
	if p, err := strconv.ParseFloat(strings.TrimSpace(string(threshold)), 64); err == nil && 0 < p && p < 1 {
		return Probability, p
	}
	name, number, _ := strings.Cut(string(threshold), "=")
	level, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if goal = Goal(strings.TrimSpace(name)); (goal == Recall || goal == Precision) && err == nil && 0 < level && level <= 1 {
		return goal, level
	}
	return "", 0
}

// DescribeThreshold says where a threshold for a class lies and why. Probabilities are those at the boundary, or nil.
func DescribeThreshold[T ~string](threshold T, class string, probabilities []float64) *message.Message {
	var parts []*message.Message
	if probabilities != nil {
		parts = append(parts, message.New("calibrate:from_probability", "class", class, "p", probabilities[1]))
	}
	switch goal, level := ParseThreshold(threshold); goal {
	case BestF1:
		parts = append(parts, message.New("calibrate:best_f1", "class", class))
	case BestBalanced:
		parts = append(parts, message.New("calibrate:best_balanced"))
	case Recall:
		parts = append(parts, message.New("calibrate:for_recall", "class", class, "percent", 100*level))
	case Precision:
		parts = append(parts, message.New("calibrate:for_precision", "class", class, "percent", 100*level))
	}
	return message.Clauses(parts...)
}

package pipeline

import (
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
)

// The lifts that package feature has no recipe for.
var (
	// NoLift keeps the plain inputs as they are, where a nil lift may add rank and gap inputs.
	NoLift feature.Recipe = fitting.None
	// RankLift adds those rank and gap inputs, whatever the rule and the number of rows.
	RankLift feature.Recipe = fitting.Ranks
	// AutoLift adds the few products of inputs that make the rows separable. It needs all the rows at once.
	AutoLift feature.Recipe = fitting.Auto
)

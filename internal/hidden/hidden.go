// Package hidden lets the front ends call what the root package has no reason to export. The root sets these
// functions as it starts. It imports this package, so its own types are given as any.
package hidden

import "github.com/perceptron/perceptron/feature"

var (
	// Settle fills in a *perceptron.Options as a run on that many rows would: from any model that it goes on from,
	// and with the defaults that depend on the inputs and the classes.
	Settle func(opt any, e *feature.Encoder, labels []feature.Label, rows int)

	// Outline returns what a *perceptron.Learner knows of a file's columns and classes, and the number of its rows.
	Outline func(learner any) (e *feature.Encoder, labels []feature.Label, rows int)
)

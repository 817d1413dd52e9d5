package perceptron

import (
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/train"
)

// A Stop is the reason that a run ended.
type Stop string

// The reasons for stopping.
const (
	Converged  Stop = "converged"   // the model classifies every training row rightly
	EpochLimit Stop = "epoch-limit" // it does not, which proves nothing about the data

	UpdateLimit Stop = "update-limit" // the same, after Options.MaxUpdates

	// Shifted is how package pipeline marks a run that converged, if a calibration or a threshold then made some rows wrong.
	Shifted Stop = "shifted"

	Optimal   Stop = "optimal"    // FewestErrors proved that no plane does better
	WorkLimit Stop = "work-limit" // it ran out of work or room first
)

// A Result is a trained model and the course of its run.
type Result struct {
	Model   *Model
	Stop    Stop
	Epochs  int    // passes with an update: the clean pass that confirms is not counted
	History []Pass // every pass, that one too
	Last    Layer  // the working weights at the end. Unless they differ, Model shares their memory.

	// Updates counts the rows shown that moved some neuron. Under Batch each is a term of its pass's sum.
	Updates int

	Arithmetic Arithmetic // that which the run kept to
	Ties       []Tie      // the first eight of an exact run

	BestOfAll bool        // for Pocket: whether every set of weights that the run met was scored
	Alpha     [][]float64 // for Dual: each neuron's α for each row
	Gram      [][]float64 // for Dual, on up to 200 rows: the inner products of the rows

	inexact    *message.Message // why a run that would have been exact is not
	binary     bool             // whether float64 holds the run's numbers as they were given
	lostTuning bool             // whether the calibration or threshold of Options.From was dropped
}

// A Tie is a step that lay exactly on the edge of an update: n = 0, y·n = margin, or under Argmax
// a tie between classes. The n = 0 of a zero start is not one. Its fields are:
//
//	Step int // from 1, over all passes
//	Pass int // from 1
//	Row  int // from 0
type Tie = train.Tie

// Notices returns what the user should know: that a calibration was dropped, why the run is not exact,
// or at which steps float64 could have gone another way.
func (r *Result) Notices() (notices []*message.Message) {
	if r.lostTuning && !r.Model.Tuned() {
		notices = append(notices, message.New("resume:lost_tuning"))
	}
	if r.inexact != nil {
		notices = append(notices, message.New("train:inexact", "cause", r.inexact))
	}
	if r.binary || len(r.Ties) == 0 {
		return notices
	}
	var steps []*message.Message
	for _, tie := range r.Ties {
		steps = append(steps, message.New("train:step", "step", tie.Step, "pass", tie.Pass, "row", tie.Row+1))
	}
	where := message.And(steps)
	if len(steps) == train.MostTies {
		where = message.New("train:first_steps", "steps", where)
	}
	edge := message.New("train:zero_net")
	switch o := r.Model.Training.Settings; {
	case layer.ManyClasses(r.Model.Labels) && o.Multiclass != OneVsRest:
		edge = message.New("train:classes_tie")
	case o.Margin != 0:
		edge = message.New("train:net_at_margin", "margin", o.Margin)
	}
	return append(notices, message.New("train:ties", "edge", edge, "steps", where))
}

// A Pass sums up one showing of all the rows. Errors are those made on the way. Its fields are:
//
//	Number  int     // from 1
//	Errors  int     // wrong outputs, over all neurons; wrong rows under Argmax
//	Updates int     // rows that moved a neuron, counted for each neuron; once under Argmax
//	MAE     float64 // mean of |e| over rows and neurons
type Pass = train.Pass

// A Step is the showing of one row. The slices from Net to Y have a value for each neuron. Its fields are:
//
//	Pass    int // from 1
//	Row     int // from 0
//	Input   []float64
//	Net     []float64
//	Output  []float64
//	Target  []float64
//	Error   []float64
//	Y       []float64   // the target as ±1
//	Margin  []float64   // y·n; under Argmax one value, the lead of the row's class over its best rival
//	Factor  []float64   // each neuron's e in W += rate·e·pᵀ: the error, or under a margin y or 0
//	Updated bool        // whether the row called for an update; Batch defers it to the end of the pass
//	Exact   bool        // whether the numbers are exact
//	Change  Layer       // what the step added to the working weights
//	After   Layer       // the working weights after the step
//	Alpha   [][]float64 // for Dual: each neuron's α for each row, after the step
type Step = train.Step

package pipeline

import (
	"context"

	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/prepare"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/table"
)

// A Trial sums up one of several runs that differ only in their seed.
type Trial struct {
	Seed         uint64   `json:"seed"`
	Updates      int      `json:"updates"`
	Epochs       int      `json:"epochs"`
	Accuracy     float64  `json:"accuracy"`
	TestAccuracy *float64 `json:"test_accuracy,omitempty"`
}

// repeat makes the run of each seed, and returns that of the first with the trials of all.
func (job Job) repeat(ctx context.Context, roles prepare.Roles, all *table.Table) (*Run, error) {
	if job.Test != nil {
		job.Test = new(*job.Test)
		discard, err := job.Test.keep(ctx)
		if err != nil {
			return nil, err
		}
		defer discard()
	}
	o := job.Options.WithDefaults(all.Rows)
	if !*o.Shuffle && !o.RandomStart && job.Holdout == 0 && job.Folds == 0 {
		job.notify.Tell(message.New("pipeline:same_runs"))
	}
	var first *Run
	progress, task := job.progress, message.New("pipeline:runs", "n", job.Runs)
	defer progress.end()
	job.progress = nil
	for k := range job.Runs {
		progress.report(Progress{Task: task, Done: int64(k), Total: int64(job.Runs)})
		copied, err := prepare.Select(all, rows.All(all.Rows))
		if err != nil {
			return nil, err
		}
		if job.Test != nil {
			job.Test.rewind()
		}
		run, err := job.trainTable(ctx, roles, copied)
		if err != nil {
			return nil, err
		}
		if k == 0 { // Only the first run is watched, heard and kept.
			first, job = run, job.unwatched()
			if job.Test != nil {
				job.Test.Notify = nil
			}
		}
		trial := Trial{Seed: job.Options.Seed, Updates: run.Updates, Epochs: run.Epochs, Accuracy: run.Score.Accuracy()}
		if run.Test != nil {
			trial.TestAccuracy = new(run.Test.Accuracy())
		}
		first.Trials = append(first.Trials, trial)
		job.Options.Seed++
	}
	return first, nil
}

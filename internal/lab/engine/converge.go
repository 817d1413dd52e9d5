package engine

import (
	"context"

	"github.com/perceptron/perceptron"
)

type convergeRequest struct {
	Setup setup `json:"setup"`
}

// converge returns the settings nearest to those of a set-up under which the run gets every row right:
// the same, with scaled steps, with more epochs, or the widest margin. Failing all, they are the same.
func converge(ctx context.Context, r *convergeRequest) (any, error) {
	same := r.Setup.Settings
	scaled := same.with("scale", true)
	longer, both := same.with("epochs", maxEpochs), scaled.with("epochs", maxEpochs)
	widest := same.with("rule", string(perceptron.MaxMargin)).applying()
	delete(widest, "multiclass")
	for k, settings := range []Settings{same, scaled, longer, both, widest} {
		r.Setup.Settings = settings
		run, err := r.Setup.record(ctx)
		if err != nil && (k == 0 || ctx.Err() != nil) {
			return nil, err
		}
		if err == nil && run.result != nil && run.result.Stop == perceptron.Converged && run.result.Score.Right == run.X.Rows {
			return settings, nil
		}
	}
	return same, nil
}

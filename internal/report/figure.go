package report

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
	"github.com/perceptron/perceptron/separate"
)

// FigureFormat returns the format that the extension of path asks for.
func FigureFormat(path string) (chart.Format, error) {
	switch format := chart.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); format {
	case chart.PNG, chart.SVG, chart.PDF, chart.GIF:
		return format, nil
	}
	return "", message.New("chart:no_ending", "file", path)
}

// WriteFigure writes a figure in the format that a file of that name has. The notice tells of a missing font.
func WriteFigure(w io.Writer, name string, figure *chart.Figure) (notice string, err error) {
	format, err := FigureFormat(name)
	if err != nil {
		return "", err
	}
	return figure.Write(w, format)
}

// ChartOptions returns those of a figure in f's language.
func (f Form) ChartOptions() chart.Options {
	return chart.Options{Language: chart.Language(f.Language)}
}

// RunFigure draws a run: its animation if it was recorded, the spread of its trials, or else its result.
func (f Form) RunFigure(ctx context.Context, run *pipeline.Run, recording *chart.Recording) (*chart.Figure, error) {
	opt := f.ChartOptions()
	if run.Trials != nil && recording == nil {
		return histograms(f.Printer, run, opt), nil
	}
	if run.Stop != perceptron.Converged {
		opt.Witness = witnessFor(ctx, run.Model, run.Data.Dataset)
	}
	if recording != nil {
		return recording.Animate(run.Result, run.Data.Dataset, opt)
	}
	figure, err := chart.Training(run.Result, run.Data.Dataset, opt)
	if err != nil || run.Test == nil || len(run.Model.Bias) > 1 {
		return figure, err
	}
	tested, err := f.ScoreFigure(run.Test, run.Folds)
	if err != nil {
		return nil, err
	}
	return figure.Above(tested), nil
}

// ScoreFigure has a confusion matrix for each label and, for two classes, the curves: those of the folds, if any.
func (f Form) ScoreFigure(s *pipeline.Score, folds []*pipeline.Score) (*chart.Figure, error) {
	if folds == nil {
		folds = []*pipeline.Score{s}
	}
	var tallies []chart.Tally
	for k, c := range s.Labels {
		tally := chart.Tally{Label: c.Name, Classes: c.Classes, Counts: c.Matrix()}
		for _, fold := range folds {
			if ranking := fold.Labels[k].Ranking; ranking != nil && c.Ranking != nil {
				tally.Rankings = append(tally.Rankings, ranking)
			}
		}
		tallies = append(tallies, tally)
	}
	return chart.Confusion(tallies, chart.Language(f.Language))
}

// BoundaryFigure draws a model among the rows of a file, whose classes are their own or else predicted.
func (f Form) BoundaryFigure(
	ctx context.Context, m *perceptron.Model, d *pipeline.Data, title string, predicted bool,
) (*chart.Figure, error) {
	opt := f.ChartOptions()
	opt.Title, opt.Predicted = title, predicted
	if !predicted {
		opt.Witness = witnessFor(ctx, m, d.Dataset)
	}
	return chart.Boundary(m, d.Dataset, opt)
}

// VerdictFigure draws the proofs of a check.
func (f Form) VerdictFigure(d *pipeline.Data, found *pipeline.Findings) (*chart.Figure, error) {
	var neurons []*separate.Result
	for _, finding := range found.Neurons {
		neurons = append(neurons, finding.Proof)
	}
	var machine *separate.Result
	if found.Argmax != nil {
		machine = found.Argmax.Proof
	}
	return chart.Verdict(d.Dataset, neurons, machine, f.ChartOptions())
}

// witnessFor returns the verdict on d, if a witness could show in the figure of m and is quickly found.
func witnessFor(ctx context.Context, m *perceptron.Model, d *perceptron.Dataset) *separate.Result {
	if len(m.Bias) > 1 || d.X.Cols > 3 || m.Encoder.Lifted() {
		return nil
	}
	verdict, _ := d.Separate(ctx, 0, separate.Options{NoBias: m.Training.Settings.NoBias, Work: 1e9})
	return verdict
}

package cli

import (
	"io"

	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
)

// checkFigure refuses, before any work, a name that gives no kind of figure.
func checkFigure(path string) error {
	if _, err := report.FigureFormat(path); err != nil && path != "" {
		return request.AsUsage(err)
	}
	return nil
}

// draw writes the figure that build makes, if there is a path for it.
func (c *call) draw(path string, build func() (*chart.Figure, error)) error {
	if path == "" {
		return nil
	}
	figure, err := build()
	if err != nil {
		return message.New("cli:cannot_draw", "file", path, "cause", err)
	}
	return c.writeOutput(path, func(w io.Writer) error {
		notice, err := report.WriteFigure(w, path, figure)
		c.note(notice)
		return err
	})
}

//go:build !light

package engine

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

var errNoFont = message.New("lab:no_font")

// figureFile draws the finished run as the page shows it. The engine may lack a font, as it does for all Chinese on
// a static site. The page then paints a PNG with the browser's fonts, and the other formats fall back to English.
func (r *recording) figureFile(ctx context.Context, request *runRequest) (*download, error) {
	format := chart.Format(request.What)
	file, err := r.draw(ctx, request, format)
	if !errors.Is(err, errNoFont) {
		return file, err
	}
	if format == chart.PNG {
		file, err = r.draw(ctx, request, chart.SVG)
		file.Paint = true
		return file, err
	}
	request.Language = message.English
	file, err = r.draw(ctx, request, format)
	file.Notice = Tell(message.New("lab:figure_in_english"))
	return file, err
}

func (r *recording) draw(ctx context.Context, request *runRequest, format chart.Format) (*download, error) {
	return r.saved("."+request.What, nil, func(w io.Writer) error {
		figure, err := r.figure(ctx, request)
		if err != nil {
			return err
		}
		if missing, err := figure.Write(w, format); missing == "" {
			return err
		}
		return errNoFont
	})
}

func (r *recording) figure(ctx context.Context, request *runRequest) (_ *chart.Figure, err error) {
	if err := request.View.check(r.setup); err != nil {
		return nil, err
	}
	opt := chart.Options{Language: chart.Language(request.Language), ClassNames: map[string]string{}}
	if inputs := r.firstInputs(); !slices.Contains(inputs, -1) && request.View.Axes[1] >= 0 {
		opt.Axes = request.View.Axes[:]
	}
	for _, c := range r.setup.Data.Classes {
		opt.ClassNames[strings.Join(c.Values, ",")] = c.Title[request.Language]
	}
	for k, row := range request.View.Asked {
		p, err := r.encode(nil, row)
		if err != nil {
			return nil, err
		}
		opt.Unseen = append(opt.Unseen, chart.Unseen{Name: at(request.Titles, k)[request.Language], Inputs: p[:r.Plain.Cols]})
	}
	if r.result.Stop != perceptron.Converged && layer.Neurons(r.Labels) == 1 {
		if opt.Witness, err = r.prove(ctx, 0, maxProof); err != nil {
			return nil, err
		}
	}
	if chart.Format(request.What) != chart.GIF {
		return chart.Training(r.result.Result, r.Dataset, opt)
	}
	job := r.job
	recorded := chart.Record(&job.Options)
	if _, err := pipeline.Learn(ctx, r.Data, job); err != nil {
		return nil, err
	}
	return recorded.Animate(r.result.Result, r.Dataset, opt)
}

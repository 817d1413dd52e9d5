//go:build !light

package engine

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/layer"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/pipeline"
)

// figureFile draws the finished run as the page shows it. The engine may lack a font, as it does for all Chinese on
// a static site. The page then paints a PNG with the browser's fonts, and the other formats fall back to English.
func (r *recording) figureFile(ctx context.Context, request *downloadRequest) (*download, error) {
	if err := request.View.check(r.bench); err != nil {
		return nil, err
	}
	format := chart.Format(request.What)
	file, whole, err := r.draw(ctx, request, format)
	if whole || err != nil {
		return file, err
	}
	if format == chart.PNG {
		if file, _, err = r.draw(ctx, request, chart.SVG); err == nil {
			file.Paint = true
		}
		return file, err
	}
	request.Language = message.English
	if file, whole, err = r.draw(ctx, request, format); err != nil || !whole {
		return nil, cmp.Or[error](err, message.New("lab:no_font"))
	}
	file.Notice = Tell(message.New("lab:figure_in_english"))
	return file, nil
}

// draw also reports whether there was a font for every character.
func (r *recording) draw(ctx context.Context, request *downloadRequest, format chart.Format) (*download, bool, error) {
	opt, err := r.figureOptions(ctx, request)
	if err != nil {
		return nil, false, err
	}
	figure, err := r.figure(ctx, format, opt)
	if err != nil {
		return nil, false, err
	}
	var missing string
	file, err := r.saved("."+request.What, nil, func(w io.Writer) (err error) {
		missing, err = figure.Write(w, format)
		return err
	})
	return file, missing == "", err
}

func (r *recording) figureOptions(ctx context.Context, request *downloadRequest) (opt chart.Options, err error) {
	opt = chart.Options{Language: chart.Language(request.Language), ClassNames: map[string]string{}}
	if inputs := r.firstInputs(); !slices.Contains(inputs, -1) && request.View.Axes[1] >= 0 {
		opt.Axes = request.View.Axes[:]
	}
	for _, c := range r.setup.Data.Classes {
		opt.ClassNames[strings.Join(c.Values, ",")] = c.Title[request.Language]
	}
	for k, row := range request.View.Asked {
		p, err := r.encode(nil, row)
		if err != nil {
			return opt, err
		}
		opt.Unseen = append(opt.Unseen, chart.Unseen{Name: at(request.Titles, k)[request.Language], Inputs: p[:r.Plain.Cols]})
	}
	if r.result.Stop != perceptron.Converged && layer.Neurons(r.Labels) == 1 {
		opt.Witness, err = r.prove(ctx, 0, maxProof)
	}
	return opt, err
}

func (r *recording) figure(ctx context.Context, format chart.Format, opt chart.Options) (*chart.Figure, error) {
	if format != chart.GIF {
		return chart.Training(r.result.Result, r.Dataset, opt)
	}
	job := r.job
	film := chart.Record(&job.Options)
	if _, err := pipeline.Learn(ctx, r.Data, job); err != nil {
		return nil, err
	}
	return film.Animate(r.result.Result, r.Dataset, opt)
}

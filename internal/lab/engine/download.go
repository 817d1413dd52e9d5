package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

type downloadRequest struct {
	Setup    json.RawMessage  `json:"setup"`
	View     view             `json:"view"`
	What     string           `json:"what"` // data, command, model, trace (CSV), md, tex, or a figure's format
	Language message.Language `json:"language"`
	Titles   []Text           `json:"titles"` // of the points that the view asks about
	Bytes    []byte           `json:"bytes"`  // those of the set-up's origin, for a model
}

// A download is a file for the page to save.
type download struct {
	Name   string `json:"name"`
	Bytes  []byte `json:"bytes"`
	Notice Text   `json:"notice,omitempty"`
	Paint  bool   `json:"paint,omitempty"` // whether the bytes are an SVG, which the page must turn into the PNG
}

func (e *Engine) download(ctx context.Context, request *downloadRequest) (any, error) {
	if request.What == "data" {
		return decoded(ctx, request.Setup, dataDownload)
	}
	r, err := e.runs.run(ctx, request.Setup)
	if err != nil {
		return nil, err
	}
	if request.What == "command" {
		return r.command(ctx), ctx.Err()
	}
	if r.result == nil {
		return nil, new(perceptron.InseparableError)
	}
	var file *download
	switch what := request.What; what {
	case "model":
		file, err = r.modelFile(ctx, request.Bytes)
	case "trace":
		file, err = r.traceFile(ctx, trace.CSV, request.Language)
	case "md", "tex":
		file, err = r.traceFile(ctx, trace.Format(what), request.Language)
	case "png", "svg", "pdf", "gif":
		file, err = r.figureFile(ctx, request)
	default:
		err = message.New("lab:no_download", "name", what)
	}
	return file, errors.Join(err, ctx.Err())
}

// saved returns a download that is named after the data. The notice may be nil.
func (r *recording) saved(suffix string, notice *message.Message, write func(io.Writer) error) (*download, error) {
	var out bytes.Buffer
	err := write(&out)
	return &download{Name: r.setup.Data.fileName(suffix), Bytes: out.Bytes(), Notice: Tell(notice)}, err
}

func dataDownload(_ context.Context, s *setup) (any, error) {
	if err := s.Data.validate(); err != nil {
		return nil, err
	}
	return download{Name: s.Data.written().Name, Bytes: s.Data.bytes()}, nil
}

// traceFile returns the file of train's --trace-file.
func (r *recording) traceFile(ctx context.Context, format trace.Format, l message.Language) (*download, error) {
	job := r.job
	steps := trace.Record(&job.Options)
	run, err := pipeline.Learn(ctx, r.Data, job)
	if err != nil {
		return nil, err
	}
	return r.saved("-trace."+string(format), steps.Notice(), func(w io.Writer) error {
		return steps.Write(w, format, run.Result, message.Printer{Language: l})
	})
}

// modelFile returns the model that the command makes, and tells its score. It trains afresh, just as the command does:
// the user's own file may have more rows than the page, and a run that is not watched may round in another way.
func (r *recording) modelFile(ctx context.Context, own []byte) (*download, error) {
	d, err := r.file(own).load(ctx, r.job)
	if err != nil {
		return nil, err
	}
	run, err := pipeline.Learn(ctx, d, r.job)
	if err != nil {
		return nil, err
	}
	return r.saved(modelSuffix, message.New("lab:model_score", "right", run.Score.Right, "rows", run.Score.Rows), run.Model.Write)
}

package engine

import (
	"bytes"
	"context"
	"io"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/trace"
	"github.com/perceptron/perceptron/pipeline"
)

// A download is a file for the page to save.
type download struct {
	Name   string `json:"name"`
	Bytes  []byte `json:"bytes"`
	Notice Text   `json:"notice,omitempty"`
	Paint  bool   `json:"paint,omitempty"` // whether the bytes are an SVG, which the page must turn into the PNG
}

func (e *Engine) download(ctx context.Context, request *runRequest) (any, error) {
	if request.What == "data" { // It needs no run, so one class is enough.
		return decoding(dataFile)(ctx, request.Setup)
	}
	r, err := e.run(ctx, request.Setup)
	switch what := request.What; {
	case err != nil:
		return nil, err
	case what == "command":
		return r.command(ctx), nil
	case r.result == nil:
		return nil, new(perceptron.InseparableError)
	case what == "model":
		return r.modelFile(ctx, request.Bytes)
	case what == "csv" || what == "md" || what == "tex":
		return r.traceFile(ctx, trace.Format(what), request.Language)
	case what == "png" || what == "svg" || what == "pdf" || what == "gif":
		return r.figureFile(ctx, request)
	}
	return nil, message.New("lab:no_download", "name", request.What)
}

// saved returns a download that is named after the data. The notice may be nil.
func (r *recording) saved(suffix string, notice *message.Message, write func(io.Writer) error) (*download, error) {
	var out bytes.Buffer
	err := write(&out)
	return &download{Name: r.setup.Data.fileName(suffix), Bytes: out.Bytes(), Notice: Tell(notice)}, err
}

func dataFile(_ context.Context, s *setup) (any, error) {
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
	d, err := r.setup.forModel(ctx, own, r.job)
	if err != nil {
		return nil, err
	}
	run, err := pipeline.Learn(ctx, d, r.job)
	if err != nil {
		return nil, err
	}
	score := message.New("lab:model_score", "right", run.Score.Right, "rows", run.Score.Rows)
	return r.saved(modelSuffix, score, run.Model.Write)
}

// forModel loads the user's own file or else the points, whose encoder must then be told how that file is written.
func (s *setup) forModel(ctx context.Context, own []byte, job pipeline.Job) (*pipeline.Data, error) {
	f := s.file(ctx)
	if s.Origin != nil {
		f.Bytes = own
		return f.load(ctx, job, nil)
	}
	d, err := s.Data.load(ctx, f, job)
	if err != nil {
		return nil, err
	}
	d.Encoder.Missing = s.Data.Missing
	if indexed := d.Encoder.Indexed; indexed != nil {
		indexed.First, d.Encoder.Header = s.Data.firstIndex(), false
	}
	for k := range d.Encoder.Columns {
		c, n := &d.Encoder.Columns[k], s.Data.Notations[s.Inputs[k]]
		c.Decimal, c.Unit, c.Date = n.Decimal, n.Unit, n.Date
	}
	return d, nil
}

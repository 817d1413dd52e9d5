package cli

import (
	"cmp"
	"slices"

	"github.com/perceptron/perceptron/chart"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/report"
	"github.com/perceptron/perceptron/internal/request"
	"github.com/perceptron/perceptron/pipeline"
)

func (c *call) check() error {
	check, err := c.Request.Check()
	if err != nil {
		return err
	}
	proofFile := c.Value("certificate")
	if proofFile == "-" {
		return request.Usage("cli:proof_to_stdout")
	}
	src := c.dataSource()
	stopNotes := c.noteBounds(&src)
	if err := check.Load(c.ctx, src); err != nil {
		return c.unread(err)
	}
	err = check.Decide(c.ctx, c.notify)
	if stopNotes(); err != nil {
		return err
	}

	r, undecided := c.Form.Check(check), check.Undecided()
	switch {
	case proofFile == "":
	case slices.ContainsFunc(check.Findings.All(), func(f *pipeline.Finding) bool { return f.Proof == nil }):
		c.note(message.New("cli:proof_missing", "file", proofFile))
	default:
		proofs := check.Findings.Certificate(src.Options, check.Job.Columns)
		if err := c.writeOutput(proofFile, proofs.Write); err != nil {
			return err
		}
		r.Saved = proofFile
	}
	err = c.print(r)
	if err == nil && c.ctx.Err() == nil {
		err = c.drawProofs(check)
	}
	return cmp.Or(err, undecided)
}

// unread makes Ctrl-C while reading end as it does later on.
func (c *call) unread(err error) error {
	switch {
	case c.ctx.Err() == nil:
		return err
	case c.JSON:
		return cmp.Or(c.print(&report.Check{Neurons: []*report.Finding{}}), request.ErrInterrupted)
	}
	return request.ErrInterrupted
}

func (c *call) drawProofs(check *request.Check) error {
	path := c.Value("plot")
	proved := slices.ContainsFunc(check.Findings.All(), func(f *pipeline.Finding) bool { return f.Proof != nil })
	if path != "" && !proved {
		c.note(message.New("cli:nothing_to_draw", "file", path))
		return nil
	}
	return c.draw(path, func() (*chart.Figure, error) { return c.VerdictFigure(check.Data, check.Findings) })
}

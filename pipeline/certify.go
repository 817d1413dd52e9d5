package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/certificate"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/separate"
	"github.com/perceptron/perceptron/table"
)

// Certificate returns the sealed proofs of findings that are all decided. Their data was read with opt and spec.
func (f *Findings) Certificate(opt table.Options, spec feature.Spec) *certificate.Certificate {
	d := f.Deciding().data
	c := &certificate.Certificate{
		Separable: *f.Separable(), NoBias: f.Deciding().noBias, Data: d.certified().Fingerprint(),
		Products: d.Encoder.Products, Fourier: d.Encoder.Fourier, Ferns: d.Encoder.Ferns,
		Reading: certificate.Reading{
			Format: opt.Format, Header: opt.Header, Delimiter: opt.Delimiter, Decimal: opt.Decimal,
			Encoding: opt.Encoding, Sheet: opt.Sheet, Inputs: opt.Inputs, Targets: opt.Targets,
			Samples: string(opt.Samples), Quote: opt.Quote, Missing: opt.Missing,
			OneHot: len(d.Labels) == 1 && len(d.Info.Labels) == 1 && d.Info.Format != "libsvm",
			Labels: spec.Labels, Ignore: spec.Ignore, Numeric: spec.Numeric, Text: spec.Text, Categorical: spec.Categorical,
			Weight: spec.Weight, Classes: spec.Classes, Positive: spec.Positive, Case: spec.Case,
		},
	}
	for _, n := range f.Neurons {
		c.Neurons = append(c.Neurons, certificate.Claim{Positive: n.Positive(), Proof: d.fileProof(n.Proof)})
	}
	if f.Argmax != nil {
		c.Argmax = new(d.fileProof(f.Argmax.Proof))
	}
	c.Seal()
	return c
}

// fileProof writes out a result with the file's numbers for its rows.
func (d *Data) fileProof(result *separate.Result) certificate.Proof {
	proof := certificate.ProofOf(result)
	for k, s := range proof.Witness {
		proof.Witness[k].Row = d.RowNumber(s.Row - 1)
	}
	if proof.Fewest != nil {
		proof.Fewest.Wrong = d.fileRowsOf(proof.Fewest.Wrong)
	}
	return proof
}

// Verify reads src as the certificate's data was read, but for options that src sets, and checks the certificate against it.
func Verify(ctx context.Context, c *certificate.Certificate, src Source) (*Data, error) {
	src = certifiedSource(c.Reading, src)
	if c.Older() { // It may take several readings.
		discard, err := src.keep(ctx)
		if err != nil {
			return nil, err
		}
		defer discard()
	}
	d, err := loadCertified(ctx, c, src, certifiedSpec(c.Reading))
	if c.Older() && c.Intact() && (err != nil || d.certified().Fingerprint() != c.Data) {
		if found := findCertified(ctx, c, src); found != nil {
			d, err = found, nil
		}
	}
	switch {
	case err == nil:
		return d, c.Verify(ctx, d.certified())
	case ctx.Err() == nil && !c.Intact():
		return nil, certificate.ErrAltered
	}
	return nil, err
}

func certifiedSource(r certificate.Reading, src Source) Source {
	o := &src.Options
	o.Format, o.Header, o.Delimiter = cmp.Or(o.Format, r.Format), cmp.Or(o.Header, r.Header), cmp.Or(o.Delimiter, r.Delimiter)
	o.Decimal, o.Encoding, o.Sheet = cmp.Or(o.Decimal, r.Decimal), cmp.Or(o.Encoding, r.Encoding), cmp.Or(o.Sheet, r.Sheet)
	o.Samples, o.Quote = cmp.Or(o.Samples, table.Orientation(r.Samples)), cmp.Or(o.Quote, r.Quote)
	o.Missing, o.OneHot, o.Strict = slices.Concat(o.Missing, r.Missing), r.OneHot, false
	if src.Name != "" { // They name variables. A certificate never chooses the files to read.
		o.Inputs, o.Targets = cmp.Or(o.Inputs, r.Inputs), cmp.Or(o.Targets, r.Targets)
	}
	return src
}

func certifiedSpec(r certificate.Reading) feature.Spec {
	return feature.Spec{
		Labels: r.Labels, Ignore: r.Ignore, Numeric: r.Numeric, Text: r.Text, Categorical: r.Categorical,
		Weight: r.Weight, Classes: r.Classes, Positive: r.Positive, Case: r.Case,
	}
}

func loadCertified(ctx context.Context, c *certificate.Certificate, src Source, spec feature.Spec) (*Data, error) {
	d, err := Load(ctx, src, Job{Columns: spec})
	if err != nil {
		return nil, err
	}
	d.Encoder.Products, d.Encoder.Fourier, d.Encoder.Ferns = c.Products, c.Fourier, c.Ferns
	if err := d.Encoder.Validate(); err != nil {
		return nil, message.New("pipeline:other_data", "cause", certificate.ErrOtherData, "why", err)
	}
	return d, d.lift(ctx, Job{Options: perceptron.Options{Threads: src.Options.Threads}})
}

// certified returns the rows that a verdict is about: those whose weight is not 0.
func (d *Data) certified() certificate.Data {
	if rows := d.weighty(); len(rows) < d.X.Rows {
		d = d.subset(rows)
	}
	numbers := make([]int, d.X.Rows)
	for i := range numbers {
		numbers[i] = d.RowNumber(i)
	}
	return certificate.Data{X: d.X, Labels: d.Labels, Y: d.Y, Numbers: numbers}
}

// weighty returns the rows whose weight is not 0.
func (d *Data) weighty() []int {
	rows := make([]int, 0, d.X.Rows)
	for i := range d.X.Rows {
		if d.Weights == nil || d.Weights[i] > 0 {
			rows = append(rows, i)
		}
	}
	return rows
}

// subset returns a copy of some rows, without their weights.
func (d *Data) subset(picked []int) *Data {
	part := d.with(rows.Select(d.block(d.X), picked))
	part.Weights = nil
	return part
}

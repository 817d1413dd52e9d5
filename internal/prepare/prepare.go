// Package prepare is the one path from labelled rows to a model's inputs and classes.
//
// [Fit] takes the same steps wherever the rows are: in memory, in a file that is streamed, or on a cluster.
// A [Source] runs each step over its rows a part at a time, and merges what the parts give.
package prepare

import (
	"slices"

	"github.com/perceptron/perceptron"
	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/fitting"
	"github.com/perceptron/perceptron/internal/message"
	"github.com/perceptron/perceptron/internal/rows"
	"github.com/perceptron/perceptron/internal/schema"
	"github.com/perceptron/perceptron/table"
)

// A Source is labelled rows that can be read more than once. The steps come in this order.
type Source interface {
	// Survey sums up the columns.
	Survey() (Roles, *schema.Survey, error)
	// Encode keeps the rows as plain inputs and classes, and leaves the counts of odd cells in f.Binding.
	Encode(f *Features) error
	Measurer
}

// A Measurer tells a lift what it needs to know of the encoded rows.
type Measurer interface {
	// Moments measures the plain inputs.
	Moments() (*fitting.Moments, error)
	// Sample returns the parts of the encoded rows that [rows.Block.Sample] picks, in any order.
	Sample(oneIn int) ([]*rows.Block, error)
}

// Features are the inputs and classes of a model, tied to the columns of a file.
type Features struct {
	Roles
	Encoder *feature.Encoder
	Labels  []feature.Label
	LeftOut []string
	Binding *schema.Binding
	Rows    int

	inspect func(f *Features, t *table.Table, y [][]int32) // as in [Local]
}

// Fit chooses the inputs, the classes and the lift, unless they come from a model, and has src encode its rows.
// A nil lift is the default: see [addsRanks].
func Fit(src Source, from *perceptron.Model, lift feature.Recipe, opt perceptron.Options, notify Notify) (*Features, error) {
	roles, survey, err := src.Survey()
	if err != nil {
		return nil, err
	}
	f := &Features{Roles: roles, Rows: survey.Rows}
	if from != nil {
		return f, f.goOn(src, from, opt, notify)
	}
	return f, f.fitAfresh(src, survey, lift, opt, notify)
}

func (f *Features) fitAfresh(src Source, survey *schema.Survey, lift feature.Recipe, opt perceptron.Options, notify Notify) error {
	fit, err := f.Fit(survey)
	if err != nil {
		return err
	}
	notify.Tell(fit.Notices...)
	f.Encoder, f.Labels, f.LeftOut = fit.Encoder, fit.Labels, fit.LeftOut
	f.Encoder.Missing = f.Info.Missing
	f.Encoder.NoLift = lift == fitting.None && opt.Rule == perceptron.Averaged
	f.nameWeight()

	if lift == nil && addsRanks(opt, f.Rows) {
		lift = fitting.Ranks
	}
	var numbers []number
	if _, ferns := lift.(feature.RandomFerns); ferns || lift == fitting.Ranks { // Gaps must be known before they are filled.
		numbers = numbersOf(f.Encoder, survey)
		f.Encoder.Gaps = gapsOf(numbers, f.Rows)
	}
	encoded, err := f.encodeAll(src, notify)
	if err != nil {
		return err
	}
	if lift == fitting.Ranks {
		if f.Encoder.Ranks, err = ranksOf(numbers, encoded, opt.Threads); err != nil {
			return err
		}
	}
	return encoded.fit(f.Encoder, lift, opt)
}

// goOn takes the inputs of a model, with those that the rows add if they may.
func (f *Features) goOn(src Source, from *perceptron.Model, opt perceptron.Options, notify Notify) error {
	f.Encoder, f.Labels = from.Encoder, f.Classes
	local, _ := src.(*Local)
	grows := local != nil && local.growth != nil
	if grows {
		var notices []*message.Message
		f.Encoder, notices = local.growth.Grown()
		notify.Tell(notices...)
		f.nameWeight()
	}
	encoded, err := f.encodeAll(src, notify)
	if err == nil && grows && gainsRanks(from, opt, f.Rows) {
		return addLateRanks(f.Encoder, encoded, opt.Threads)
	}
	return err
}

// nameWeight records any column of sample weights in the encoder.
func (f *Features) nameWeight() {
	if f.Weight >= 0 && f.Encoder.Header {
		f.Encoder.Weight = f.Info.Names[f.Weight]
	}
}

// encodeAll has src encode its rows, and returns them as a lift sees them.
func (f *Features) encodeAll(src Source, notify Notify) (liftData, error) {
	f.Binding = f.Bind(f.Encoder, f.Labels)
	if err := src.Encode(f); err != nil {
		return liftData{}, err
	}
	notify.Tell(f.Binding.Notices()...)
	return liftData{src, f.Rows}, nil
}

// Encode returns the plain inputs and the classes of t, which it uses up.
func (f *Features) Encode(t *table.Table) (*rows.Block, error) {
	b, err := f.Label(t)
	if err != nil {
		return nil, err
	}
	if f.inspect != nil {
		f.inspect(f, t, b.Y)
	}
	b.X = f.Binding.Encode(t)
	return b, nil
}

// Label returns the classes and the weights of t's rows, without their inputs.
func (f *Features) Label(t *table.Table) (b *rows.Block, err error) {
	b = &rows.Block{FileRows: t.FileRows, First: t.Before}
	if b.Weights, err = f.Weights(t); err != nil {
		return nil, err
	}
	if b.Y, err = f.Binding.Classes(t); err != nil {
		return nil, err
	}
	for k, label := range f.Labels {
		if unknown := f.Binding.UnknownClasses[k]; unknown != nil {
			return nil, t.ErrorAt(slices.Index(b.Y[k], int32(len(label.Classes))), label.Name,
				message.New("pipeline:unknown_class", "class", unknown[0], "classes", message.List(label.Classes)))
		}
	}
	return b, nil
}

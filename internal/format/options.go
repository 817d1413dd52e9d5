package format

import (
	"github.com/perceptron/perceptron/internal/schema/layout"
	"github.com/perceptron/perceptron/internal/spelling"
	"github.com/perceptron/perceptron/table"
)

// Options are the user's, and what the program adds to them.
type Options struct {
	table.Options

	// KnownNames and KnownValues are the column names, and the categories and
	// classes, of a model that the file is read for. They tell a header from data.
	KnownNames, KnownValues []string
	// KnownWidth is how many input columns that model reads. Above zero it
	// orients a MAT variable, and lets the targets be absent.
	KnownWidth int
	// KnownText is set if that model reads nothing but one column of free text, which may then be whole lines.
	KnownText bool
	// KnownFirstWord is set if that model was trained on lines that start with their label.
	KnownFirstWord bool
	// KnownFiles is set if that model was trained on files that are one text each.
	KnownFiles bool
	// KnownDecimal is "," if that model's file had decimal commas. It settles a file that shows no mark of its own.
	KnownDecimal string
	// EveryRow keeps a row that might be a comment or one of totals, unless it surely is.
	EveryRow bool
	// Force makes a gap of a cell that should be a number and is not.
	Force bool
	// OneHotByDefault is set if OneHot comes from a default rule, which a script's own perceptron replaces.
	OneHotByDefault bool
	// Test prefers the test rows of a file that keeps them beside its training rows.
	Test bool
	// Scored does so too, but only if they have targets and the user names no variable.
	Scored bool

	Labelling Labelling // of prose

	Reserve  func(bytes int64) error // is asked before rows are copied into one piece; may be nil
	Progress func(done, total int64) // bytes read; total is 0 if not known
}

// Hints returns what helps to guess at the layout of a file.
func (o Options) Hints() layout.Options {
	return layout.Options{
		Header: o.Header, Quote: o.Quote, EveryRow: o.EveryRow,
		KnownNames: foldedSet(o.KnownNames), KnownValues: foldedSet(o.KnownValues), KnownWidth: o.KnownWidth,
		KnownText: o.KnownText, KnownFirstWord: o.KnownFirstWord,
	}
}

func foldedSet(texts []string) map[string]bool {
	set := make(map[string]bool, len(texts))
	for _, text := range texts {
		set[spelling.Fold(text)] = true
	}
	return set
}

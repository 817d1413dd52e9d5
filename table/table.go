// Package table holds the rows of a data file as named, typed columns.
//
// It needs only the standard library and x/sys. Package table/file opens a file of any format.
package table

import (
	"context"

	"github.com/perceptron/perceptron/matrix"
)

// A Kind says how to read a column.
type Kind uint8

// The kinds of column.
const (
	Auto   Kind = iota // Number or Text, as its cells suggest
	Number             // any cell that is neither a finite number nor a gap is an error
	Text               // cells are kept as written
	Skip               // cells are not looked at
)

// An Orientation says how the samples lie in a matrix.
type Orientation string

// The orientations.
const (
	InRows    Orientation = "rows"
	InColumns Orientation = "columns"
)

// Options settle what a reader would otherwise work out. The zero value settles nothing.
type Options struct {
	Format    string // csv, libsvm, arff, json, fasttext, text, xlsx, parquet, mat, m, npy, npz or idx
	Header    *bool
	Delimiter string
	Decimal   string // "." or ","
	Encoding  string // such as gbk or big5
	Sheet     string // XLSX: name or 1-based number
	Samples   Orientation
	Quote     string   // double, backslash, single or none
	Missing   []string // more spellings of a gap
	More      []string // further files, folders or patterns, which are read as the same table

	// Inputs and Targets name variables of a file. With no file, each is a file of its own, or a matrix
	// as MATLAB writes it. Several Inputs, set apart by commas, lie side by side or, with no Targets, are a class each.
	Inputs, Targets string
	// Strict refuses an option that the file's format does not use, with [ErrUnused].
	Strict bool
	// OneHot makes one label of targets that are one-hot. Otherwise each of them is a label.
	OneHot bool

	Size    int64 // of the text that a reader is given, if known: it saves a copy of the rows
	Memory  int64 // the most bytes that a table may take; 0: no limit
	Threads int   // 0: every core
}

// Info is what a reader knows before it reads the rows.
type Info struct {
	Source string   // the file's name, for messages
	Format string   // as in Options.Format
	Names  []string // of the columns, trimmed; x1, x2, … if the file gives none; "" for an empty heading
	Header bool     // whether the file gave the names
	Labels []int    // the columns that the format itself marks as targets (LIBSVM, MAT)
	Sparse bool     // whether the inputs come in Table.Sparse

	Missing []string // as in Options

	HeaderGuessed bool // whether Header was judged from the rows

	Declared map[int][]string // the values that the file lists for a column of categories, in its order (ARFF)
	Classes  map[int][]string // those of a label, where the source gives their order
	RowNames []int            // the columns that the file marks as naming its rows (pandas' index in Parquet)
	Unused   []int            // the columns that the file marks as no inputs (Orange's metas)
	Folders  []int            // the columns that come from the names of folders, as in day=1; they come first
	Prose    []int            // the columns that the format marks as free text (prose, fastText)

	PassedOver []string // the names of the fields that cannot be read as columns, such as nested records

	Script *Script // nil unless the file is MATLAB code

	// Sample returns a copy of the first cells of a column, as written. It may be called only before the first Read,
	// and is nil for a file of nothing but matrices.
	Sample func(column int) []string
}

// A Script is what MATLAB code says of a run on its data.
type Script struct {
	Textbook bool              // whether it sets up a perceptron
	Settings map[string]string // by the names of the command's flags: a word, or the variable that holds the value

	// Evaluate works out a constant matrix, with each variable as it is when the learning starts.
	// Changes names the lines that change those variables, and were not run.
	Evaluate func(formula string) (rows [][]float64, changes []*Message, err error)
}

// A Reader yields the rows of one file, in order.
type Reader interface {
	Info() Info
	// Read returns the next rows: all that are left if limit is 0, else about
	// limit bytes of memory's worth. After the last row it returns io.EOF.
	// Kinds has an entry for each name, and is the same in every call.
	Read(ctx context.Context, kinds []Kind, limit int) (*Table, error)
	// Notices tells what the reader has assumed or passed over so far.
	Notices() []*Message
	Close() error
}

// A Table is some or all of the rows of a file. It owns its memory.
type Table struct {
	Source  string
	Rows    int
	Before  int            // how many rows of the file came in earlier tables
	Columns []Column       // one for each of Info.Names
	Numbers *matrix.Matrix // dense: the Number columns; NaN is a gap
	Sparse  *matrix.Matrix // inputs known by index: column j is index j; else nil
	Lines   []int32        // the line of the file that each row starts on; nil if the format has none

	// FileRows is the place of each row among the file's, from 0. If it is nil, the places run on from Before.
	FileRows []int32

	SparseRounded int // as Column.Rounded, for Sparse
}

// MaxLevels is how many texts are told apart in a column of kind [Auto].
const MaxLevels = 100_000

// A Column is one named column of a [Table].
type Column struct {
	Name string
	Kind Kind // never Auto

	At      int // Number: its column in Table.Numbers
	Rounded int // Number: how many cells had more digits than a float64 keeps

	Decimal string // "," if the cells have decimal commas; numbers with a unit, which are Text, may have "."

	Levels []string // Text: the distinct cells, trimmed, in order of first appearance; spellings of a gap too
	Codes  []int32  // Text: each row's place in Levels

	// Crowded is set on an Auto column of more than MaxLevels texts. The last level then stands for all the rest.
	Crowded bool
}

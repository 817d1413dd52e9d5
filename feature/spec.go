package feature

// A Spec is what the user says about the columns. Each is given by name or by number, from 1.
type Spec struct {
	Labels      []string // nil: the column that is headed as the label, else the last
	Ignore      []string
	Numeric     []string // numbers, whatever they look like; a date counts days
	Text        []string // free text
	Categorical []string // numbers that are codes
	Weight      string   // the sample weights
	Classes     []string `json:",omitzero"` // in order, even those that no row has; of two, the last is positive
	SplitBy     string   `json:",omitzero"` // no input: rows with one value of it are held out together, the last values first
	Positive    string   // learn this class against the rest
	Case        Case
	AsGiven     bool // leave no column out, and take the labels just as they are written

	// Version2 guesses as format 2 did, to read the data of a certificate or a checkpoint that is so old.
	Version2 bool `json:",omitzero"`
}

// Case says whether names that differ only in letter case are one class or category.
type Case string

// The zero Case merges them unless that could be wrong.
const (
	MergeCase Case = "merge"
	KeepCase  Case = "keep"
)

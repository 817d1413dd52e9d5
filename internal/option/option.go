// Package option is the one table of options. The command's flags and their help, the parameters of the Python
// estimator, the lab's settings, the commands that lessons show and the names in messages all come from it.
//
// To add an option, add a row to [Table], and its help to the catalogue, beside that of the others.
// The package holds data alone, since every message may name an option. Package request puts it to work.
package option

import "sync"

// An Option is one setting that a user can give.
type Option struct {
	Name    string // of the flag
	Short   string // its one letter, if it has one
	Group   string // the group that commands take it with; "" if they name it alone
	Kind    Kind
	Default string // as it would be typed; "" is the zero value, or a default that the library chooses
	Choices string // its values, between spaces, unless the library checks them before any work

	// Field is where a Go program sets the option. The value is stored there, and a message to a program names it.
	// An option with no field is the front end's own, which asks for it by name.
	Field string
	With  string // the fields that are set together with it, between spaces

	Traits  Trait
	Instead string // for an option that a cluster refuses, the message that says what to do instead
	Idle    string // the error by which the library says that the rule or the penalty has no use for it
}

// A Kind is a type of value, under the name that package pflag has for it.
type Kind string

// The kinds of value.
const (
	Text   Kind = "string"
	List   Kind = "stringArray" // text that may be given many times
	Switch Kind = "bool"
	Number Kind = "float64"
	Whole  Kind = "int"
	Seed   Kind = "uint64"
)

// A Trait is a fact about an option that some front end acts on.
type Trait uint

// The traits.
const (
	Parsed    Trait = 1 << iota // its text has a syntax of its own, so package request fills in the field by hand
	Steps                       // it concerns the learning steps, so it does not apply to a rule that solves for its plane
	Encodes                     // it shapes the inputs or the classes, so it does not apply when going on from a model
	Textbook                    // with no rule named, it asks for the textbook rule
	Reads                       // it names a file that no output may replace
	Writes                      // it names a file to write
	NotZero                     // the library would take a 0 for the default, so it is refused
	NotByHand                   // it makes steps that nobody takes on paper, so exercise and mark refuse it
	Live                        // a learner can change it between two rows
	Lab                         // the lab's page may set it
)

// Is reports whether o has the trait.
func (o Option) Is(trait Trait) bool { return o.Traits&trait != 0 }

// ConcernsData reports whether o says how to read a data file, or what to make of its columns.
func (o Option) ConcernsData() bool { return o.Group == Reading || o.Group == Columns }

// Find returns the option of that name, or the zero Option.
func Find(name string) Option {
	if k, found := places()[name]; found {
		return Table[k]
	}
	return Option{}
}

// places gives the row of each name in the table.
var places = sync.OnceValue(func() map[string]int {
	rows := make(map[string]int, len(Table))
	for k, o := range Table {
		rows[o.Name] = k
	}
	return rows
})

package feature

// A Recipe is a lift that is yet to be fitted to the training rows: one of those below, or of package pipeline.
type Recipe interface {
	// String is the recipe as text, such as poly:2.
	String() string
}

// Polynomial is the recipe for all [Products] up to that degree, which is at most 30.
type Polynomial int

// RandomFourier is the recipe for that many [Fourier] inputs.
type RandomFourier int

// RandomFerns is the recipe for that many [Ferns].
type RandomFerns int

// DefaultFerns is the recipe when no number is given.
const DefaultFerns RandomFerns = 1000

func (r Polynomial) String() string    { return numbered("poly:", int(r)) }
func (r RandomFourier) String() string { return numbered("fourier:", int(r)) }
func (r RandomFerns) String() string   { return numbered("ferns:", int(r)) }

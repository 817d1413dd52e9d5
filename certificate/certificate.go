// Package certificate saves proofs of separability and checks them. The check runs none of the solver's code.
package certificate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"

	"github.com/perceptron/perceptron/feature"
	"github.com/perceptron/perceptron/internal/jsonfile"
	"github.com/perceptron/perceptron/internal/message"
)

// A Certificate is the verdicts on one data file, their proofs, and the way that the file was read.
type Certificate struct {
	Separable bool        `json:"separable"` // by the argmax machine if there is one, else by every neuron
	NoBias    bool        `json:"no_bias"`
	Data      Fingerprint `json:"data"`
	Reading   Reading     `json:"reading,omitzero"`

	// The lift, as in [feature.Encoder].
	Products [][]int          `json:"products,omitempty"`
	Fourier  *feature.Fourier `json:"fourier,omitempty"`
	Ferns    *feature.Ferns   `json:"ferns,omitempty"`

	// The witnesses and wrong rows of these name rows by their numbers in the file.
	Neurons []Claim `json:"neurons"`
	Argmax  *Proof  `json:"argmax,omitempty"` // for three or more classes

	// Checksum is the SHA-256 of all the rest. It shows an edit that leaves the proofs true; it is no signature.
	Checksum string `json:"checksum"`

	older bool // it was read from an earlier version of the format
}

// A Claim is the proof for one neuron, whose class 1 is Positive and whose class 0 is the rest.
type Claim struct {
	Positive string `json:"positive"`
	Proof
}

// Reading holds the options that the data was read with.
type Reading struct {
	Format    string `json:"format,omitempty"`
	Header    *bool  `json:"header,omitempty"`
	Delimiter string `json:"delimiter,omitempty"`
	Decimal   string `json:"decimal,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
	Sheet     string `json:"sheet,omitempty"`
	Inputs    string `json:"inputs,omitempty"`
	Targets   string `json:"targets,omitempty"`
	Samples   string `json:"samples,omitempty"`
	Quote     string `json:"quote,omitempty"`
	OneHot    bool   `json:"one_hot,omitempty"`

	Missing []string `json:"missing,omitempty"`

	Labels      []string     `json:"label,omitempty"`
	Ignore      []string     `json:"ignore,omitempty"`
	Text        []string     `json:"text,omitempty"`
	Numeric     []string     `json:"numeric,omitempty"`
	Categorical []string     `json:"categorical,omitempty"`
	Weight      string       `json:"sample_weight,omitempty"`
	Classes     []string     `json:"classes,omitempty"`
	Positive    string       `json:"positive,omitempty"`
	Case        feature.Case `json:"case,omitempty"`
}

// format names the file, and gives the version that this release writes.
var format = jsonfile.Header{Format: "perceptron-certificate", Version: 3}

type file struct {
	jsonfile.Header
	*Certificate
}

// Older reports whether c was read from an earlier version of the format.
func (c *Certificate) Older() bool { return c.older }

// Seal sets the checksum.
func (c *Certificate) Seal() { c.Checksum = c.checksum() }

// Intact reports whether c is as it was when it was sealed.
func (c *Certificate) Intact() bool { return c.Checksum == c.checksum() }

func (c *Certificate) checksum() string {
	rest, sum := *c, sha256.New()
	rest.Checksum = ""
	_ = json.NewEncoder(sum).Encode(rest) // What cannot be encoded cannot be written either.
	return hex.EncodeToString(sum.Sum(nil))
}

// Write writes c as JSON.
func (c *Certificate) Write(w io.Writer) error { return jsonfile.Write(w, file{format, c}) }

// Read reads what [Certificate.Write] wrote, in this release or an earlier one. It verifies nothing.
func Read(r io.Reader) (*Certificate, error) {
	c := new(Certificate)
	saved := file{Certificate: c}
	err := jsonfile.Read(r, format, &saved, func() error {
		c.older = saved.Version < format.Version
		if len(c.Neurons) == 0 {
			return message.New("proof:empty_certificate")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

//go:build light

package format

import (
	"errors"

	"golang.org/x/text/encoding"
)

// encodingNamed is left out of the engine that the lab's static site loads first.
func encodingNamed(string) (encoding.Encoding, error) { return nil, errors.ErrUnsupported }

//go:build !light

package format

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// encodingNamed brings in the large tables of every encoding.
func encodingNamed(name string) (encoding.Encoding, error) { return htmlindex.Get(name) }

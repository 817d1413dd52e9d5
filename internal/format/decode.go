package format

import (
	"bufio"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of r in UTF-8, by its byte-order mark or else by opt.Encoding.
func Decode(r io.Reader, opt Options) (io.Reader, error) {
	decoder := transform.Transformer(transform.Nop)
	if opt.Encoding != "" {
		e, err := encodingNamed(opt.Encoding)
		if errors.Is(err, errors.ErrUnsupported) {
			return nil, err
		}
		if err != nil {
			return nil, Fault("", 0, "table:bad_encoding", "name", opt.Encoding)
		}
		if e != unicode.UTF8 { // Its decoder would hide bad bytes.
			decoder = e.NewDecoder()
		}
	}
	// Text that needs no decoding, and so has no byte-order mark, is not copied.
	text := bufio.NewReader(r)
	if head, _ := text.Peek(1); opt.Encoding == "" && string(head) < "\xef" {
		return text, nil
	}
	return transform.NewReader(text, unicode.BOMOverride(decoder)), nil
}

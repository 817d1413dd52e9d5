package xlsx

import (
	"bufio"
	"cmp"
	"io"
)

// readAhead returns the bytes of r, which another thread unpacks a block ahead. Closing it stops that thread.
func readAhead(r io.Reader) io.ReadCloser {
	const blockSize = 256 << 10
	out, in := io.Pipe()
	go func() {
		blocks := bufio.NewWriterSize(in, blockSize)
		_, err := blocks.ReadFrom(r)
		in.CloseWithError(cmp.Or(err, blocks.Flush()))
	}()
	return struct {
		io.Reader
		io.Closer
	}{bufio.NewReaderSize(out, blockSize), out}
}

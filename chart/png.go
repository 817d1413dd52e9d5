package chart

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/perceptron/perceptron/internal/kernel"
)

// writePNG writes the bitmap. Package image/png tries five filters on every row, which takes longer than
// drawing a figure does, and flat colours compress as well with none.
func (b *bitmap) writePNG(w io.Writer) error {
	const depth, trueColour = 8, 2
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(b.size.X)), uint32(b.size.Y))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, depth, trueColour, 0, 0, 0))
	file = appendChunk(file, "IDAT", deflated(b.pixels))
	_, err := w.Write(appendChunk(file, "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// deflated returns data in zlib's format. A flush ends on a whole byte, so parts that are compressed apart can be joined.
func deflated(data []byte) []byte {
	const header, level = "\x78\x01", 2
	var packed [parts]bytes.Buffer
	_ = kernel.Parallel(0, parts, func(k int) error { // Nothing can fail, with a valid level and a buffer.
		packer, _ := flate.NewWriter(&packed[k], level)
		_, _ = packer.Write(data[k*len(data)/parts : (k+1)*len(data)/parts])
		if k < parts-1 {
			return packer.Flush()
		}
		return packer.Close()
	})
	all := []byte(header)
	for _, part := range packed {
		all = append(all, part.Bytes()...)
	}
	return binary.BigEndian.AppendUint32(all, adler32.Checksum(data))
}

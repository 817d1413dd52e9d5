package chart

import (
	"encoding/binary"
	"hash/crc32"
	"io"
)

// writePNG paints the items and writes them. Package image/png tries five filters on every row, which takes
// longer than drawing a figure does, and flat colours compress as well with none.
func (c canvas) writePNG(w io.Writer, items []item) error {
	const depth, trueColour = 8, 2
	pieces := make([]piece, c.bands())
	c.paint(items, func(k int, rows bitmap) { pieces[k] = deflate(rows.pixels) })
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(c.size.X)), uint32(c.size.Y))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, depth, trueColour, 0, 0, 0))
	file = appendChunk(file, "IDAT", zlibOf(pieces))
	_, err := w.Write(appendChunk(file, "IEND", nil))
	return err
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

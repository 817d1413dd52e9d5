package chart

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"sync"

	"github.com/klauspost/compress/flate"
)

// A piece is some bytes of a stream, compressed apart from the others, so that each thread can take one.
type piece struct {
	packed   []byte
	size     int
	checksum uint32
}

var packers = sync.Pool{New: func() any {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	return packer
}}

// deflate ends with a flush, and so on a whole byte, where the next piece can start.
func deflate(data []byte) piece {
	var packed bytes.Buffer
	packer := packers.Get().(*flate.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	_, _ = packer.Write(data) // A buffer takes everything.
	_ = packer.Flush()
	return piece{packed.Bytes(), len(data), adler32.Checksum(data)}
}

// zlibOf joins the pieces. Adler's checksum is a, 1 plus the sum of the bytes, and b, the sum of a after each byte.
func zlibOf(pieces []piece) []byte {
	const header, lastBlock, prime = "\x78\x01", "\x03\x00", 65521
	stream, a, b := []byte(header), int64(1), int64(0)
	for _, p := range pieces {
		stream = append(stream, p.packed...)
		earlier := a - 1 + prime // what the earlier bytes add to each a of this piece
		b = (b + int64(p.checksum>>16) + earlier*int64(p.size)) % prime
		a = (earlier + int64(p.checksum&0xFFFF)) % prime
	}
	return binary.BigEndian.AppendUint32(append(stream, lastBlock...), uint32(b<<16|a))
}

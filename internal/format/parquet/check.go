package parquet

import (
	"bufio"
	"encoding/binary"
	"io"
	"math/bits"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	metadata "github.com/parquet-go/parquet-go/format"

	"github.com/perceptron/perceptron/internal/format"
)

// The library makes room for as many values as a page claims, and five bytes can claim two thousand million.
// So the claims of a column chunk are checked before it is read.

// checkPages returns an error if the pages of a chunk claim more than they can hold.
func (c *column) checkPages(about *metadata.ColumnMetaData) error {
	start := about.DataPageOffset
	if about.DictionaryPageOffset != 0 {
		start = about.DictionaryPageOffset
	}
	end := start + about.TotalCompressedSize
	r := bufio.NewReaderSize(nil, 256)
	var packed, plain []byte
	for left := about.NumValues; left > 0; {
		section := io.NewSectionReader(c.bytes, start, end-start)
		r.Reset(section)
		var h metadata.PageHeader
		if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(r)).Decode(&h); err != nil {
			return err
		}
		read, _ := section.Seek(0, io.SeekCurrent)
		at, size := start+read-int64(r.Buffered()), int64(h.CompressedPageSize)
		p := newClaim(&h)
		if start = at + size; size < 0 || start > end || p.values < 0 {
			return io.ErrUnexpectedEOF
		}
		if err := format.CheckPacking(c.source, size, max(int64(h.UncompressedPageSize), 4*p.values)); err != nil {
			return err
		}
		if h.Type == metadata.DictionaryPage {
			continue
		}
		// To unpack a large page of plain values twice would cost as much as all the rest of reading.
		const small = 16 << 10
		if left -= p.values; p.encoding == metadata.Plain && size > small {
			continue
		}
		packed = append(packed[:0], make([]byte, size)...)
		_, err := c.bytes.ReadAt(packed, at)
		if err != nil {
			return err
		}
		body := packed[p.levels[0]+p.levels[1]:]
		if p.compressed {
			if plain, err = parquet.LookupCompressionCodec(about.Codec).Decode(plain, body); err != nil {
				continue // Reading it tells what is wrong.
			}
			body = plain
		}
		if !c.holds(p, packed, body) {
			return io.ErrUnexpectedEOF
		}
	}
	return nil
}

// A claim is what the header of a page says of it.
type claim struct {
	values     int64
	encoding   metadata.Encoding
	compressed bool
	inBody     bool   // whether the levels are in the body, each after its length, as in version 1
	levels     [2]int // else the bytes of the repetition and definition levels, which come before it
}

func newClaim(h *metadata.PageHeader) claim {
	switch h.Type {
	case metadata.DataPage:
		v := h.DataPageHeader.V
		return claim{values: int64(v.NumValues), encoding: v.Encoding, compressed: true, inBody: true}
	case metadata.DataPageV2:
		v := h.DataPageHeaderV2.V
		return claim{values: int64(v.NumValues), encoding: v.Encoding, compressed: v.IsCompressed.V || !v.IsCompressed.Valid,
			levels: [2]int{int(v.RepetitionLevelsByteLength), int(v.DefinitionLevelsByteLength)}}
	}
	return claim{values: int64(h.DictionaryPageHeader.V.NumValues)}
}

// holds reports whether the levels and the values of a page are no more than its header claims.
func (c *column) holds(p claim, page, body []byte) bool {
	most := 2*uint64(p.values) + 1<<16 // Writers pad the last run.
	for k, highest := range []int{c.leaf.MaxRepetitionLevel(), c.leaf.MaxDefinitionLevel()} {
		levels := page[:p.levels[k]]
		if page = page[len(levels):]; highest == 0 {
			continue
		}
		if p.inBody {
			levels = body[4:][:binary.LittleEndian.Uint32(body)]
			body = body[4+len(levels):]
		}
		if !runsFit(levels, bits.Len(uint(highest)), most) {
			return false
		}
	}
	switch p.encoding {
	case metadata.RLEDictionary, metadata.PlainDictionary: //nolint:staticcheck // Old files have it.
		return len(body) == 0 || runsFit(body[1:], int(body[0]), most)
	case metadata.RLE:
		return len(body) < 4 || runsFit(body[4:], 1, most)
	case metadata.DeltaBinaryPacked, metadata.DeltaLengthByteArray, metadata.DeltaByteArray:
		var count uint64
		for n, k := 0, 0; k < 3; k++ { // The count follows the sizes of a block.
			count, n = binary.Uvarint(body)
			body = body[max(n, 0):]
		}
		return count <= most
	}
	return true
}

// runsFit reports whether data, in Parquet's mix of runs and packed bits, has at most so many values of width bits.
func runsFit(data []byte, width int, most uint64) bool {
	for {
		header, n := binary.Uvarint(data)
		if n <= 0 {
			return true
		}
		count, size := min(header>>1, most+1), uint64(width+7)/8
		if header&1 == 1 {
			count, size = 8*count, count*uint64(width)
		}
		if count > most {
			return false
		}
		most, data = most-count, data[min(uint64(n)+size, uint64(len(data))):]
	}
}

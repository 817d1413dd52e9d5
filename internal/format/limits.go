package format

import (
	"github.com/perceptron/perceptron/internal/format/dialect"
	"github.com/perceptron/perceptron/table"
)

// Input past these limits is refused.
const (
	MaxLine    = 64 << 20 // bytes in a row of a text file
	MaxColumns = dialect.MaxColumns
	MaxIndex   = 1 << 25 // of an input in a sparse file
	MaxRows    = 1<<31 - 1

	MaxUnpacked = 2 << 30 // bytes of a workbook or a MAT variable, or of a binary file that is gzipped or piped
	MaxPacking  = 400     // times that a gzip file or a workbook may grow, once it is past FreePacking bytes
	FreePacking = 64 << 20
)

// CheckPacking returns an error if packed bytes that unpack to size bytes are past [MaxPacking].
func CheckPacking(source string, packed, size int64) error {
	if size <= FreePacking || size/MaxPacking <= packed {
		return nil
	}
	return Fault(source, 0, "table:packed_too_well", "most", MaxPacking)
}

// CheckUnpacked returns an error if size bytes are past [MaxUnpacked].
func CheckUnpacked(source string, size int64) error {
	if size <= MaxUnpacked {
		return nil
	}
	return Fault(source, 0, "table:unpacks_too_large", "most", MaxUnpacked>>30)
}

// checkMemory returns an error if rows that take size bytes are past opt.Memory.
func checkMemory(opt Options, source string, size int64) error {
	if opt.Memory <= 0 || size <= opt.Memory {
		return nil
	}
	return Fault(source, 0, "table:rows_memory", "need", size>>20, "spare", opt.Memory>>20)
}

// About how many bytes a run takes for each column of a file, and at least for each index of a sparse one.
const columnCost, indexCost = 1700, 8

// checkInputs returns an error if so many inputs are past opt.Memory, however few the rows.
func checkInputs(opt Options, source string, inputs int, cost int64) error {
	if size := int64(inputs) * cost; opt.Memory > 0 && size > max(opt.Memory, 1<<20) {
		return Fault(source, 0, "table:inputs_memory", "n", inputs, "need", size>>20, "spare", opt.Memory>>20)
	}
	return nil
}

// longestLine is [MaxLine], or less where memory is short.
func longestLine(opt Options) int {
	if opt.Memory <= 0 {
		return MaxLine
	}
	return int(min(MaxLine, max(opt.Memory/3>>20, 4)<<20))
}

// CheckWidth returns an error if a table of n columns is past [MaxColumns] or opt.Memory.
func CheckWidth(opt Options, source string, n int) error {
	if n > MaxColumns {
		return &table.Error{Source: source, Cause: dialect.ErrTooWide}
	}
	return checkInputs(opt, source, n, columnCost)
}

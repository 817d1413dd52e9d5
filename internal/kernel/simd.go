//go:build (amd64 || arm64) && !purego

package kernel

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Every arm64 has NEON.
var useSIMD = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2

//go:noescape
func dotSIMD(w, x []float64) float64

//go:noescape
func dotsSIMD(dst, w, x []float64, next *float64)

//go:noescape
func axpySIMD(w []float64, a float64, x []float64)

//go:noescape
func scaleSIMD(w []float64, a float64)

//go:noescape
func rescaleSIMD(dst, x, centre, factor []float64)

//go:noescape
func nextSIMD(s *Scan, from, to int) int

//go:noescape
func nextSparseSIMD(s *Scan, from, to int) int

//go:noescape
func prefetch(p unsafe.Pointer, size int)

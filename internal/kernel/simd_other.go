//go:build !(amd64 || arm64) || purego

package kernel

import "unsafe"

const useSIMD = false

// These let the calls behind useSIMD compile.
var (
	dotSIMD        = dotGo
	axpySIMD       = axpyGo
	scaleSIMD      = scaleGo
	rescaleSIMD    = rescaleGo
	nextSIMD       = nextGo
	nextSparseSIMD = nextGo
)

func dotsSIMD(dst, w, x []float64, _ *float64) { dotsGo(dst, w, x) }
func prefetch(unsafe.Pointer, int)             {}

package chart

import (
	"image/color"
	"math"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

var (
	white = rgb(0xFFFFFF)
	ink   = rgb(0x1F2328)
	grey  = rgb(0x5C636B)
	rule  = rgb(0x9AA0A6)
	faint = rgb(0xE6E8EB)

	// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
	colours = [...]color.NRGBA{
		rgb(0x0072B2), rgb(0xD55E00), rgb(0x009E73), rgb(0xCC79A7), rgb(0xE69F00), rgb(0x56B4E9), rgb(0x444444),
	}
)

func colourOf(class int) color.NRGBA { return colours[class%len(colours)] }

// shading is the share of a class's colour in the region where the model answers it.
const shading = 0.12

// tint mixes that share of c into white.
func tint(c color.NRGBA, share float64) color.NRGBA {
	mix := func(v uint8) uint8 { return uint8(math.Round(255 - share*float64(255-v))) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: 255}
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// markerOf returns a class's marker. Six shapes and seven colours make 42 pairs before one repeats.
func markerOf(class int, at xy, radius float64) polygon {
	switch class % 6 {
	case 0:
		return circle(at, radius)
	case 1:
		return star(at, 3, 1.35*radius, 0, 90)
	case 2:
		return star(at, 4, 1.25*radius, 0, 45)
	case 3:
		return star(at, 4, 1.3*radius, 0, 90)
	case 4:
		return star(at, 3, 1.35*radius, 0, 270)
	}
	return star(at, 4, 1.5*radius, 0.6*radius, 45)
}

func circle(at xy, radius float64) polygon { return star(at, 8+2*int(2*radius), radius, 0, 0) }

// star returns a regular polygon whose first tip is at the given angle, in degrees.
// If notch is above zero, a corner at that radius lies between each two tips.
func star(at xy, tips int, radius, notch, angle float64) polygon {
	corners := make(polygon, 0, tips)
	for i := range 2 * tips {
		if r := [2]float64{radius, notch}[i%2]; r > 0 {
			sin, cos := math.Sincos(math.Pi * (angle/180 + float64(i)/float64(tips)))
			corners = append(corners, at.add(xy{r * cos, r * sin}))
		}
	}
	return corners
}

package chart

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPNGKeepsEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	picture := paint(nil, xy{131, 77}, 72)
	var want []uint8
	for y := range 77 {
		for pixel := range slices.Chunk(picture.row(y), 3) {
			copy(pixel, binary.LittleEndian.AppendUint32(nil, random.Uint32()))
			want = append(append(want, pixel...), 255)
		}
	}
	var file bytes.Buffer
	if err := picture.writePNG(&file); err != nil {
		t.Fatal(err)
	}
	back, ok := must(png.Decode(&file)).(*image.RGBA)
	if !ok || back.Rect != image.Rect(0, 0, 131, 77) || !slices.Equal(back.Pix, want) {
		t.Error("the picture changed")
	}
}

// On white, the ink of a black shape sums to its area.
func TestInkEqualsArea(t *testing.T) {
	black, square := rgb(0), boxAround(xy{50.3, 50.6}, 40, 40).corners()
	hole := boxAround(xy{50, 50}, 10, 10).corners()
	slices.Reverse(hole)
	slant := polygon{{10, 10}, {40, 50}, {52, 66}} // 70 long
	for area, draw := range map[float64]func(*pen){
		1500: func(p *pen) { p.fill(black, square, hole) },
		800:  func(p *pen) { p.fill(translucent(black, 0.5), square) },
		318:  func(p *pen) { p.outline(solid(black, 2), square) },
		210:  func(p *pen) { p.line(solid(black, 3), slant) },
		120:  func(p *pen) { p.line(dashed(black, 3), slant) },
	} {
		p := new(pen)
		p.fill(white, box{span{0, 100}, span{0, 100}}.corners())
		draw(p)
		picture, sum := paint(p.items, xy{100, 100}, 144), 0.0
		for y := range picture.size.Y {
			for _, v := range picture.row(y) {
				sum += float64(255-v) / 255 / 3 / 4
			}
		}
		if math.Abs(sum-area) > area/50 {
			t.Errorf("an area of %v takes %v of ink", area, sum)
		}
	}
}

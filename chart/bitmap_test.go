package chart

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPNGKeepsEveryPixel(t *testing.T) {
	random, p := rand.New(rand.NewPCG(1, 1)), new(pen)
	want := image.NewRGBA(image.Rect(0, 0, 131, 2*bandRows+13))
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			colour := rgb(random.Uint32())
			want.Set(x, want.Rect.Dy()-1-y, colour)
			p.fill(colour, boxAround(xy{float64(x) + 0.5, float64(y) + 0.5}, 1, 1).corners())
		}
	}
	var file bytes.Buffer
	if err := (canvas{want.Rect.Max, 1}).writePNG(&file, p.items); err != nil {
		t.Fatal(err)
	}
	back, ok := must(png.Decode(&file)).(*image.RGBA)
	if !ok || back.Rect != want.Rect || !slices.Equal(back.Pix, want.Pix) {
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
		picture, sum := newCanvas(xy{100, 100}, 144).whole(p.items), 0.0
		for y := range picture.height() {
			for _, v := range picture.row(y) {
				sum += float64(255-v) / 255 / 3 / 4
			}
		}
		if math.Abs(sum-area) > area/50 {
			t.Errorf("an area of %v takes %v of ink", area, sum)
		}
	}
}

package chart

import (
	"bytes"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// A glyph is the shape of a character, at a size of one point.
type glyph struct {
	outline []polygon
	advance float64
	missing bool // no font has the character, and the outline is a box
}

type glyphKey struct {
	char        rune
	bold        bool
	traditional bool // Taiwan and the mainland write some of the same characters differently
}

// A glyphCache finds glyphs in the built-in font, and failing that in the system's.
type glyphCache struct {
	sync.Mutex
	glyphs  map[glyphKey]glyph
	builtIn func() map[bool]*font.Face // by boldness
	system  func() *fontscan.FontMap
}

// fonts is shared by all figures, and loads nothing until a glyph is asked for.
var fonts = newGlyphCache(systemFonts)

func newGlyphCache(system func() *fontscan.FontMap) *glyphCache {
	return &glyphCache{glyphs: map[glyphKey]glyph{}, builtIn: sync.OnceValue(builtInFonts), system: sync.OnceValue(system)}
}

func builtInFonts() map[bool]*font.Face {
	// These files are compiled in, so any test would show a failure to parse them.
	regular, _ := font.ParseTTF(bytes.NewReader(liberationsansregular.TTF))
	bold, _ := font.ParseTTF(bytes.NewReader(liberationsansbold.TTF))
	return map[bool]*font.Face{false: regular, true: bold}
}

func noFonts() *fontscan.FontMap { return fontscan.NewFontMap(log.New(io.Discard, "", 0)) }

// systemFonts scans the installed fonts. The scanner fails unless it can save its index.
func systemFonts() *fontscan.FontMap {
	cache, err := os.UserCacheDir()
	cache = filepath.Join(cache, "perceptron")
	if err != nil || os.MkdirAll(cache, 0o755) != nil {
		cache, _ = os.MkdirTemp("", "perceptron-fonts")
		defer os.RemoveAll(cache)
	}
	found := noFonts()
	_ = found.UseSystemFonts(cache) // a system without fonts shows as missing glyphs
	return found
}

// families lists the usual sans-serif fonts of Linux, macOS and Windows for Chinese.
func families(traditional bool) []string {
	if traditional {
		return []string{"Noto Sans CJK TC", "Noto Sans TC", "PingFang TC", "Heiti TC", "Microsoft JhengHei", fontscan.SansSerif}
	}
	return []string{"Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei", fontscan.SansSerif}
}

// glyph looks up a character. The system is searched only if search is set.
func (s *glyphCache) glyph(key glyphKey, search bool) glyph {
	s.Lock()
	defer s.Unlock()
	face := s.builtIn()[key.bold]
	if _, builtIn := face.NominalGlyph(key.char); !builtIn && !search {
		return glyph{advance: 1} // the width of a Chinese character, and ample for most others
	}
	g, known := s.glyphs[key]
	if !known {
		g = s.find(key, face)
		s.glyphs[key] = g
	}
	return g
}

func (s *glyphCache) find(key glyphKey, builtIn *font.Face) glyph {
	if g, ok := trace(builtIn, key.char); ok {
		return g
	}
	query := fontscan.Query{Families: families(key.traditional)}
	if key.bold {
		query.Aspect.Weight = font.WeightBold
	}
	s.system().SetQuery(query)
	s.system().SetScript(language.LookupScript(key.char))
	if face := s.system().ResolveFace(key.char); face != nil {
		if g, ok := trace(face, key.char); ok {
			return g
		}
	}
	g, _ := trace(builtIn, '□')
	g.missing = true
	return g
}

// trace returns the outline that face has for char, if it has one.
func trace(face *font.Face, char rune) (glyph, bool) {
	id, ok := face.NominalGlyph(char)
	outline, drawn := face.GlyphData(id).(font.GlyphOutline)
	if !ok || !drawn {
		return glyph{}, false
	}
	em := float32(face.Upem())
	g := glyph{advance: float64(face.HorizontalAdvance(id) / em)}
	for _, segment := range outline.Segments {
		var points polygon
		for _, arg := range segment.ArgsSlice() {
			points = append(points, xy{float64(arg.X / em), float64(arg.Y / em)})
		}
		if segment.Op == opentype.SegmentOpMoveTo {
			g.outline = append(g.outline, points)
		} else {
			last := &g.outline[len(g.outline)-1]
			*last = last.curveTo(points)
		}
	}
	return g, true
}

// curveTo continues a glyph's line along a Bézier curve, in steps that stray from it by about a thousandth of an em.
func (line polygon) curveTo(controls polygon) polygon {
	controls = slices.Concat(line[len(line)-1:], controls)
	bend := 0.0
	for k := 2; k < len(controls); k++ {
		bend += controls[k].add(controls[k-2]).sub(controls[k-1].times(2)).length()
	}
	steps := 1 + int(math.Sqrt(250*bend))
	for step := 1; step <= steps; step++ {
		t, p := float64(step)/float64(steps), slices.Clone(controls)
		for ; len(p) > 1; p = p[:len(p)-1] { // de Casteljau
			for k, next := range p[1:] {
				p[k] = p[k].add(next.sub(p[k]).times(t))
			}
		}
		line = append(line, p[0])
	}
	return line
}

// fontAdvice says what to install so that the missing characters can be drawn.
func fontAdvice(missing []rune, l Language) string {
	font, debian := "Noto Sans", "fonts-noto-core"
	if slices.ContainsFunc(missing, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo)
	}) {
		font, debian = "Noto Sans CJK", "fonts-noto-cjk"
	}
	shown := strings.Join(strings.Split(string(missing[:min(len(missing), 6)]), ""), " ")
	if len(missing) > 6 {
		shown += " …"
	}
	return l.text("chart:no_font", "characters", shown, "font", font, "package", debian)
}

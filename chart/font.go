package chart

import (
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
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A glyph is the shape of a character, at a size of one point.
type glyph struct {
	outline []polygon
	advance float64
	builtIn bool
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
	glyphs map[glyphKey]glyph
	system func() *fontscan.FontMap
}

// fonts is shared by all figures, and loads nothing until a glyph is asked for.
var fonts = newGlyphCache(systemFonts)

func newGlyphCache(system func() *fontscan.FontMap) *glyphCache {
	return &glyphCache{glyphs: map[glyphKey]glyph{}, system: sync.OnceValue(system)}
}

// builtInFonts are by boldness. Package sfnt reads only the glyphs that are asked for, so they cost no time to open.
var builtInFonts = sync.OnceValue(func() map[bool]*sfnt.Font {
	// These files are compiled in, so any test would show a failure to parse them.
	regular, _ := sfnt.Parse(liberationsansregular.TTF)
	bold, _ := sfnt.Parse(liberationsansbold.TTF)
	return map[bool]*sfnt.Font{false: regular, true: bold}
})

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
	if g, known := s.glyphs[key]; known && (search || g.builtIn) {
		return g
	}
	g := builtInGlyph(key.char, key.bold)
	if !g.builtIn && !search {
		return glyph{advance: 1} // the width of a Chinese character, and ample for most others
	}
	if !g.builtIn {
		g = s.systemGlyph(key)
	}
	s.glyphs[key] = g
	return g
}

func builtInGlyph(char rune, bold bool) (g glyph) {
	const em = fixed.Int26_6(2048) // in the units of the font, so that nothing is rounded
	face := builtInFonts()[bold]
	id, _ := face.GlyphIndex(nil, char)
	if id == 0 {
		return g
	}
	advance, _ := face.GlyphAdvance(nil, id, em, 0)
	segments, _ := face.LoadGlyph(nil, id, em, nil)
	for _, segment := range segments {
		var points polygon
		for _, arg := range segment.Args[:max(1, segment.Op)] { // The number of a curve's Op is its degree.
			points = append(points, xy{float64(arg.X), -float64(arg.Y)}.times(1/float64(em)))
		}
		g.extend(points, segment.Op == sfnt.SegmentOpMoveTo)
	}
	g.advance, g.builtIn = float64(advance)/float64(em), true
	return g
}

// systemGlyph returns a box if no installed font has the character.
func (s *glyphCache) systemGlyph(key glyphKey) (g glyph) {
	query := fontscan.Query{Families: families(key.traditional)}
	if key.bold {
		query.Aspect.Weight = font.WeightBold
	}
	s.system().SetQuery(query)
	s.system().SetScript(language.LookupScript(key.char))
	if face := s.system().ResolveFace(key.char); face != nil {
		id, found := face.NominalGlyph(key.char)
		if outline, drawn := face.GlyphData(id).(font.GlyphOutline); found && drawn {
			em := float64(face.Upem())
			for _, segment := range outline.Segments {
				var points polygon
				for _, arg := range segment.ArgsSlice() {
					points = append(points, xy{float64(arg.X), float64(arg.Y)}.times(1/em))
				}
				g.extend(points, segment.Op == opentype.SegmentOpMoveTo)
			}
			g.advance = float64(face.HorizontalAdvance(id)) / em
			return g
		}
	}
	g = builtInGlyph('□', key.bold)
	g.builtIn, g.missing = false, true
	return g
}

// extend starts a contour, or continues the last along a Bézier curve, in steps that stray by a thousandth of an em or so.
func (g *glyph) extend(controls polygon, starts bool) {
	if starts {
		g.outline = append(g.outline, controls)
		return
	}
	contour := &g.outline[len(g.outline)-1]
	controls = slices.Insert(controls, 0, (*contour)[len(*contour)-1])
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
		*contour = append(*contour, p[0])
	}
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

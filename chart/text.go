package chart

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"
)

// A style is the look of some text, and where it stands relative to its anchor.
type style struct {
	size    float64
	colour  color.NRGBA
	bold    bool
	align   float64 // the share of the text that lies before the anchor
	upright bool    // turned to read upward
}

var (
	titleStyle = style{size: 12, colour: ink, bold: true}
	labelStyle = style{size: 10.5, colour: ink}
	smallStyle = style{size: 9.5, colour: ink}
	noteStyle  = style{size: 9.5, colour: grey}
)

func (s style) centred() style { s.align = 0.5; return s }
func (s style) right() style   { s.align = 1; return s }
func (s style) turned() style  { s.upright = true; return s }

// A typesetter measures text, and keeps a list of the characters that no font has.
type typesetter struct {
	fonts    *glyphCache
	language Language
	asText   bool // the viewer draws the text with fonts of its own
	missing  []rune
}

// printable turns control characters, which XML forbids, into spaces.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, s)
}

func (t *typesetter) glyphs(s string, st style) []glyph {
	var glyphs []glyph
	for _, char := range printable(s) {
		g := t.fonts.glyph(glyphKey{char, st.bold, t.language == Traditional}, !t.asText)
		if g.missing && !slices.Contains(t.missing, char) {
			t.missing = append(t.missing, char)
		}
		glyphs = append(glyphs, g)
	}
	return glyphs
}

func (t *typesetter) width(s string, st style) float64 {
	width := 0.0
	for _, g := range t.glyphs(s, st) {
		width += g.advance * st.size
	}
	return width
}

func (t *typesetter) widest(texts []string, st style) float64 {
	width := 0.0
	for _, s := range texts {
		width = max(width, t.width(s, st))
	}
	return width
}

// prefix returns how many characters of s fit in room.
func (t *typesetter) prefix(s string, st style, room float64) int {
	glyphs := t.glyphs(s, st)
	for i, g := range glyphs {
		if room -= g.advance * st.size; room < 0 {
			return i
		}
	}
	return len(glyphs)
}

// fit shrinks s by up to a quarter to fit in room, and only then cuts out its middle.
func (t *typesetter) fit(s string, st style, room float64) (string, style) {
	ratio := room / t.width(s, st)
	st.size *= max(0.75, min(ratio, 1))
	if !(ratio < 0.75) {
		return s, st
	}
	chars := []rune(s)
	half := (room - st.size) / 2
	head := string(chars[:t.prefix(s, st, half)])
	backward := slices.Clone(chars)
	slices.Reverse(backward)
	return head + "…" + string(chars[len(chars)-t.prefix(string(backward), st, half):]), st
}

// wrap breaks s into lines that fit in room, at spaces and Chinese punctuation where it can.
func (t *typesetter) wrap(s string, st style, room float64) []string {
	var lines []string
	for rest := []rune(s); len(rest) > 0; {
		end := max(1, t.prefix(string(rest), st, room))
		for at := end; end < len(rest) && at > end/2; at-- {
			if strings.ContainsRune(" ，：；。", rest[at-1]) {
				end = at
				break
			}
		}
		lines = append(lines, strings.TrimSpace(string(rest[:end])))
		rest = rest[end:]
	}
	return lines
}

// text writes s with the middle of its height at the anchor.
func (p *pen) text(s string, anchor xy, st style) {
	along, up := xy{1, 0}, xy{0, 1}
	if st.upright {
		along, up = xy{0, 1}, xy{-1, 0}
	}
	length := along.times(p.width(s, st))
	at := anchor.sub(length.times(st.align)).sub(up.times(0.35 * st.size))
	if p.asText { // The viewer's font may be wider, so the viewer aligns the text.
		st.align = math.Round(2*st.align) / 2
		p.items = append(p.items, item{caption: &caption{st, printable(s), at.add(length.times(st.align))}})
		return
	}
	for _, g := range p.glyphs(s, st) {
		place := func(a xy) xy { return at.add(along.times(a.x * st.size)).add(up.times(a.y * st.size)) }
		p.fill(st.colour, moved(g.outline, place)...)
		at = place(xy{g.advance, 0})
	}
}

// textWithin is text, made to fit in room.
func (p *pen) textWithin(room float64, s string, anchor xy, st style) {
	s, st = p.fit(s, st, room)
	p.text(s, anchor, st)
}

// roomFor is the width to allow for a list of names before the format, and so the font, is known.
func roomFor(names []string, st style) float64 {
	return min(160, (&typesetter{fonts: fonts, asText: true}).widest(names, st)+1)
}

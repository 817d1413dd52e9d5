package chart

import "slices"

// Lengths on the page, in points.
const (
	margin     = 14
	lineHeight = 14
	keyWidth   = 22 // a legend's symbol and the gap after it
	maxKeys    = 30
)

// A panel is one picture with its title and notes above, and its legend below.
type panel struct {
	title  string
	notes  []string
	legend []key
	size   xy // of the body
	body   func(p *pen, area box)
}

// standardSize is that of a panel's body, unless its content calls for another.
var standardSize = xy{330, 260}

// A key is one entry of a legend.
type key struct {
	label  string
	symbol func(p *pen, at xy)
}

func lineKey(label string, s stroke) key {
	return key{label, func(p *pen, at xy) { p.line(s, polygon{at.add(xy{-8, 0}), at.add(xy{8, 0})}) }}
}

// A sheet is the plan of a figure: its size, and what to draw where.
type sheet struct {
	size  xy
	cells []cell
}

// A cell is a panel with its lines broken and its place settled.
type cell struct {
	panel
	lines []string
	keys  [][]key
	top   xy // of the title, at the left, measured from the top left of the sheet
	head  float64
}

// arrange sets the panels in rows, so that the bodies of each row line up.
func (t *typesetter) arrange(rows [][]panel) sheet {
	var s sheet
	for _, row := range rows {
		first := len(s.cells)
		left, head, rest := 0.0, 0.0, 0.0
		for _, pan := range row {
			c := cell{panel: pan, top: xy{left + margin, s.size.y + margin}, keys: t.flow(pan.legend, pan.size.x)}
			for _, note := range pan.notes {
				c.lines = append(c.lines, t.wrap(note, noteStyle, pan.size.x)...)
			}
			head = max(head, 22+lineHeight*float64(len(c.lines)))
			rest = max(rest, pan.size.y+4+(lineHeight+2)*float64(len(c.keys)))
			left += pan.size.x + 2*margin
			s.cells = append(s.cells, c)
		}
		for i := first; i < len(s.cells); i++ {
			s.cells[i].head = head
		}
		s.size = xy{max(s.size.x, left), s.size.y + head + rest + 1.5*margin}
	}
	return s
}

func (t *typesetter) keySize(k key, room float64) float64 {
	return min(room, keyWidth+t.width(k.label, smallStyle)+10)
}

// flow breaks a legend into lines.
func (t *typesetter) flow(legend []key, room float64) [][]key {
	if len(legend) > maxKeys { // the keys at the end explain more than further classes would
		legend = slices.Concat(legend[:maxKeys-5], []key{{"…", func(*pen, xy) {}}}, legend[len(legend)-4:])
	}
	var lines [][]key
	left := 0.0
	for _, k := range legend {
		size := t.keySize(k, room)
		if size > left {
			lines, left = append(lines, nil), room
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], k)
		left -= size
	}
	return lines
}

func (t *typesetter) draw(s sheet) []item {
	p := &pen{typesetter: t}
	p.fill(white, box{span{0, s.size.x}, span{0, s.size.y}}.corners())
	for _, c := range s.cells {
		left, top := c.top.x, s.size.y-c.top.y
		p.textWithin(c.size.x, c.title, xy{left, top - 6}, titleStyle)
		for i, line := range c.lines {
			p.text(line, xy{left, top - 22 - lineHeight*float64(i)}, noteStyle)
		}
		area := box{span{left, left + c.size.x}, span{top - c.head - c.size.y, top - c.head}}
		c.body(p, area)
		for i, line := range c.keys {
			p.legendLine(line, xy{area.x.at(0.5), area.y.low - 12 - (lineHeight+2)*float64(i)}, c.size.x)
		}
	}
	return p.items
}

func (p *pen) legendLine(line []key, centre xy, room float64) {
	at := centre
	for _, k := range line {
		at.x -= p.keySize(k, room) / 2
	}
	for _, k := range line {
		k.symbol(p, at.add(xy{10, 0}))
		p.textWithin(room-keyWidth, k.label, at.add(xy{keyWidth, 0}), smallStyle)
		at.x += p.keySize(k, room)
	}
}

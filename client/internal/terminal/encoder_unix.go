//go:build unix

package terminal

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"netsnake/client/internal/screen"
)

// A terminal that knows these shows all that lies between them at once. The others ignore them.
const beginUpdate, endUpdate = "\x1b[?2026h", "\x1b[?2026l"

// An encoder turns screens into xterm's sequences. It sends only the cells that have changed,
// and only the colours that differ from the last cell's, where termbox would send both each time.
type encoder struct {
	shown []glyph // nil if the terminal may show anything
	width int
	pen   pen
	x, y  int // of the cursor; y is -1 if that is not known

	changed []int // indices of cells
	out     []byte
}

// A glyph is a cell as the terminal is told it.
type glyph struct {
	char rune
	pen
}

type pen struct {
	fg, bg ink
	bold   bool
}

// An ink is 0 for the terminal's own colour, a screen.Basic, or palette plus an index in the palette.
type ink uint16

const palette ink = 256

func inkOf(c screen.Color, depth screen.Depth) ink {
	switch {
	case c.Basic == screen.Default || depth == screen.NoColor:
		return 0
	case depth == screen.Colors256:
		return palette + ink(c.Index)
	}
	return ink(c.Basic)
}

func glyphOf(c screen.Cell, depth screen.Depth) glyph {
	if c.Char == ' ' { // only its background shows
		return glyph{' ', pen{bg: inkOf(c.Bg, depth)}}
	}
	return glyph{c.Char, pen{inkOf(c.Fg, depth), inkOf(c.Bg, depth), c.Bold}}
}

// forget makes the next screen be sent whole.
func (e *encoder) forget() { e.shown = nil }

// encode returns the bytes that turn the last screen into s. They are good until the next call.
func (e *encoder) encode(s *screen.Screen) []byte {
	e.out = append(e.out[:0], beginUpdate...)
	if len(e.shown) != len(s.Cells) || e.width != s.Width {
		e.shown, e.width, e.pen, e.y = make([]glyph, len(s.Cells)), s.Width, pen{}, -1
		e.out = append(e.out, "\x1b[m"...)
	}
	e.findChanges(s)
	if len(e.changed) == 0 {
		return nil
	}
	for _, i := range e.changed {
		e.moveTo(i%s.Width, i/s.Width)
		e.put(e.shown[i])
	}
	return append(e.out, endUpdate...)
}

// findChanges takes s as shown, and lists the cells to send. Those of one colour come
// together, since moving the cursor takes fewer bytes than changing the colour.
func (e *encoder) findChanges(s *screen.Screen) {
	e.changed = e.changed[:0]
	smudged := false // some fonts' blocks reach into the next cell, and xterm leaves that sliver behind
	for i, cell := range s.Cells {
		g, old := glyphOf(cell, s.Depth), e.shown[i]
		if (g != old || smudged) && g.char != 0 { // which is the right half of a wide letter
			e.changed = append(e.changed, i)
		}
		e.shown[i], smudged = g, g != old && (old.char == '▀' || old.char == '▄')
	}
	colours := func(i int) uint32 {
		g := e.shown[i]
		if g.char != '▀' && g.char != '▄' { // text stays in order, and keeps its spaces
			g.fg = 0
		}
		return uint32(g.bg)<<16 | uint32(g.fg)
	}
	slices.SortFunc(e.changed, func(a, b int) int { return cmp.Or(cmp.Compare(colours(a), colours(b)), a-b) })
}

func (e *encoder) moveTo(x, y int) {
	switch gap := x - e.x; {
	case y != e.y || gap < 0:
		e.out = append(e.out, "\x1b["...)
		e.out = append(strconv.AppendInt(e.out, int64(y+1), 10), ';')
		e.out = append(strconv.AppendInt(e.out, int64(x+1), 10), 'H')
	case gap > 0:
		e.out = append(strconv.AppendInt(append(e.out, "\x1b["...), int64(gap), 10), 'C')
	}
	e.x, e.y = x, y
}

func (e *encoder) put(g glyph) {
	if g.char == ' ' {
		g.fg, g.bold = e.pen.fg, e.pen.bold
	}
	if g.pen != e.pen {
		e.out = append(e.out, "\x1b["...)
		if e.pen.bold && !g.bold { // a reset is understood more widely than "not bold"
			e.out, e.pen = append(e.out, "0;"...), pen{}
		} else if g.bold && !e.pen.bold {
			e.out = append(e.out, "1;"...)
		}
		if g.fg != e.pen.fg {
			e.appendInk(30, g.fg)
		}
		if g.bg != e.pen.bg {
			e.appendInk(40, g.bg)
		}
		e.out[len(e.out)-1], e.pen = 'm', g.pen
	}
	e.out = utf8.AppendRune(e.out, g.char)
	e.x += screen.Width(string(g.char))
}

// appendInk appends a parameter and a semicolon. base is 30 for the foreground, and 40 for the background.
func (e *encoder) appendInk(base int, c ink) {
	n := base + int(c) - int(screen.Black)
	switch {
	case c == 0:
		n = base + 9
	case c >= palette:
		e.out, n = append(strconv.AppendInt(e.out, int64(base+8), 10), ";5;"...), int(c-palette)
	case c >= ink(screen.Gray):
		n = base + 60 + int(c) - int(screen.Gray)
	}
	e.out = append(strconv.AppendInt(e.out, int64(n), 10), ';')
}

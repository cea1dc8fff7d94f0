// Package view owns how things look: themes, text, panels, the logo and the board.
//
// It keeps no state, and knows nothing of protocols, of keys, or of which page is showing.
package view

import (
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
)

// A Canvas is a screen with a theme and a language.
type Canvas struct {
	*screen.Screen
	Translator
	controlList
	theme    *theme
	patterns bool // rivals have them
	teamLooks

	// Ghost, if it is not nil, has Board also draw the player's snake from another game on the same level.
	Ghost *model.Board

	// Labels, of two ASCII characters, are written by the first snakes during a countdown, in place of "YOU".
	Labels []string
}

// NewCanvas fills s with the background of the theme that has this name.
func NewCanvas(s *screen.Screen, themeName string, t Translator) Canvas {
	c := Canvas{Screen: s, Translator: t, controlList: controlList{&s.Controls}, theme: themeNamed(themeName), patterns: s.Depth == screen.NoColor}
	s.Clear(c.style(Plain))
	return c
}

// WithPatterns gives rivals patterns as well as colours, if on is set. With no colour they always have them.
func (c Canvas) WithPatterns(on bool) Canvas {
	c.patterns = c.patterns || on
	return c
}

func (c Canvas) style(role Role) screen.Style {
	t := c.theme
	if role >= firstTeam {
		return screen.Style{Fg: black, Bg: coatOf(int(role - firstTeam)).head}
	}
	switch role {
	case Dim:
		return screen.Style{Fg: t.dim, Bg: t.page}
	case Strong:
		return screen.Style{Fg: t.text, Bg: t.page, Bold: true}
	case Accent:
		return screen.Style{Fg: t.accent, Bg: t.page, Bold: true}
	case Alert:
		return screen.Style{Fg: t.alert, Bg: t.page, Bold: true}
	case Selected, Caret: // where there are 16 colours, bold would turn black to grey
		return screen.Style{Fg: t.page, Bg: t.accent, Bold: c.Depth != screen.Colors16}
	}
	return screen.Style{Fg: t.text, Bg: t.page}
}

// Write writes l from column x of line y.
func (c Canvas) Write(x, y int, l Line) {
	for _, s := range l {
		c.Text(x, y, s.text, c.style(s.role))
		if s.role == Caret {
			c.SetCaret(x, y)
		}
		if s.control != nil && (c.Touch || s.role == Caret) {
			c.noteControl(x, y, s)
		}
		x += screen.Width(s.text)
	}
}

// Center writes as much of l as fits in the middle of line y.
func (c Canvas) Center(y int, l Line) {
	c.Offer(l)
	l = l.Shorten(c.Width)
	c.Write((c.Width-l.Width())/2, y, l)
}

// Footer clears line y, and centres on it as much of l as fits.
func (c Canvas) Footer(y int, l Line) {
	c.Text(0, y, strings.Repeat(" ", c.Width), c.style(Plain))
	c.Center(y, l)
}

// Notice writes a message across the screen. It ends on line y, or on the last one.
func (c Canvas) Notice(y int, text string) {
	lines := Text(Accent, text).Wrap(c.Width)
	for i, l := range lines {
		c.Footer(min(y, c.Height-1)+1-len(lines)+i, l)
	}
}

// Region calls draw with a canvas that stands for a part of c, and has been cleared.
func (c Canvas) Region(left, top, width, height int, draw func(Canvas)) {
	part := c
	part.Screen = &screen.Screen{Format: screen.Format{Traits: c.Traits, Width: max(min(width, c.Width-left), 0), Height: max(min(height, c.Height-top), 0)}}
	inPlace := part.Width == c.Width && part.Height > 0 // whole lines need no copy
	if inPlace {
		part.Cells = c.Cells[top*c.Width:][:part.Height*c.Width]
	} else {
		part.Cells = make([]screen.Cell, part.Width*part.Height)
	}
	part.Clear(c.style(Plain))
	draw(part)
	if part.Caret.Shown {
		c.SetCaret(left+part.Caret.X, top+part.Caret.Y)
	}
	for y := 0; y < part.Height && part.Width > 0 && !inPlace; y++ {
		copy(c.Cells[(top+y)*c.Width+left:], part.Cells[y*part.Width:][:part.Width])
	}
}

// Shrunk returns a canvas with fewer columns and lines, which is only for working out a layout.
func (c Canvas) Shrunk(columns, lines int) Canvas {
	c.Screen = &screen.Screen{Format: screen.Format{Traits: c.Traits, Width: c.Width - columns, Height: c.Height - lines}}
	return c
}

// FirstThatFits returns the first of some lines that is no wider than width, or else the last.
// It keeps the buttons of those that it passes over, since they take no room.
func FirstThatFits(width int, lines ...Line) Line {
	var buttons Line
	for i, l := range lines {
		if l.Width() <= width || i == len(lines)-1 {
			if buttons == nil {
				return l
			}
			return append(buttons, l...)
		}
		buttons = append(buttons, l.buttons()...)
	}
	return nil
}

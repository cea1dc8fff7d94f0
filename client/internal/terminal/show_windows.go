package terminal

import (
	"github.com/nsf/termbox-go"

	"netsnake/client/internal/screen"
)

// show draws through termbox, which has only the 16 basic colours here.
func show(s *screen.Screen) error {
	for i, c := range s.Cells {
		var fg, bg termbox.Attribute
		if s.Depth != screen.NoColor { // like screen.Basic, termbox counts from 1 in the order of ANSI
			fg, bg = termbox.Attribute(c.Fg.Basic), termbox.Attribute(c.Bg.Basic)
		}
		if c.Char == ' ' {
			fg = bg // Wine keeps the last background if the next cell differs only by being silver on black
		} else if c.Bold {
			fg |= termbox.AttrBold
		}
		if c.Bg.Basic == screen.BrightYellow && s.Depth != screen.NoColor {
			bg |= termbox.AttrBold // termbox's table has this one dull
		}
		termbox.SetCell(i%s.Width, i/s.Width, c.Char, fg, bg)
	}
	return termbox.Flush()
}

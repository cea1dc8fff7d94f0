package view

import "netsnake/client/internal/term/screen"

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
func FirstThatFits(width int, lines ...Line) (l Line) {
	for _, l = range lines {
		if l.Width() <= width {
			break
		}
	}
	return l
}

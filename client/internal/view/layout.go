package view

import (
	"netsnake/client/internal/screen"
	"netsnake/game"
)

// A density is how much of the screen a cell of the board takes.
type density uint8

const (
	wide   density = iota // two columns of one line
	dots                  // one column of half a line, which needs colour and block characters
	narrow                // one column of one line
)

// A Layout is where a board goes on the screen.
type Layout struct {
	Fits bool

	// Width and Height are those of the board with its walls.
	Left, Top, Width, Height int

	// Needs is the smallest screen that the board would fit, and Wants the one
	// on which it is drawn at full size.
	Needs, Wants Size

	density density
	roster  int // the first column of one beside the board, or 0
}

// A Size is a screen's columns and lines.
type Size struct{ Width, Height int }

// Dense reports whether the board is drawn at less than two columns a cell.
func (l Layout) Dense() bool { return l.density != wide }

// LineOf returns the line of the screen that shows a row of the board.
func (l Layout) LineOf(row int) int {
	if l.density == dots {
		return l.Top + (row+1)/2
	}
	return l.Top + row + 1
}

// NewLayout centres a board, below its status line, at the best density that fits.
// A dense one also needs a line beneath it, which says how to get the full size.
func NewLayout(f screen.Format, rows, cols int) Layout {
	rows, cols = rows+2, cols+2
	l := Layout{Width: 2 * cols, Height: rows, Wants: Size{2 * cols, rows + 1}}
	l.Needs = l.Wants
	if l.Wants.Width > f.Width || l.Wants.Height > f.Height {
		l.density, l.Width, l.Needs.Width = narrow, cols, cols
		if f.Depth != screen.NoColor && !f.ASCII {
			l.density, l.Height = dots, (rows+1)/2
			l.Needs.Height = l.Height + 2
		}
	}
	l.Fits = l.Needs.Width <= f.Width && l.Needs.Height <= f.Height
	l.Left, l.Top = (f.Width-l.Width)/2, max((f.Height-l.Height)/2, 1)
	return l
}

// paint draws a board of rows and cols, and the walls round it.
func (c Canvas) paint(l Layout, rows, cols int, tileAt func(game.Point) tile) {
	for row := -1; row <= rows; row++ {
		for col := -1; col <= cols; col++ {
			p, y := game.Point{Row: row, Col: col}, l.LineOf(row)
			switch t := tileAt(p); {
			case l.density == wide:
				c.Text(l.Left+2*(col+1), y, t.wide, t.style)
			case l.density == narrow:
				c.Text(l.Left+col+1, y, t.narrow, t.style)
			case row%2 != 0: // the upper half of a line
				char, below := "▀", c.theme.page
				if row < rows {
					below = tileAt(p.Step(game.Down)).dot
				}
				if below == t.dot {
					char = " "
				}
				c.Text(l.Left+col+1, y, char, screen.Style{Fg: t.dot, Bg: below})
			}
		}
	}
}

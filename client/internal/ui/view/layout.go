package view

import (
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
	"netsnake/wire"
)

// A pixel is one column of half a line, which on a terminal is about square. A cell of the board
// is a whole number of them. Where there are no half blocks, or no colours for them, it takes whole lines.
const (
	denseScale = 1
	fullScale  = 2 // two columns of one line
)

// A Layout is where a board goes on the screen.
type Layout struct {
	Fits bool

	// Width and Height are those of the board with its walls.
	Left, Top, Width, Height int

	// Needs is the smallest screen that the board would fit, and Wants the one
	// on which it is drawn at full size.
	Needs, Wants Size

	cell    Size // in pixels
	view    rect // the pixels of the board that are shown, counted from its cell 0, 0
	inset   int  // the pixels between the view and the layout's left edge
	drop    int  // and its top
	scrolls bool // the view follows a snake

	// stretched is all the cells of a dense board that is drawn larger. They are of full size, and overlap.
	stretched rect

	roster, rosterWidth int // of the columns beside the board; 0 if there is no room
}

// A Size is a screen's columns and lines.
type Size struct{ Width, Height int }

// Dense reports whether the board is drawn at less than two columns a cell.
func (l Layout) Dense() bool { return l.cell.Width < fullScale }

// LineOf returns the line of the screen that shows a row of the board.
func (l Layout) LineOf(row int) int {
	r := l.pixelsOf(game.Point{Row: row})
	return l.Top + (l.drop+r.y+(r.h-1)/2-l.view.y)>>1
}

// pixelsOf returns the pixels of a cell.
func (l Layout) pixelsOf(p game.Point) rect {
	if all := l.stretched; all.w > 0 {
		return rect{p.Col * (l.view.w - fullScale) / (all.w - 1), p.Row * (l.view.h - fullScale) / (all.h - 1), fullScale, fullScale}
	}
	return rect{p.Col * l.cell.Width, p.Row * l.cell.Height, l.cell.Width, l.cell.Height}
}

// cells returns the cells of which any part is shown.
func (l Layout) cells() rect {
	if l.stretched.w > 0 {
		return l.stretched
	}
	x, y := l.view.x/l.cell.Width, l.view.y/l.cell.Height
	return rect{x, y, (l.view.right()-1)/l.cell.Width + 1 - x, (l.view.bottom()-1)/l.cell.Height + 1 - y}
}

func hasPixels(f screen.Format) bool { return f.Depth != screen.NoColor && !f.ASCII }

// cellAt returns the size of a cell at a scale, or at the next smaller one that f allows.
func cellAt(f screen.Format, scale int) Size {
	switch {
	case hasPixels(f):
		return Size{scale, scale}
	case scale == denseScale:
		return Size{1, 2}
	}
	return Size{scale &^ 1, scale &^ 1}
}

// framed centres a view of so many pixels, with walls round it, below a status line.
func framed(f screen.Format, cell Size, width, height int) Layout {
	l := Layout{cell: cell, view: rect{w: width, h: height}, inset: min(cell.Width, 2), drop: min(cell.Height, 2)}
	l.Width, l.Height = width+2*l.inset, (height+l.drop+2)/2
	l.Left, l.Top = (f.Width-l.Width)/2, max((f.Height-l.Height)/2, 1)
	return l
}

func whole(f screen.Format, scale, rows, cols int) Layout {
	cell := cellAt(f, scale)
	return framed(f, cell, cols*cell.Width, rows*cell.Height)
}

// largestScale is that at which the default board fills f, with a line above it and one below.
// A smaller board goes no larger, since its cells would be out of all proportion to the text.
func largestScale(f screen.Format, rows, cols int) int {
	usualRows, usualCols, _ := wire.DefaultDialect().Board()
	return min((f.Width-4)/max(cols, usualCols), 2*(f.Height-4)/max(rows, usualRows))
}

// NewLayout centres a board, below its status line, as large as it fits.
// A dense one also needs a line beneath it, which says how to get the full size.
func NewLayout(f screen.Format, rows, cols int) Layout {
	return newLayout(f, rows, cols, largestScale(f, rows, cols))
}

func newLayout(f screen.Format, rows, cols, scale int) Layout {
	l := whole(f, max(scale, fullScale), rows, cols)
	wants := Size{2 * (cols + 2), rows + 3}
	needs := wants
	if wants.Width > f.Width || wants.Height > f.Height {
		l, needs.Width = whole(f, denseScale, rows, cols), cols+2
		if hasPixels(f) {
			needs.Height = l.Height + 2
		}
	}
	l.Needs, l.Wants, l.Fits = needs, wants, needs.Width <= f.Width && needs.Height <= f.Height
	return l
}

// GameLayout is NewLayout with room for a roster or a world's sidebar, and with a camera for a world.
func (c Canvas) GameLayout(g *model.Game, glide Glide) Layout {
	b := &g.Board
	switch {
	case g.Room.World != nil:
		return c.worldLayout(g, glide)
	case !g.Shared:
		return NewLayout(c.Format, b.Rows, b.Cols)
	}
	beside := c.Format
	beside.Width -= rosterWidth
	return c.withRoster(newLayout(c.Format, b.Rows, b.Cols, largestScale(beside, b.Rows, b.Cols)), rosterWidth)
}

// FullSize returns the least screen on which a board is not dense.
func FullSize(rows, cols int) Size { return Size{fullScale * (cols + 2), rows + 4} }

// FullWorldSize is the least screen that shows enough of a world.
var FullWorldSize = Size{44, 24}

// statusGap is the least room between the two ends of a status line.
const statusGap = 2

// StatusFits reports whether there is room for Status. The line may reach
// beyond a dense board, but not over its roster.
func (c Canvas) StatusFits(l Layout, left, right Line) bool {
	room := l.Width - 2
	if l.Dense() {
		room = c.statusEnd(l)
	}
	return left.Width()+statusGap+right.Width() <= room
}

// Status writes two pieces of text at the ends of the line above a board.
func (c Canvas) Status(l Layout, left, right Line) {
	width := max(left.Width()+statusGap+right.Width(), l.Width-2)
	x := max(min(l.Left+(l.Width-width)/2, c.statusEnd(l)-width), 0)
	c.Write(x, l.Top-1, left)
	c.Write(x+width-right.Width(), l.Top-1, right)
}

// statusEnd returns the first column that a status line may not use.
func (c Canvas) statusEnd(l Layout) int {
	if l.HasRoster() {
		return l.Left + l.Width
	}
	return c.Width
}

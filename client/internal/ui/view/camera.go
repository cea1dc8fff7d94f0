package view

import (
	"netsnake/client/internal/play/model"
	"netsnake/game"
)

const (
	// The camera shows at most this much. That is a little less than a player is sent, which
	// leaves room for the predicted head to run ahead of the server's window.
	maxViewRows, maxViewCols = 42, 58

	// It takes this much to see a wall or a rival in time.
	minViewRows, minViewCols = 9, 14

	narrowestSidebar = 13
)

// sidebarWidth returns how much of the screen to keep beside a world.
func (c Canvas) sidebarWidth() int {
	switch {
	case c.Width >= 150:
		return 28
	case c.Width >= 100:
		return 24
	case c.Width >= 76:
		return 20
	case c.Width >= 56:
		return 16
	}
	return 0
}

// worldLayout shows a spectator the whole world if that fits, and otherwise follows a snake.
func (c Canvas) worldLayout(g *model.Game, glide Glide) Layout {
	w, b := g.Room.World, &g.Board
	if w.Spectating && b.Rows == w.Rows && b.Cols == w.Cols {
		beside := c.Format
		beside.Width -= narrowestSidebar
		l := whole(c.Format, max(largestScale(beside, w.Rows, w.Cols), denseScale), w.Rows, w.Cols)
		l.Fits = l.Width <= c.Width && l.Height+2 <= c.Height
		if l.Fits {
			return c.withSidebar(c.stretch(l, w))
		}
	}

	width, height := (c.Width-c.sidebarWidth()-4)&^1, 2*(c.Height-4)
	scale := max(fullScale, (width+maxViewCols-1)/maxViewCols, (height+maxViewRows-1)/maxViewRows)
	if !hasPixels(c.Format) {
		scale += scale & 1
	}
	cell := Size{scale, scale}
	l := framed(c.Format, cell, min(width, b.Cols*scale), min(height, b.Rows*scale&^1))
	l.Needs = Size{fullScale*minViewCols + 4, minViewRows + 4}
	l.Wants, l.Fits, l.scrolls = l.Needs, l.Needs.Width <= c.Width && l.Needs.Height <= c.Height, true

	head := l.pixelsOf(w.Focus.Head)
	if c.glides(l) && glide.entering(b, w.Focus.Head, w.Focus.Heading) {
		head = head.back(w.Focus.Heading, scale/2)
	}
	window := l.pixelsOf(b.Corner)
	l.view.x = min(max(head.x-l.view.w/2&^1, window.x), window.x+b.Cols*scale-l.view.w)
	l.view.y = min(max(head.y-l.view.h/2&^1, window.y), window.y+b.Rows*scale-l.view.h)
	return c.withSidebar(l)
}

// stretch enlarges a dense world that would leave much of the screen empty.
func (c Canvas) stretch(l Layout, w *model.World) Layout {
	width := min(c.Width-c.sidebarWidth()-4, 2*(c.Height-4)*w.Cols/w.Rows, fullScale*w.Cols)
	if l.cell.Height != denseScale || 4*width < 5*w.Cols {
		return l
	}
	l = framed(c.Format, l.cell, width, width*w.Rows/w.Cols)
	l.Fits, l.stretched = true, rect{w: w.Cols, h: w.Rows}
	return l
}

func (c Canvas) withSidebar(l Layout) Layout {
	spare := c.Width - l.Width
	if l.Dense() {
		spare--
	}
	if width := min(c.sidebarWidth(), spare); width >= narrowestSidebar {
		return c.withRoster(l, width)
	}
	return l
}

// A Glide has the boards from before the moves that are half made. The others are empty.
//
// A snake glides into the cell that the rules already have it in, and never on towards
// the next. So the tip of the head is always in the cell from which a turn will start.
type Glide struct{ Own, Rivals model.Board }

// entering reports whether the head that is on p has half made its move there.
func (gl *Glide) entering(b *model.Board, p game.Point, heading game.Direction) bool {
	before, neck := &gl.Rivals, p.Step(opposite(heading))
	switch b.At(p) {
	case model.Head:
		before = &gl.Own
	case model.RivalHead:
	default:
		return false
	}
	return before.At(neck) == b.At(p) && before.Owner(neck) == b.Owner(p)
}

// hadBody reports whether a snake's body was on p before the moves.
func (gl *Glide) hadBody(p game.Point) bool {
	return gl.Own.At(p) == model.Body || gl.Rivals.At(p) == model.Rival
}

// leaving reports whether a tail is half out of p, and if so which way it is going.
func (gl *Glide) leaving(b *model.Board, p game.Point) (_ game.Direction, ok bool) {
	if !gl.hadBody(p) {
		return 0, false
	}
	before := &gl.Rivals
	if gl.Own.At(p) == model.Body {
		before = &gl.Own
	}
	for d := game.Up; d <= game.Right; d++ {
		if to := p.Step(d); before.Joined(p, to) && b.At(to) == before.At(p) && b.Owner(to) == before.Owner(p) {
			return d, true
		}
	}
	return 0, false
}

func opposite(d game.Direction) game.Direction { return (d + 2) % 4 }

// glides reports whether snakes can be drawn between cells. At full size a pattern needs whole ones.
func (c Canvas) glides(l Layout) bool {
	return hasPixels(c.Format) && (l.cell.Width > fullScale || l.cell.Width == fullScale && !c.patterns)
}

package view

import (
	"strings"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
	"netsnake/wire"
)

// An edge is what lies along one side of the view.
type edge uint8

const (
	wallEdge edge = iota
	openEdge      // a snake goes through it, and comes back by the opposite one
	viewEdge      // the world goes on beyond it
)

// edges returns those of the view, by direction.
func (p *painter) edges() (edges [4]edge) {
	w := p.game.Room.World
	switch {
	case p.game.Joined.Mode == wire.Wrap:
		return [4]edge{openEdge, openEdge, openEdge, openEdge}
	case w == nil && p.game.Joined.Mode == wire.World:
		return guessEdges(&p.game.Board, p.game.Own.Head)
	case w == nil:
		return edges
	}
	beyond := [4]bool{
		game.Up: p.view.y > 0, game.Down: p.view.bottom() < w.Rows*p.cell.Height,
		game.Left: p.view.x > 0, game.Right: p.view.right() < w.Cols*p.cell.Width,
	}
	for d := range edges {
		if beyond[d] {
			edges[d] = viewEdge
		}
	}
	return edges
}

// guessEdges is for a world that comes as frames, which do not say where its walls are.
// The server keeps the head near the middle unless its window has stopped at one.
func guessEdges(b *model.Board, head game.Point) (edges [4]edge) {
	const slack = 5
	offCentre := [4]int{game.Up: b.Rows/2 - head.Row, game.Down: head.Row - b.Rows/2, game.Left: b.Cols/2 - head.Col, game.Right: head.Col - b.Cols/2}
	for d, cells := range offCentre {
		if cells < min(slack, b.Rows/4, b.Cols/4) {
			edges[d] = viewEdge
		}
	}
	return edges
}

// paintWalls paints the walls that share a line with the board, and so cannot be characters.
func (p *painter) paintWalls() {
	if p.game.Board.Wraps {
		p.paintGaps()
		return
	}
	if !hasPixels(p.Format) || p.scrolls || p.edges()[game.Down] != wallEdge {
		return
	}
	p.picture.fill(rect{p.view.x - 1, p.view.y - 1, p.view.w + 2, p.view.h + 2}, p.theme.wall)
}

// drawFrame draws the edges of the view, and a crash into one of them.
func (p *painter) drawFrame() {
	if p.cell.Height > denseScale && !p.game.Board.Wraps {
		p.drawEdges()
	}
	o := &p.game.Outcome
	site := p.pixelsOf(o.Site)
	if !o.Crashed || p.game.Board.Holds(o.Site) {
		return
	}
	x := min(max(site.x+(site.w-p.inset)/2-p.view.x+p.inset, 0), p.Width-p.inset)
	y := min(max(p.LineOf(o.Site.Row), p.Top), p.Top+p.Height-1)
	p.Text(p.Left+x, y, crashTile().wide[:p.inset], crashTile().style)
}

func (p *painter) drawEdges() {
	edges, last := p.edges(), p.Top+p.Height-1
	for y := p.Top; y <= last; y++ {
		along, side := edge(0), 1 // the edge that runs along this line, if it is the first or the last
		switch y {
		case p.Top:
			along, side = edges[game.Up], 0
		case last:
			along, side = edges[game.Down], 2
		}
		if side != 1 && (side == 0 || p.view.h%2 == 0) {
			char, style := p.edgeChar(along, side)
			p.Text(p.Left+p.inset, y, strings.Repeat(char, p.view.w), style)
		}
		for i, e := range []edge{edges[game.Left], edges[game.Right]} {
			char, style := p.edgeChar(e, side)
			switch {
			case side == 1 || along == e && e != viewEdge:
				if e == wallEdge && side == 2 && p.view.h%2 != 0 {
					char = "█"
				}
			case along == wallEdge:
				char, style = p.edgeChar(along, side)
			case e == viewEdge:
				char = [2][2]string{{"┌", "┐"}, {"└", "┘"}}[side/2][i]
			default:
				char, style = p.edgeChar(e, 1)
			}
			p.drawSide(i == 1, y, char, style)
		}
	}
}

// drawSide draws one line of the left or the right edge. A wall of ASCII is as thick as a cell.
func (p *painter) drawSide(right bool, y int, char string, style screen.Style) {
	if char == "#" {
		char = strings.Repeat(char, p.inset)
	}
	x := p.Left + p.inset - screen.Width(char)
	if right {
		x = p.Left + p.inset + p.view.w
	}
	p.Text(x, y, char, style)
}

// edgeChar returns a piece of an edge: for side 0 above the board, 1 beside it and 2 below it.
func (p *painter) edgeChar(e edge, side int) (string, screen.Style) {
	switch t := p.theme; {
	case e == openEdge:
		return "·", p.style(Dim)
	case e == viewEdge:
		return [3]string{"─", "│", "─"}[side], screen.Style{Fg: t.faint, Bg: t.page}
	case p.ASCII:
		return "#", screen.Style{Fg: p.wallColor(), Bg: p.wallColor()}
	default:
		return [3]string{"▄", "█", "▀"}[side], screen.Style{Fg: p.wallColor(), Bg: t.page}
	}
}

// wallColor stands out where walls come into view and leave it. No food and no rival has the colour of text.
func (p *painter) wallColor() screen.Color {
	if p.scrolls {
		return p.theme.text
	}
	return p.theme.wall
}

package ui

import (
	"netsnake/client/internal/play/model"
	"netsnake/game"
)

// A beat names one move in a world. The zero beat is for a page that must be drawn after every event.
type beat struct {
	ticks int
	head  game.Point
}

// beat is not zero if another move is about to come, and nothing is drawn between moves.
func (p *gamePage) beat() beat {
	g := p.game
	if !p.format.Busy || g.Room.World == nil || !g.Running() || g.Series.Active() || g.Link.State != model.Good {
		return beat{}
	}
	return beat{g.Room.Ticks, g.Own.Head}
}

// NeedsDraw reports whether the screen should be drawn now, and if so takes it as drawn. On a busy
// terminal, a turn or a timer in a world waits for the next move, which redraws everything anyway.
func (c *Client) NeedsDraw() bool {
	now, before := c.page.status().beat, c.drawn
	c.drawn = now
	return now == beat{} || now != before
}

// redrawSoon is for whatever should not wait for that move.
func (c *Client) redrawSoon() { c.drawn = beat{} }

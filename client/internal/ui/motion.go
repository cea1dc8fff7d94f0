package ui

import (
	"slices"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
)

const (
	// minGlideDelay is the shortest move that is drawn in two halves. A faster snake looks smooth as it is.
	minGlideDelay = 80 * time.Millisecond

	// burstPhase is each half of the effect round a meal.
	burstPhase = 180 * time.Millisecond
)

// A motion times what a board shows between moves: the first half of the latest, and the effect
// round a meal. The player's snake and the rivals need not move at the same moment.
type motion struct {
	from                  view.Glide
	ownUntil, rivalsUntil time.Time

	burst   view.Burst
	burstAt time.Time
}

func (mo *motion) react(e model.Event, g *model.Game, s *shell) {
	switch halfway := s.now.Add(g.Delay / 2); {
	case e.Kind == model.Ate:
		s.host.Play(audio.Eat)
		mo.burst, mo.burstAt = view.Burst{At: g.Own.Head, Gain: e.Gain}, s.now
	case e.Kind == model.Scored:
		s.host.Play(audio.Cheer)
		mo.burst, mo.burstAt = view.Burst{At: g.Own.Head, Gain: e.Gain}, s.now
	case s.format.Busy || g.Delay < minGlideDelay: // whole steps take half the bytes
	case e.Kind == model.OwnMoved:
		mo.from.Own, mo.ownUntil = e.From, halfway
	case e.Kind == model.RivalsMoved:
		mo.from.Rivals, mo.rivalsUntil = e.From, halfway
	}
}

func (mo *motion) deadlines() []time.Time {
	return []time.Time{mo.ownUntil, mo.rivalsUntil, mo.burstAt.Add(burstPhase), mo.burstAt.Add(2 * burstPhase)}
}

// glide returns the moves that are half made at now.
func (mo *motion) glide(g *model.Game, now time.Time) (half view.Glide) {
	if g.Stage == model.Moving && now.Before(mo.ownUntil) {
		half.Own = mo.from.Own
	}
	if g.Running() && now.Before(mo.rivalsUntil) {
		half.Rivals = mo.from.Rivals
	}
	return half
}

func (mo *motion) layout(c view.Canvas, g *model.Game, now time.Time) view.Layout {
	return c.GameLayout(g, mo.glide(g, now))
}

// draw draws a board, and its rivals' names where there is room. It returns the line beneath all that.
func (mo *motion) draw(c view.Canvas, layout view.Layout, g *model.Game, now time.Time) (below int) {
	burst := mo.burst
	if age := now.Sub(mo.burstAt); age < 2*burstPhase {
		burst.Phase = 1 + int(age/burstPhase)
	}
	c.Board(layout, g, burst, mo.glide(g, now))
	below = layout.Top + layout.Height
	switch {
	case g.Room.World != nil:
		c.Sidebar(layout, g)
	case layout.HasRoster():
		c.Roster(layout, g)
	case g.Shared && c.Touch && below+2 < c.Height: // one line of an upright phone has no room for names
		for players := range slices.Chunk(g.Room.Players, game.ArenaSnakes/2) {
			c.RosterLine(below, g, players)
			below++
		}
	case g.Shared && below+1 < c.Height:
		c.RosterLine(below, g, g.Room.Players)
		below++
	}
	return below
}

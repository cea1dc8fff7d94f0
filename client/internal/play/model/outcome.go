package model

import (
	"netsnake/game"
	"netsnake/wire"
)

// An Outcome is how a game ended. Any of it may be unknown.
type Outcome struct {
	Err      error // what cut the game short, or kept it from starting
	Cause    wire.Cause
	Killer   wire.Player
	Duel     wire.Verdict
	Rank     int
	Unranked wire.Unranked
	Rating   wire.RatingChange
	Reason   wire.Reason
	Goodbye  string // the server's own words
	Left     bool   // the player gave up
	TooSlow  bool   // it fell too far behind the clock to be ranked

	Crashed bool
	Site    game.Point // what the head ran into: off the board for a wall
}

// IsCrash reports whether a snake ran into something. It is false for any cause
// that a later server has added.
func IsCrash(c wire.Cause) bool {
	return c == wire.HitWall || c == wire.HitSelf || c == wire.HitRival || c == wire.HeadOn
}

// End ends the game. err is nil if it was played to its end.
func (g *Game) End(err error) { g.Stage, g.Outcome.Err = Over, err }

// SetFinalScore replaces what the board says of the player's snake with the server's word.
func (g *Game) SetFinalScore(score, length int) {
	g.Score, g.Own.Length = score, length
	if k := g.Joined.Snake; k >= 0 && k < len(g.Room.Snakes) && g.Room.Snakes[k].Length > 0 {
		g.Room.Snakes[k].Length = length
	}
}

// Crash records that the player's snake died on a move in direction d.
func (g *Game) Crash(d game.Direction) {
	site := g.Board.Next(g.Own.Head, d)
	if g.Joined.Mode == wire.Wrap {
		site = g.Board.Wrap(site)
	}
	g.Own.Heading, g.Outcome.Crashed, g.Outcome.Site = d, true, site
}

// Loser returns the player who lost a duel that somebody won.
func (g *Game) Loser() wire.Player {
	for _, p := range g.Room.Players {
		if p.Snake != g.Outcome.Duel.Winner.Snake {
			return p
		}
	}
	return wire.Player{}
}

// Won reports whether the player filled the board, reached the goal, or won a duel.
func (g *Game) Won() bool {
	winner := g.Outcome.Duel.Winner
	return g.Outcome.Cause == wire.Won || winner.Name != "" && winner.Snake == g.Joined.Snake
}

package model

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// An Outcome is how a game ended. Any of it may be unknown.
type Outcome struct {
	Err      error // what cut the game short, or kept it from starting
	Cause    wire.Cause
	Killer   wire.Player
	Duel     wire.Verdict
	Story    wire.Story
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

// Explained reports whether the server has said how the game ended.
func (o Outcome) Explained() bool { return o.Cause != "" || o.Duel.Cause != "" || o.Goodbye != "" }

// IsCrash reports whether a snake ran into something. It is false for any cause
// that a later server has added.
func IsCrash(c wire.Cause) bool {
	return c == wire.HitWall || c == wire.HitSelf || c == wire.HitRival || c == wire.HeadOn
}

// End ends the game. err is nil if it was played to its end.
func (g *Game) End(err error) {
	if g.Stage != Over {
		g.Emit(Ended)
	}
	g.Stage, g.Outcome.Err = Over, err
}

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

// A Life is how one game came out, in a room where the player stays for more.
type Life struct {
	Outcome
	Score, Length int
	Elapsed       time.Duration
	Watched       bool // it was a duel between others
	Won           bool
	Loser         wire.Player // of a duel that somebody won
}

// Life describes the game as it stands.
func (g *Game) Life() Life {
	return Life{g.Outcome, g.Score, g.Own.Length, g.Elapsed, g.Watching, g.Won(), g.Loser()}
}

// EndLife moves the outcome to Last, and lets the game go on. Only the crash stays, to be drawn.
func (g *Game) EndLife() {
	g.Last, g.Outcome = g.Life(), Outcome{Crashed: g.Outcome.Crashed, Site: g.Outcome.Site}
	g.Lives++
	g.Emit(LifeEnded)
	if life := g.Last; life.Cause != "" {
		g.Room.endedLife = &life
	}
}

// OwnLife is Life, but for a player who is between games it is the last that it played.
func (g *Game) OwnLife() Life {
	if life := g.Room.endedLife; life != nil {
		return *life
	}
	return g.Life()
}

// Reseat gives the player a new snake, or with -1 has it watch. A new board must follow.
func (g *Game) Reseat(snake int) {
	g.Emit(Reseated)
	g.Joined.Snake, g.Watching = snake, snake < 0
	g.Own, g.Trail.Moves, g.Score, g.Elapsed, g.Countdown = Snake{Heading: game.Right}, 0, 0, 0, 0
	if snake >= 0 {
		g.Room.Seats, g.Room.endedLife = g.Room.Seats+1, nil
	}
	if snake >= 0 && g.Started {
		g.Stage, g.Outcome = Ready, Outcome{}
	}
}

// Waiting reports whether the player is watching between games of its own.
func (g *Game) Waiting() bool { return g.Joined.Stay && g.Watching && !g.Spectator && g.Stage != Over }

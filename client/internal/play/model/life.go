package model

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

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
	g.Joined.Snake, g.Watching = snake, snake < 0
	g.Own, g.Trail.Moves, g.Score, g.Elapsed, g.Countdown = Snake{Heading: game.Right}, 0, 0, 0, 0
	if snake >= 0 {
		g.Room.Seats, g.Room.endedLife = g.Room.Seats+1, nil
	}
	if snake >= 0 && g.Started {
		g.Stage, g.Outcome = Ready, Outcome{}
	}
}

// Benched reports whether the player is watching between games of its own.
func (g *Game) Benched() bool { return g.Joined.Stay && g.Watching && !g.Spectator && g.Stage != Over }

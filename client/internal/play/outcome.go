package play

import (
	"fmt"

	"netsnake/client/internal/shape"
	"netsnake/game"
	"netsnake/wire"
)

// An Outcome is how a game ended. A classic server may leave all of it unknown.
type Outcome struct {
	Err     error // what cut the game short, or kept it from starting
	Cause   wire.Cause
	Killer  wire.Player
	Duel    wire.Verdict
	Rank    int
	Reason  wire.Reason
	Goodbye string // the server's own words
	Left    bool   // the player gave up

	Crashed bool
	Site    game.Point // what the head ran into: off the board for a wall
}

// IsCrash reports whether a snake ran into something. A later server's own
// causes may be anything else.
func IsCrash(c wire.Cause) bool {
	return c == wire.HitWall || c == wire.HitSelf || c == wire.HitRival || c == wire.HeadOn
}

// Leave ends the game where it stands. Closing its link is up to the caller.
func (g *Game) Leave() {
	if g.Stage != Over {
		g.Stage, g.Outcome.Left = Over, true
	}
}

func (g *Game) end(err error) {
	told := g.Outcome.Cause != "" || g.Outcome.Duel.Cause != "" || g.Outcome.Goodbye != ""
	if told && g.Stage != Waiting {
		err = nil // only the closing word was lost
	}
	g.Stage, g.Outcome.Err = Over, err
	if err == nil && !g.Welcomed() {
		g.guess()
	}
}

func (g *Game) result(r wire.Result) {
	r.Killer.Name, r.Duel.Winner.Name = Clean(r.Killer.Name), Clean(r.Duel.Winner.Name)
	g.Outcome.Cause, g.Outcome.Killer, g.Outcome.Duel, g.Outcome.Rank = r.Cause, r.Killer, r.Duel, r.Rank
	if IsCrash(r.Cause) && !g.Watching() && g.Stage != Waiting && r.Heading >= int(game.Up) && r.Heading <= int(game.Right) {
		g.crash(game.Direction(r.Heading))
	}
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

// Won reports whether the player filled the board, or won a duel.
func (g *Game) Won() bool {
	winner := g.Outcome.Duel.Winner
	return g.Outcome.Cause == wire.Won || winner.Name != "" && winner.Snake == g.Kind.Snake
}

// guess works out what a classic server does not say. The fatal move has no
// frame: it was the turn that had been sent, or else straight on.
func (g *Game) guess() {
	turn, queued := g.steering.turns.Peek()
	switch b := g.Board; {
	case b.Length == len(b.Tiles):
		g.Outcome.Cause = wire.Won
		return
	case queued && g.steering.sent && !b.Free(b.Head.Step(turn)):
		g.crash(turn)
	case !b.Free(b.Head.Step(g.Heading)):
		g.crash(g.Heading)
	default:
		return
	}
	g.Outcome.Cause = wire.HitSelf
	if g.Board.At(g.Outcome.Site) == shape.Wall {
		g.Outcome.Cause = wire.HitWall
	}
}

func (g *Game) crash(d game.Direction) {
	site := g.Board.Head.Step(d)
	if g.Kind.Mode == wire.Wrap {
		site = g.Board.Wrap(site)
	}
	g.Heading, g.Outcome.Crashed, g.Outcome.Site = d, true, site
}

// Summary returns one line on a game that is over, for a script to read.
func (g *Game) Summary() string {
	end := "other"
	switch o := g.Outcome; {
	case o.Left:
		end = "left"
	case IsCrash(o.Cause) || o.Cause == wire.Won || o.Cause == wire.Survived:
		end = string(o.Cause)
	}
	switch duel := g.Outcome.Duel; {
	case duel.Cause == "":
	case duel.Winner.Name == "":
		end += " duel=draw"
	case g.Won():
		end += " duel=win"
	default:
		end += " duel=loss"
	}
	return fmt.Sprintf("score=%d length=%d seconds=%.1f end=%s", g.Score, g.Board.Length, g.Elapsed.Seconds(), end)
}

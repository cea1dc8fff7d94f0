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
	Goodbye string // the server's own words
	Left    bool   // the player gave up

	Crashed bool
	Site    game.Point // what the head ran into: off the board for a wall
}

// Leave ends the game where it stands. Closing its link is up to the caller.
func (g *Game) Leave() {
	if g.Stage != Over {
		g.Stage, g.Outcome.Left = Over, true
	}
}

func (g *Game) end(err error) {
	if told := g.Outcome.Cause != "" || g.Outcome.Goodbye != ""; told && g.Stage != Waiting {
		err = nil // only the closing word was lost
	}
	g.Stage, g.Outcome.Err = Over, err
	if err == nil && !g.Welcomed() {
		g.guess()
	}
}

func (g *Game) result(r wire.Result) {
	g.Outcome.Cause = r.Cause
	if r.Cause != wire.Won && g.Stage != Waiting && r.Heading >= int(game.Up) && r.Heading <= int(game.Right) {
		g.crash(game.Direction(r.Heading))
	}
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
	if g.Outcome.Cause = wire.HitSelf; g.Board.At(g.Outcome.Site) == shape.Wall {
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
	case o.Cause == wire.HitWall || o.Cause == wire.HitSelf || o.Cause == wire.Won:
		end = string(o.Cause)
	}
	return fmt.Sprintf("score=%d length=%d seconds=%.1f end=%s", g.Score, g.Board.Length, g.Elapsed.Seconds(), end)
}

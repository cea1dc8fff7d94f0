package play

import (
	"cmp"

	"netsnake/client/internal/bot"
	"netsnake/game"
	"netsnake/wire"
)

// Turn takes in a direction key. The autopilot takes no advice.
func (g *Game) Turn(d game.Direction) {
	switch {
	case g.request.Bot || g.Watching() || !g.Running() || g.Queuing():
	case g.Welcomed(): // it queues turns itself, so a second one need not wait a round trip
		g.sendKey(d)
	default:
		g.steering.turns.Push(g.Heading, d)
		g.steer()
	}
}

// Running reports whether the snake is moving, or about to.
func (g *Game) Running() bool { return g.Stage == Ready || g.Stage == Moving }

// autopilot leaves the first move alone, since that shows which way up the board is.
func (g *Game) autopilot() {
	switch _, queued := g.steering.turns.Peek(); {
	case !g.request.Bot || !g.Running() || queued:
	case g.Shared() && g.Stage == Moving:
		g.steering.turns.Push(g.Heading, bot.Contend(g.Board, g.Heading))
	case !g.Shared() && g.Trail.Moves > 0:
		g.steering.turns.Push(g.Heading, g.pilot.Steer(g.Board, g.Heading))
	}
}

func (g *Game) steer() {
	if !g.Running() {
		return
	}
	if d, ok := g.steering.next(); ok {
		g.detector.Steered()
		g.sendKey(d)
	}
}

// sendKey uses the server's own codes, once it has told them.
func (g *Game) sendKey(d game.Direction) {
	dialect := cmp.Or(g.told, &g.request.Stated.Dialect)
	g.send(wire.AppendWord(nil, dialect.Keys[0][d]))
}

// CanPause reports whether the game is one that waits for its player.
func (g *Game) CanPause() bool { return g.Welcomed() && !g.Shared() }

// Pause pauses a running game, if it can.
func (g *Game) Pause() {
	if g.Running() && g.CanPause() {
		g.Stage, g.steering = Paused, steering{}
		g.send(wire.AppendMessage(nil, wire.Pause{Paused: true}))
	}
}

// Resume ends a pause.
func (g *Game) Resume() {
	if g.Stage == Paused {
		g.Stage, g.Count, g.PauseConfirmed = Ready, 0, false
		g.send(wire.AppendMessage(nil, wire.Pause{}))
	}
}

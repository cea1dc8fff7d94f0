// Package scene owns what the player sees: frames and keys go in, and key codes
// for the server and cells for the screen come out.
//
// It does no I/O, and reads no clock.
package scene

import (
	"time"

	"netsnake/client/internal/shape"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

type stage uint8

const (
	playing      stage = iota
	over               // the server said so
	lost               // the connection failed
	reconnecting       // for the next game
)

// A Game is the scene of one game, from its first frame to its result.
type Game struct {
	keys     wire.KeySet
	send     func(code int32)
	detector *shape.Detector
	steering steering
	frame    wire.Frame
	stage    stage
	problem  error // why it was lost
}

// NewGame starts from a game's first frame. It calls send with each key that is
// due to go to the server.
func NewGame(stated dialectflag.Choice, first wire.Frame, send func(code int32)) (*Game, error) {
	detector, err := shape.New(stated, first)
	if err != nil {
		return nil, err
	}
	return &Game{keys: stated.Dialect.Keys[0], send: send, detector: detector, frame: first}, nil
}

// Frame takes in the next frame, with the time at which it came.
func (g *Game) Frame(f wire.Frame, now time.Time) {
	g.frame = f
	g.detector.Observe(f)
	g.steering.observe(g.detector.Heading(), now)
	g.steer()
}

// Turn takes in a direction key.
func (g *Game) Turn(d game.Direction) {
	if g.stage == playing {
		g.steering.turns.Push(g.detector.Heading(), d)
		g.steer()
	}
}

func (g *Game) steer() {
	if d, ok := g.steering.next(); ok {
		g.detector.Steered()
		g.send(g.keys[d])
	}
}

// End shows the result: a game over, or else the problem that cut the game
// short or prevented the next.
func (g *Game) End(problem error) {
	g.stage, g.problem = over, problem
	if problem != nil {
		g.stage = lost
	}
}

// Again reports whether another game can be asked for now. If so, the scene
// shows that one is on its way.
func (g *Game) Again() bool {
	if g.stage != over && g.stage != lost {
		return false
	}
	g.stage = reconnecting
	return true
}

// Problem returns what End was last given.
func (g *Game) Problem() error { return g.problem }

// Package play owns the client's side of one game. It chooses the protocol,
// passes it the link's events, the player's commands and the time, and runs the
// autopilot. The result is a model.Game, which is the same for every protocol. It also
// records a game, and plays a recording back through the same protocols.
//
// It does no I/O, reads no clock, draws nothing, and does not look inside frames.
package play

import (
	"time"

	"netsnake/client/internal/link"
	streamed "netsnake/client/internal/play/live"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A Conn is the way to one server. Its events must be passed to Controller.Receive.
type Conn interface {
	// Connect opens a link in place of any earlier one, and sends hello on it. It does not
	// wait, and no more events of the earlier link may be passed on. The node is empty
	// for the server itself, and otherwise an address to which that has sent the player.
	Connect(node string, hello []byte)
	Send([]byte)
}

// A Controller plays one game.
type Controller struct {
	request Request
	route   route
	game    model.Game
	pilot   bot.Tour

	recorder *replay.Recorder // nil unless the game is being recorded

	protocol        protocol
	awaitingWelcome bool

	stream   *streamed.Protocol // the protocol, if it is the one on which a player can stay
	sawRound bool               // of a series
	readyAt  time.Time          // when the autopilot next asks for a game
}

// Start connects, and asks for a game.
func Start(r Request, conn Conn) *Controller {
	c := &Controller{request: r, route: route{Conn: conn}, game: model.New(r.Watch)}
	c.startClassic()
	conn.Connect("", r.Hello())
	return c
}

// Game returns the model, which the caller must not change. It stays at this address.
func (c *Controller) Game() *model.Game { return &c.game }

// Receive handles the events that have come from the link.
func (c *Controller) Receive(events []link.Event, now time.Time) {
	for _, e := range events {
		if c.game.Stage == model.Over {
			c.receiveRank(e)
			continue
		}
		node := c.redirect(e.Message)
		switch welcome, isWelcome := e.Message.(wire.Welcome); {
		case c.game.Stage == model.Over: // the redirect could not be followed
		case node != "":
			if c.follow(node) {
				return // the rest is of the link that has been replaced
			}
		case isWelcome && c.awaitingWelcome:
			c.upgrade(welcome, now)
			c.recorder.Welcome(welcome, c.stream != nil)
		default:
			c.recorder.Receive(e)
			c.protocol.Receive(e, now)
		}
	}
	c.Tick(now)
}

// Tick tells the game what time it is.
func (c *Controller) Tick(now time.Time) {
	c.protocol.Tick(now)
	if !c.isResuming() {
		c.route.attempts = 0
	}
	if !c.game.Watching {
		c.runAutopilot(now)
	}
	c.readyAutopilot(now)
}

// Deadline returns when Tick is next due, or the zero time for never.
func (c *Controller) Deadline() time.Time { return c.protocol.Deadline() }

// Turn handles a direction key. It is ignored unless the player has a snake to steer.
func (c *Controller) Turn(d game.Direction, now time.Time) {
	if g := &c.game; g.Running() && !g.Queuing() && !g.Watching && !c.request.Bot {
		c.protocol.Turn(d, now)
	}
}

// Pause pauses a running game, if it can be paused.
func (c *Controller) Pause(now time.Time) {
	if c.game.Running() && c.game.CanPause {
		c.protocol.SetPaused(true, now)
	}
}

// Resume ends a pause.
func (c *Controller) Resume(now time.Time) {
	if c.game.Stage == model.Paused {
		c.protocol.SetPaused(false, now)
	}
}

// Leave ends the game where it stands. Closing the link is up to the caller: see model.Game.AwaitsRank.
func (c *Controller) Leave() {
	g := &c.game
	if g.Stage == model.Over {
		return
	}
	if c.stream != nil { // no update will bring the last moves now
		c.recorder.Update(live.Update{Events: c.stream.Unconfirmed()})
	}
	competes := g.HasLeaderboard && !g.NoScores && !c.request.Local && !c.request.Bot
	g.AwaitsRank = competes && !g.Shared && g.Score > 0 && g.Link.State != model.Reconnecting
	c.protocol.Leave()
	g.Stage, g.Outcome.Left = model.Over, true
}

// receiveRank looks for the server's answer to Leave.
func (c *Controller) receiveRank(e link.Event) {
	g := &c.game
	if !g.AwaitsRank {
		return
	}
	switch m := e.Message.(type) {
	case wire.Goodbye:
		g.Outcome.Rank, g.AwaitsRank = m.Rank, false
	case wire.Result: // the snake had crashed just before
		g.Outcome.Rank, g.AwaitsRank = m.Rank, false
	default:
		g.AwaitsRank = !e.End
	}
}

// Package live owns playing on the live stream. The Client of package wire/live predicts,
// keeps time and reconnects, and this package turns what it knows into the model.
//
// It guesses nothing, does no I/O, reads no clock, and knows nothing of screens.
package live

import (
	"errors"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

var (
	errExpired = errors.New("the server has stopped waiting, or was restarted")
	errGaveUp  = errors.New("you gave up on reconnecting")
	errNoBoard = errors.New("the game ended before its board arrived")
)

// A Protocol plays one game from the live stream, or one after another in a room that lets it stay.
type Protocol struct {
	game   *model.Game
	client *live.Client
	now    time.Time

	worldShown bool // the model has a world as the latest event left it, but for the lead

	countdown int // the number that was last shown

	progress progress
	clocks   clocks
	stay     stay
}

// New returns a Protocol that writes to g what a client, which has just asked for a game, finds out.
func New(g *model.Game, client *live.Client) *Protocol { return &Protocol{game: g, client: client} }

// Receive handles an update, a message or the end of the link. It never reconnects but at
// the end of a link, so the rest of a batch of events cannot be from one that was replaced.
func (p *Protocol) Receive(e link.Event, now time.Time) {
	p.now, p.worldShown = now, false
	switch {
	case e.End:
		p.receiveEnd(e.Err)
	case p.client.Receive(live.Packet{Update: e.Update, Message: e.Message}, now):
		p.receiveMessage(e.Message)
	case e.Update != nil:
		p.takeSeat()
		p.noteOwnSnake()
	}
}

func (p *Protocol) receiveEnd(err error) {
	switch state := p.client.Status().Connection; {
	case state == live.Closed && p.client.Status().Err == nil: // a goodbye in place of a game, which err words
		p.end(err)
	case err == nil && state != live.Reconnecting: // the closing word, with no result before it
		p.client.Leave()
		p.end(nil)
	default:
		p.client.Lost(err, p.now)
	}
}

func (p *Protocol) receiveMessage(m wire.Message) {
	g := p.game
	switch m := m.(type) {
	case wire.Joined:
		g.Hear(m)
		if m.Stay {
			p.stay.nextSeat = &m
		}
	case wire.Standings:
		g.Hear(m)
		p.stay.clockEndsAt = p.now.Add(g.Series.TimeLeft)
	case wire.Roster:
		g.Hear(m)
		p.clocks.rosterEndsAt = p.now.Add(time.Duration(m.Clock) * time.Millisecond)
	case wire.Result:
		if g.Joined.Stay {
			p.endLife(m)
			return
		}
		p.showBoard() // the prediction is gone, so the crash site is next to the confirmed head
		g.Hear(m)
		if !g.Watching { // the board may be from before the link was lost
			g.SetFinalScore(m.Score, m.Length)
		}
		p.end(nil)
	case wire.Goodbye:
		p.showBoard()
		g.Hear(m)
		if m.Reason == wire.Expired {
			p.end(errExpired)
		} else if g.Started {
			p.end(nil)
		}
	default:
		g.Hear(m)
	}
}

func (p *Protocol) end(err error) {
	if err == nil && !p.game.Started {
		err = errNoBoard
	}
	p.game.End(err)
	p.game.Link = model.LinkHealth{}
}

// Turn steers the snake from the cell on which the player sees its head.
func (p *Protocol) Turn(d game.Direction, now time.Time) { p.client.Turn(d, now) }

// Dash has the snake dash, if it can.
func (p *Protocol) Dash(now time.Time) { p.client.Dash(now) }

// TurnPending reports whether a turn has yet to show in the prediction.
func (p *Protocol) TurnPending() bool { return p.client.TurnPending() }

// Unconfirmed returns the moves of a solo game that are in the model, and in no update yet.
func (p *Protocol) Unconfirmed() live.Events { return p.client.Unconfirmed() }

// SetPaused stops the snake at once, or asks the server for a countdown.
func (p *Protocol) SetPaused(paused bool, now time.Time) {
	p.now = now
	p.client.SetPaused(paused, now)
	p.showStatus()
}

// Leave tells the server, which would otherwise wait for the player to come back.
// While the link is down it cannot be told, and the game counts as cut short.
func (p *Protocol) Leave() {
	p.client.Leave()
	if p.game.Link.State == model.Reconnecting {
		p.game.End(errGaveUp)
	}
	p.game.Link = model.LinkHealth{}
}

// Tick moves the prediction on, keeps the link alive, and brings the model up to date.
func (p *Protocol) Tick(now time.Time) {
	if p.game.Stage == model.Over {
		return
	}
	p.now = now
	p.client.Tick(now)
	p.showBoard()
	p.showStatus()
	p.showStay()
	if err := p.client.Status().Err; err != nil {
		p.end(err)
	}
}

// Deadline returns when the model will next change by itself. That is always after the latest
// Tick, even if the snake has another move due, since a caller may ignore a time that has come.
func (p *Protocol) Deadline() time.Time {
	next := p.client.Deadline()
	if p.game.Stage == model.Over || next.IsZero() {
		return time.Time{}
	}
	wait := min(next.Sub(p.now), untilNextSecond(p.game.Room.TimeLeft), untilNextSecond(p.game.Series.TimeLeft), untilNextSecond(p.game.Link.WaitLeft))
	return p.now.Add(max(wait, time.Nanosecond))
}

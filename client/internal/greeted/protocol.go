// Package greeted owns playing on a server that has answered the greeting with a
// welcome. Such a server states its dialect, numbers each snake's cells, queues
// turns itself, and explains the rest in messages.
//
// It guesses nothing, does no I/O, reads no clock, and knows nothing of screens.
package greeted

import (
	"time"

	"netsnake/client/internal/frames"
	"netsnake/client/internal/link"
	"netsnake/client/internal/messages"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// A Protocol plays one game from frames and messages.
type Protocol struct {
	game    *model.Game
	send    func([]byte)
	dialect wire.Dialect

	lastFrame wire.Frame
	lastTurn  frames.SentTurn
}

// Start answers a welcome with request, which is a Join or a Watch. The Protocol
// writes to g, and calls send with bytes for the server. The dialect must be valid.
func Start(g *model.Game, send func([]byte), dialect wire.Dialect, request wire.Message) *Protocol {
	messages.Begin(g)
	send(wire.AppendMessage(nil, request))
	return &Protocol{game: g, send: send, dialect: dialect}
}

// Receive handles a frame, a message or the end of the link.
func (p *Protocol) Receive(e link.Event, now time.Time) {
	switch {
	case e.End:
		p.end(e.Err)
	case e.Message != nil:
		messages.Apply(p.game, e.Message)
	default:
		if err := p.frame(e.Frame, now); err != nil {
			p.end(err)
		}
	}
}

func (p *Protocol) frame(f wire.Frame, now time.Time) error {
	g, d := p.game, p.dialect
	if !g.Started {
		if len(f.Cells) != d.Rows*d.Cols {
			return i18n.Errorf("the server's map has %d cells, and not the %dx%d that it announced", len(f.Cells), d.Rows, d.Cols)
		}
		p.lastFrame = f
	}
	if err := frames.CheckSize(p.lastFrame, f); err != nil {
		return err
	}
	g.Apply(p.read(f))
	p.lastFrame = f
	p.lastTurn.Observe(g.Own.Heading, now)
	return nil
}

// end ignores an error that comes after the server has said how the game ended,
// since only the closing word was lost.
func (p *Protocol) end(err error) {
	o := p.game.Outcome
	if p.game.Started && (o.Cause != "" || o.Duel.Cause != "" || o.Goodbye != "") {
		err = nil
	}
	p.game.End(err)
}

// Turn sends a turn at once. The server queues turns, so a second one need not
// wait a round trip.
func (p *Protocol) Turn(d game.Direction, _ time.Time) {
	p.lastTurn.Start(d)
	p.send(wire.AppendWord(nil, p.dialect.Keys[0][d]))
}

// TurnPending reports whether the last turn has yet to show in a frame.
func (p *Protocol) TurnPending() bool { return p.lastTurn.Pending() }

// SetPaused asks the server to pause or resume. The game shows that at once,
// without waiting for the answer.
func (p *Protocol) SetPaused(paused bool, _ time.Time) {
	if g := p.game; paused {
		g.Stage, p.lastTurn = model.Paused, frames.SentTurn{} // the server drops its queued turns
	} else {
		g.Stage, g.Countdown, g.PauseConfirmed = model.Ready, 0, false
	}
	p.send(wire.AppendMessage(nil, wire.Pause{Paused: paused}))
}

// Leave asks for the game's rank, if it can have one. Otherwise closing the link says it.
func (p *Protocol) Leave() {
	if p.game.AwaitsRank {
		p.send(wire.AppendMessage(nil, wire.Leave{}))
	}
}

// Tick does nothing, since only the server moves the game on.
func (*Protocol) Tick(time.Time) {}

// Deadline returns the zero time, for the same reason.
func (*Protocol) Deadline() time.Time { return time.Time{} }

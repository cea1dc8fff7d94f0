// Package classic owns all guesswork about servers that speak only the original
// protocol, such as the C server. They send bare frames, so it works out the
// board's size and orientation, whether edges wrap, which snake is the player's, how
// it died, and whether the server is classic at all. It also sends turns one at a time.
//
// It does no I/O, reads no clock, and knows nothing of screens.
package classic

import (
	"time"

	"netsnake/client/internal/frames"
	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// showDelay is how long the first board stays hidden. Without it, the game that
// connecting starts would flash up just before a welcome replaces it.
const showDelay = 200 * time.Millisecond

// Config is what the player has said about the server and the game.
type Config struct {
	Stated       dialectflag.Choice // overrides what the frames suggest
	NoGreeting   bool               // none was sent, so no welcome can come
	NeedsWelcome bool               // a classic game is of no use: end with ErrNoWelcome
}

// A Protocol plays one game on a server that has sent no welcome.
type Protocol struct {
	config Config
	game   *model.Game
	send   func([]byte)

	detector  *Detector // nil until the first frame
	welcome   WelcomeTimer
	lastEvent time.Time

	// The C server keeps only the last key before a tick. Of two quick turns it
	// would lose the first, and ignore the second as a reversal. So turns wait
	// here, and the oldest stays until a frame shows it.
	turns game.Turns
	sent  frames.SentTurn

	ignored ignoredTurns
	snakes  snakeTracker
	walls   wallFinder
}

// New returns a Protocol that writes to g, and calls send with bytes for the server.
func New(g *model.Game, send func([]byte), config Config) *Protocol {
	return &Protocol{config: config, game: g, send: send}
}

// Receive handles a frame or the end of the link. It ignores messages.
func (p *Protocol) Receive(e link.Event, now time.Time) {
	p.lastEvent = now
	switch {
	case e.End && e.Err != nil:
		p.game.End(e.Err)
	case e.End && p.config.NeedsWelcome:
		p.reject()
	case e.End:
		p.game.End(nil)
		p.guessOutcome()
		p.game.IgnoresTurns = p.ignored.suspect(true)
	case e.Message == nil:
		if err := p.frame(e.Frame, now); err != nil {
			p.game.End(err)
		}
	}
}

func (p *Protocol) frame(f wire.Frame, now time.Time) (err error) {
	first := p.detector == nil
	if first {
		p.detector, err = NewDetector(p.config.Stated, f)
	} else {
		err = p.detector.Observe(f)
	}
	if err != nil {
		return err
	}
	u := p.detector.Update()
	if p.snakes.path == nil { // a world has no level
		p.walls.mark(&u, p.detector)
	}
	if !first && !u.Board.HasLevel && wrapped(p.game.Own.Head, u) {
		p.game.Joined.Mode = wire.Wrap
	}
	p.snakes.separate(&u)
	if p.snakes.mode() != "" {
		p.game.Joined.Mode = p.snakes.mode()
	}
	if !first {
		p.ignored.observe(p.game.Own, u.Own)
	}
	p.game.Apply(u)
	p.welcome.Start(now)
	if p.sent.Observe(u.Own.Heading, now) {
		turn, _ := p.turns.Peek()
		p.turns.Pop()
		p.ignored.settle(turn, u.Own.Heading)
	}
	p.game.IgnoresTurns = p.ignored.suspect(false)
	return nil
}

// wrapped reports whether the head went through an edge as it moved on from a cell.
func wrapped(from game.Point, u model.Update) bool {
	to := from.Step(u.Own.Heading)
	return to != u.Own.Head && u.Board.Wrap(to) == u.Own.Head
}

// Tick draws conclusions from how long the server has gone without a welcome,
// and sends the next turn if the last one has shown.
func (p *Protocol) Tick(now time.Time) {
	g := p.game
	certain := p.config.NoGreeting || p.welcome.Expired(now)
	g.IgnoresOptions = certain
	g.Provisional = p.config.NeedsWelcome || !certain && g.Stage == model.Ready && now.Before(p.showAt())
	// A stalled link may be holding the welcome back, so give up only on a server
	// that has gone on sending without one.
	if p.config.NeedsWelcome && p.welcome.Expired(p.lastEvent) && g.Stage != model.Over {
		p.reject()
	}
	p.sendNextTurn()
}

// Deadline returns when a board that is being held back should be shown.
func (p *Protocol) Deadline() time.Time {
	if p.game.Provisional && !p.config.NeedsWelcome {
		return p.showAt()
	}
	return time.Time{}
}

func (p *Protocol) showAt() time.Time { return p.welcome.firstFrame.Add(showDelay) }

// reject ends a game that the player did not ask for, as if it had never started.
func (p *Protocol) reject() {
	p.game.Started = false
	p.game.End(ErrNoWelcome)
}

// Turn queues a turn, and sends it at once if no other is pending.
func (p *Protocol) Turn(d game.Direction, _ time.Time) {
	p.turns.Push(p.game.Own.Heading, d)
	p.sendNextTurn()
}

// TurnPending reports whether a turn has yet to show in a frame.
func (p *Protocol) TurnPending() bool {
	_, queued := p.turns.Peek()
	return queued
}

func (p *Protocol) sendNextTurn() {
	if d, queued := p.turns.Peek(); queued && !p.sent.Pending() && p.game.Running() {
		p.sent.Start(d)
		p.ignored.start()
		p.detector.Steered()
		p.send(wire.AppendWord(nil, p.config.Stated.Dialect.Keys[0][d]))
	}
}

// SetPaused does nothing, since the original protocol has no pause.
func (*Protocol) SetPaused(bool, time.Time) {}

// Leave does nothing, since closing the link says it.
func (*Protocol) Leave() {}

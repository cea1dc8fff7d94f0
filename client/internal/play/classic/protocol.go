// Package classic owns all guesswork about servers that speak only the original
// protocol, such as the C server. They send bare frames, so it works out the
// board's size and orientation, whether edges wrap, which snake is the player's, how
// it died, and whether the server is classic at all. It also sends turns one at a time,
// and reads the frames of stored replays.
//
// It does no I/O, reads no clock, and knows nothing of screens.
package classic

import (
	"errors"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// showDelay is how long the first board stays hidden. Without it, the game that
// connecting starts would flash up just before a welcome replaces it.
const showDelay = 200 * time.Millisecond

// Stated is a dialect, and says which parts of it the player has set. It is a dialectflag.Choice,
// but importing that would put a flag parser in the browser's download.
type Stated struct {
	Dialect                        wire.Dialect // with defaults for the other parts
	HasRows, HasCols, HasTranspose bool
	Warnings                       []string
}

// Config is what the player has said about the server and the game.
type Config struct {
	Stated       Stated // overrides what the frames suggest
	NoGreeting   bool   // none was sent, so no welcome can come
	NeedsWelcome bool   // a classic game is of no use: end with ErrNoWelcome
}

// A Protocol plays one game on a server that has sent no welcome.
type Protocol struct {
	config Config
	game   *model.Game
	send   func([]byte)

	detector  *Detector // nil until the first frame
	welcome   WelcomeTimer
	lastEvent time.Time
	certain   bool // that no welcome is coming

	turns  turnQueue
	snakes snakeTracker
	walls  wallFinder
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
		p.game.IgnoresTurns = p.turns.codesSeemWrong(true)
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
		p.turns.observe(p.game.Own, u.Own, now)
	}
	p.game.Apply(u)
	p.welcome.Start(now)
	wrong := p.turns.codesSeemWrong(false)
	if wrong && !p.game.IgnoresTurns {
		p.game.Emit(model.TurnsIgnored)
	}
	p.game.IgnoresTurns = wrong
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
	if !p.certain && g.Running() && (p.config.NoGreeting || p.welcome.Expired(now)) {
		p.certain = true
		g.Emit(model.OptionsIgnored)
	}
	g.Provisional = p.config.NeedsWelcome || !p.certain && g.Stage == model.Ready && now.Before(p.showAt())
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
func (p *Protocol) TurnPending() bool { return p.turns.Len() > 0 }

func (p *Protocol) sendNextTurn() {
	if !p.game.Running() {
		return
	}
	if d, due := p.turns.next(); due {
		p.detector.Steered()
		p.send(wire.AppendWord(nil, p.config.Stated.Dialect.Keys[0][d]))
	}
}

// guessOutcome works out why the game ended, which a classic server does not say.
// The fatal move has no frame: it was the turn that had been sent, or else
// straight on. If neither way is blocked, the cause stays unknown.
func (p *Protocol) guessOutcome() {
	g := p.game
	turn, _ := p.turns.Peek()
	switch {
	case g.Own.Length == len(g.Board.Tiles):
		g.Outcome.Cause = wire.Won
		return
	case g.Joined.Mode == wire.Duel && p.snakes.outlived: // only a duel's winner is sent its last move
		g.Outcome.Cause = wire.Survived
		g.Outcome.Duel = wire.Verdict{Winner: wire.Player{Name: wire.Anonymous}, Cause: wire.Survived}
		return
	case p.turns.sent && !g.Board.Free(g.Board.Next(g.Own.Head, turn)):
		g.Crash(turn)
	case !g.Board.Free(g.Board.Next(g.Own.Head, g.Own.Heading)):
		g.Crash(g.Own.Heading)
	default:
		return
	}
	switch tile := g.Board.At(g.Outcome.Site); {
	case tile == model.Body:
		g.Outcome.Cause = wire.HitSelf
	case tile == model.Rival && g.Joined.Mode.Shared():
		g.Outcome.Cause = wire.HitRival
	default:
		g.Outcome.Cause = wire.HitWall
	}
}

// welcomeTimeout is how long after its first frame a server is taken for classic.
// A later welcome still counts, in a game that can go on without one.
const welcomeTimeout = 2 * time.Second

// ErrNoWelcome ends a request that only a server with messages can meet.
var ErrNoWelcome = errors.New("this server speaks only the classic protocol: it has solo games, and no duels, arenas, rooms, levels, spectators or leaderboard")

// A WelcomeTimer decides when to stop waiting for a welcome. Every server starts
// by sending frames, so only time tells a classic one from the rest.
type WelcomeTimer struct{ firstFrame time.Time }

// Start starts the timer, unless it is running. Call it when a frame comes.
func (t *WelcomeTimer) Start(now time.Time) {
	if t.firstFrame.IsZero() {
		t.firstFrame = now
	}
}

// Expired reports whether a server that has sent no welcome by now is taken for classic.
func (t *WelcomeTimer) Expired(now time.Time) bool {
	return t.Started() && now.Sub(t.firstFrame) >= welcomeTimeout
}

// Started reports whether a frame has come.
func (t *WelcomeTimer) Started() bool { return !t.firstFrame.IsZero() }

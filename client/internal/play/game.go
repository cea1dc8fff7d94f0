// Package play owns the client's side of one game: what a link delivers and what
// the player asks for go in, and bytes for the server and the game's state come out.
//
// It does no I/O, reads no clock, and draws nothing.
package play

import (
	"fmt"
	"time"

	"netsnake/client/internal/bot"
	"netsnake/client/internal/link"
	"netsnake/client/internal/shape"
	"netsnake/game"
	"netsnake/wire"
)

// A Stage is how far a game has got.
type Stage uint8

// The stages.
const (
	Waiting Stage = iota // for the first frame
	Ready                // the snake is about to move
	Moving
	Paused
	Over
)

// A Game is one game. Others may read its fields, but only its methods change them.
type Game struct {
	Stage Stage
	Count int // of the countdown, while Ready; 0 before its first beat
	Kind  wire.Joined

	Board   shape.Board // empty until the first frame
	Heading game.Direction
	Trail   Trail
	Score   int
	Meals   int           // frames that had the ate flag
	Delay   time.Duration // between moves
	Opening time.Duration // the delay in the first frame
	Elapsed time.Duration // the delays of the moves so far, which leaves pauses out
	Began   time.Time     // when the first frame came
	Outcome Outcome
	Room    Room

	// PauseConfirmed says that the server has stopped the game, and not only been asked to.
	PauseConfirmed bool

	request  Request
	send     func([]byte)
	told     *wire.Dialect // by the welcome
	rostered bool          // a mode that this client does not know has turned out to be shared
	detector *shape.Detector
	steering steering
	pilot    bot.Pilot
}

// New returns a game that is waiting for its first frame. It calls send with
// whatever is due to go to the server.
func New(r Request, send func([]byte)) *Game {
	return &Game{request: r, send: send, Kind: wire.Joined{Mode: wire.Solo, Speed: wire.Normal}}
}

// Welcomed reports whether the server takes messages, and so can pause.
func (g *Game) Welcomed() bool { return g.told != nil }

// Classic reports whether the server is, by now, taken to have no messages.
func (g *Game) Classic(now time.Time) bool {
	return !g.Welcomed() && (g.request.Classic || g.Stage != Waiting && now.Sub(g.Began) >= WelcomeLimit)
}

// Take takes in the events that have come by now.
func (g *Game) Take(events []link.Event, now time.Time) {
	for _, e := range events {
		var err error
		switch {
		case g.Stage == Over:
		case e.End:
			g.end(e.Err)
		case e.Message != nil:
			err = g.message(e.Message)
		default:
			err = g.frame(e.Frame, now)
		}
		if err != nil {
			g.end(err)
		}
	}

	endedClassic := !g.Welcomed() && g.Stage == Over && g.Outcome.Err == nil
	if g.request.NeedsMessages() && (g.Classic(now) && g.Stage != Over || endedClassic) {
		g.Stage, g.Began, g.Outcome = Over, time.Time{}, Outcome{Err: ErrClassic}
	}
	g.autopilot()
	g.steer()
}

func (g *Game) message(m wire.Message) error {
	if welcome, ok := m.(wire.Welcome); ok && !g.Welcomed() && !g.request.Classic {
		if err := welcome.Dialect.Validate(); err != nil {
			return fmt.Errorf("the server's dialect is unusable: %w", err)
		}
		*g = *New(g.request, g.send)
		g.told = &welcome.Dialect
		g.send(wire.AppendMessage(nil, g.request.message()))
	}
	if !g.Welcomed() {
		return nil
	}
	switch m := m.(type) {
	case wire.Joined:
		if g.Stage == Waiting {
			g.Kind = wire.Joined{Mode: Clean(m.Mode), Speed: Clean(m.Speed), Room: Clean(m.Room), Snake: m.Snake}
		}
	case wire.Roster:
		g.roster(m)
	case wire.Countdown:
		if g.Running() {
			g.Stage, g.Count = Ready, m.Count
		}
	case wire.Pause:
		g.PauseConfirmed = m.Paused && g.Stage == Paused
	case wire.Result:
		g.result(m)
	case wire.Goodbye:
		g.Outcome.Reason, g.Outcome.Goodbye = m.Reason, m.Text
	}
	return nil
}

func (g *Game) frame(f wire.Frame, now time.Time) (err error) {
	switch {
	case g.Stage != Waiting:
		err = g.detector.Observe(f)
	case g.Welcomed():
		if g.detector, err = shape.Told(*g.told, f); err == nil && g.Shared() {
			g.detector.Share(g.Kind.Snake)
		}
	default:
		g.detector, err = shape.New(g.request.Stated, f)
	}
	if err != nil {
		return err
	}

	before, waited := g.Board, g.Delay
	g.Board, g.Heading, g.Score = g.detector.Board(), g.detector.Heading(), int(f.Score)
	g.Delay = time.Duration(max(f.Delay, 0)) * time.Millisecond
	g.Trail.follow(before, g.Board, f.Ate)
	moved := g.Stage != Waiting
	if g.Shared() {
		g.Room.follow(before, g.Board, waited)
		if g.Board.At(g.Board.Head) == shape.Head {
			g.Heading = g.Room.Snakes[g.Board.Owner(g.Board.Head)].Heading
		}
		moved = g.Watching() || before.Length > 0 && before.Head != g.Board.Head // frames also come while it waits
	} else if moved && !g.Welcomed() && g.wrappedFrom(before.Head) {
		g.Kind.Mode = wire.Wrap // which a classic client is not told
	}
	if g.Stage == Waiting {
		g.Stage, g.Began, g.Opening = Ready, now, g.Delay
	}
	if moved {
		g.Elapsed += waited
	}
	if moved && g.Stage == Ready {
		g.Stage, g.Count = Moving, 0
	}
	if f.Ate {
		g.Meals++
	}
	g.steering.observe(g.Heading, now)
	return nil
}

// wrappedFrom reports whether the head's move from p went through an edge.
func (g *Game) wrappedFrom(p game.Point) bool {
	to := p.Step(g.Heading)
	return to != g.Board.Head && g.Board.Wrap(to) == g.Board.Head
}

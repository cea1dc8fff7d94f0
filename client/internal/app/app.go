// Package app owns the client's event loop, which joins a terminal, a link and
// a scene.
//
// It knows nothing of flags, or of whether the server is local.
package app

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/scene"
	"netsnake/client/internal/terminal"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// arrivalLimit is how long a player who quits waits for a game that is on its way.
const arrivalLimit = time.Second

// A round is one game, or the reason why it could not start.
type round struct {
	link  *link.Link
	scene *scene.Game
	err   error
}

type app struct {
	round
	connect func() (*link.Link, error)
	stated  dialectflag.Choice
	frames  <-chan wire.Frame // nil once the game has ended
	next    chan round        // nil unless a game is on its way
}

// Run plays games, each on a link from connect, until the player quits or a
// signal arrives. It fails if the last game was cut short, or could not start.
func Run(connect func() (*link.Link, error), stated dialectflag.Choice) error {
	a := &app{connect: connect, stated: stated}

	// Connecting comes first, so that a wrong address is a line on an untouched screen.
	first := a.newRound()
	if first.err != nil {
		return first.err
	}
	a.begin(first)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	defer a.leave() // may take a moment, so it waits until the terminal is back
	term, err := terminal.Open()
	if err != nil {
		return err
	}
	defer term.Close()

	if err := a.loop(ctx, term); err != nil {
		return err
	}
	return a.scene.Problem()
}

func (a *app) newRound() round {
	l, err := a.connect()
	if err != nil {
		return round{err: err}
	}
	s, err := scene.NewGame(a.stated, l.First, l.Send)
	if err != nil {
		l.Leave()
	}
	return round{l, s, err}
}

func (a *app) begin(r round) {
	if r.err != nil {
		a.scene.End(r.err)
		return
	}
	a.round, a.frames = r, r.link.Frames()
}

// leave also waits for a game that is on its way. Exiting would reset its
// connection, which the original server may not survive.
func (a *app) leave() {
	a.link.Leave()
	if a.next == nil {
		return
	}
	select {
	case r := <-a.next:
		if r.err == nil {
			r.link.Leave()
		}
	case <-time.After(arrivalLimit):
	}
}

func (a *app) loop(ctx context.Context, term *terminal.Terminal) error {
	for {
		// A slow terminal shows only the newest of the frames that wait for it.
		if len(a.frames) == 0 {
			if err := term.Show(a.scene.Draw); err != nil {
				return err
			}
		}
		select {
		case f, ok := <-a.frames:
			if ok {
				a.scene.Frame(f, time.Now())
			} else {
				a.scene.End(a.link.Err())
				a.frames = nil
			}
		case r := <-a.next:
			a.next = nil
			a.begin(r)
		case e := <-term.Events():
			if e.Key == terminal.Quit || e.Err != nil {
				return e.Err
			}
			a.press(e.Key)
		case <-ctx.Done():
			return nil
		}
	}
}

var turns = map[terminal.Key]game.Direction{
	terminal.Up: game.Up, terminal.Left: game.Left, terminal.Down: game.Down, terminal.Right: game.Right,
}

func (a *app) press(key terminal.Key) {
	if d, ok := turns[key]; ok {
		a.scene.Turn(d)
	} else if key == terminal.Again && a.scene.Again() {
		next := make(chan round, 1)
		go func() { next <- a.newRound() }()
		a.next = next
	}
}

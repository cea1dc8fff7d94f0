package app

import (
	"context"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/link/query"
	"netsnake/client/internal/link/trust"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/play/remote"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/results"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui"
	"netsnake/wire/discovery"
)

// Config is all that an app uses. Apps with separate Configs share nothing.
// The commands that need no terminal use no Terminal, Audio, Replays or Panics.
type Config struct {
	ui.Setup
	Terminal Terminal
	Dial     link.Dialer
	Store    saved.Store // nil to save nothing
	Audio    Audio

	// NeverStalls says that no call to the Terminal blocks, which spares each draw two goroutines.
	NeverStalls bool

	// ProbeTrust takes the place of Request.Trust for the lists that the pages fetch. It should remember
	// no server, since anybody nearby can announce as many as they like.
	ProbeTrust trust.Func

	// DeviceLabel is what this device is called among those of a name. It may be empty.
	DeviceLabel string

	// Replays keeps the last game played, the last watched, and each personal best. RecordTo gets each game as it ends.
	// With neither, nothing is recorded.
	Replays  replay.Store
	RecordTo replay.File

	// Bot, if it is not nil, plays in place of the autopilot, or of the second of two players.
	Bot remote.Bot

	Results *results.File // nil to keep none

	// These are needed only if the Setup says CanBrowse and CanHost. A program without them need not link their code.
	FindServers func(context.Context) ([]discovery.Server, error)
	StartServer func(name string) (HostedServer, error)

	// Panics starts the app's goroutines. The Terminal and the Audio may share it.
	Panics *panics.Catcher

	// Warnings are those from before Run. Opening the terminal could erase them, so they
	// go to Warn with the others.
	Warnings []error

	// Warn is called with each warning, once the terminal has been restored.
	Warn func(error)
}

func (c Config) server(addr string) query.Server {
	return query.Server{Dial: c.Dial, Addr: addr, Hello: c.Request.Hello(), Trust: c.Request.Trust}
}

// probedServer is server for the lists that the pages fetch.
func (c Config) probedServer(addr string) query.Server {
	s := c.server(addr)
	s.Trust = c.ProbeTrust
	return s
}

// A HostedServer is one that the player runs for friends.
type HostedServer interface {
	Status() ui.HostingStatus // it must not block
	Stop()
}

// A Terminal is the player's screen and keyboard. Its methods are called one at a time.
type Terminal interface {
	// Open takes the terminal over. It returns context.Canceled if the app should
	// end quietly instead.
	Open() error

	// Close restores the terminal, if it is open. It may be opened again.
	Close()

	// Events, Format, Show and Repaint are called only while it is open. The last
	// three may block for as long as its output is stopped.
	Events() <-chan Event
	Format() (screen.Format, error)
	Show(*screen.Screen) error // it must not keep the screen

	// Repaint clears away what other programs have written. A Show follows it.
	Repaint()

	// Suspend gives the closed terminal back to the shell, and returns when the
	// player is back. It is called only if Setup.CanSuspend is set.
	Suspend()
}

// A Zoomer is a Terminal that chooses the size of its cells. Before each Format it may ask what the page needs.
type Zoomer interface {
	Zoom(need func(upright bool) screen.Need)
}

// An Event is something that has happened at the terminal. The zero Event says
// that its Format has changed.
type Event struct {
	Key     key.Key
	Pasted  bool  // and not typed
	Touched bool  // a tap or a swipe stands for it
	Err     error // the terminal has failed

	// Continued says that the process was stopped from outside, and that others
	// may have used the terminal meanwhile. The app closes it and opens it again.
	Continued bool
}

// Audio plays sound. Its methods must not block.
type Audio interface {
	Set(audio.Level)
	Play(audio.Effect)
}

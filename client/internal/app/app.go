// Package app owns the client's event loop, which joins the scenes to a
// terminal, links, sound and the saved state.
//
// It knows nothing of flags, or of how a local game is served.
package app

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"netsnake/client/internal/crash"
	"netsnake/client/internal/key"
	"netsnake/client/internal/link"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/scene"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/sound"
	"netsnake/client/internal/terminal"
)

// Config is what Run needs.
type Config struct {
	Setup  scene.Setup
	Traits screen.Traits

	// Server returns the server at addr, or a local one if that is empty.
	Server func(addr string) link.Server

	File saved.File   // empty to save nothing
	Warn func(string) // is called once the terminal has been restored
}

// An app is the scenes' Host.
type app struct {
	Config
	client  *scene.Client
	term    *terminal.Terminal
	signals chan os.Signal
	sound   *sound.Player
	saver   *saved.Saver

	link       *link.Link // nil between games
	leaving    sync.WaitGroup
	suspending bool
	warnings   []string
}

// Run shows the scenes until the player quits or a signal arrives. It fails if
// the last game was cut short, or could not start.
func Run(c Config) error {
	a := &app{Config: c, saver: saved.NewSaver(c.File), sound: sound.Start(), signals: catchSignals()}
	defer a.close() // also on a panic
	if opened, err := a.open(); !opened {
		return err
	}
	var loaded saved.Report
	if c.File != "" {
		loaded = c.File.Load()
	}
	a.note(loaded)
	a.client = scene.New(a, c.Setup, loaded, time.Now())
	return a.loop()
}

func catchSignals(more ...os.Signal) chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, append(more, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)...)
	return signals
}

// close puts the terminal back first, since the rest may take a moment. Signals
// stay caught: a window that closes sends several, and must not cut that short.
func (a *app) close() {
	if a.term != nil {
		a.term.Close()
	}
	a.Leave()
	a.sound.Close()
	for _, r := range a.saver.Flush() {
		a.note(r)
	}
	for _, warning := range a.warnings {
		a.Warn(warning)
	}
	a.leaving.Wait()
}

// note keeps a warning for the end, and reports whether it is a new one.
func (a *app) note(r saved.Report) bool {
	fresh := r.Warning != "" && !slices.Contains(a.warnings, r.Warning)
	if fresh {
		a.warnings = append(a.warnings, r.Warning)
	}
	return fresh
}

func (a *app) loop() error {
	for {
		if done, err := a.client.Done(); done {
			return err
		}
		err := a.term.Show(func(s *screen.Screen) {
			a.client.Resize(s.Format, time.Now())
			a.client.Draw(s)
		})
		a.sound.Set(a.client.Sound())
		if err == nil {
			err = a.next()
		}
		if a.suspending && err == nil {
			err = a.suspend()
		}
		if err != nil {
			a.client.Quit()
			return err
		}
	}
}

// next waits for one thing to happen. With no game on, no timer runs.
func (a *app) next() error {
	var arrived <-chan struct{}
	if a.link != nil {
		arrived = a.link.Ready()
	}
	var due <-chan time.Time
	if deadline := a.client.Deadline(); !deadline.IsZero() {
		due = time.After(time.Until(deadline))
	}

	select {
	case <-arrived: // a slow terminal shows only the newest of these
		a.client.Receive(a.link.Take(), time.Now())
	case <-due:
		a.client.Tick(time.Now())
	case r := <-a.saver.Done():
		a.saver.Finish(r)
		if !a.note(r) {
			r.Warning = "" // it has been shown before
		}
		a.client.Saved(r, time.Now())
	case e := <-a.term.Events():
		return a.handle(e)
	case <-a.signals:
		a.client.Quit()
	case report := <-crash.Reports():
		panic(report)
	}
	return nil
}

func (a *app) handle(e terminal.Event) error {
	switch {
	case e.Continued:
		a.client.Pause(time.Now())
		return a.reopen()
	case e.Pasted:
		a.client.Paste(e.Key)
	case e.Key != key.None:
		a.client.Press(e.Key, time.Now())
	}
	return e.Err
}

// suspend first finishes whatever must not be left half done while the process
// is stopped: leaving a server, and a write that holds the lock.
func (a *app) suspend() error {
	a.suspending = false
	a.sound.Set(sound.Muted)
	a.term.Close()
	a.leaving.Wait()
	for _, r := range a.saver.Flush() {
		a.note(r)
	}
	terminal.Suspend()
	return a.reopen()
}

func (a *app) reopen() error {
	a.term.Close()
	opened, err := a.open()
	if !opened {
		a.client.Quit()
	}
	return err
}

// open waits until the job is in the foreground, unless it is killed first.
func (a *app) open() (opened bool, err error) {
	wanted := func() bool { return len(a.signals) == 0 }
	if err := terminal.AwaitForeground(wanted); err != nil || !wanted() {
		return false, err
	}
	a.term, err = terminal.Open(a.Traits)
	return err == nil, err
}

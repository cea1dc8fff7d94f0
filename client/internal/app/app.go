// Package app owns the client's event loops. Run joins the scenes to a terminal,
// a dialer, a store and audio. Autoplay, PrintScores, PrintRooms and Probe need no terminal.
//
// It is given all of those and shares only blank screens, so that one process can run
// many apps. It knows nothing of flags, signals, termbox or sound devices.
package app

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/hosting"
	"netsnake/client/internal/link"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui"
)

// maxBatchTime keeps input that never ends from holding up the link and the screen.
const maxBatchTime = 10 * time.Millisecond

// An app is one run of the scenes, and is their Host.
type app struct {
	Config
	client  *ui.Client
	saver   *saved.Saver
	replays *replays // nil if nothing is recorded

	link          *link.Link // nil between games
	linkAddr      string
	hosted        *hosting.Server // nil unless the player is hosting
	leaving       sync.WaitGroup  // links and servers that are being closed
	tasks         tasks
	suspendWanted bool
	repaintWanted bool
}

// Run shows the scenes until the player quits or ctx ends. It fails if the last
// game was cut short, or could not start. If a goroutine of c.Panics panics, Run
// restores the terminal and then panics itself.
func Run(ctx context.Context, c Config) error {
	a := &app{Config: c, saver: saved.NewSaver(c.Store, c.Panics), tasks: newTasks(c.Panics)}
	a.Warnings = slices.Clip(c.Warnings)
	if c.Replays != nil || c.RecordTo != "" {
		a.replays = newReplays(a)
		c.Setup.Replays = a.replays
	}
	defer c.Panics.Repanic()
	defer a.close()
	err := c.Terminal.Open()
	if err == nil {
		loaded := a.saver.Load()
		a.addWarning(loaded.Warning)
		a.client = ui.New(a, c.Setup, loaded, time.Now())
		err = a.loop(ctx)
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// close restores the terminal first, since the rest may take a moment.
func (a *app) close() {
	a.Terminal.Close()
	a.Leave()
	a.StopHosting()
	a.tasks.cancel()
	a.Audio.Set(audio.Muted)
	a.flushSaves()
	a.replays.flush()
	for _, warning := range a.Warnings {
		a.Warn(warning)
	}
	a.leaving.Wait()
	a.tasks.running.Wait()
}

func (a *app) flushSaves() {
	for _, r := range a.saver.Flush() {
		a.addWarning(r.Warning)
	}
}

// addWarning keeps a warning for the end, and reports whether it is a new one.
func (a *app) addWarning(warning error) bool {
	isNew := warning != nil && !slices.ContainsFunc(a.Warnings, func(old error) bool { return old.Error() == warning.Error() })
	if isNew {
		a.Warnings = append(a.Warnings, warning)
	}
	return isNew
}

func (a *app) loop(ctx context.Context) error {
	for {
		if done, err := a.client.Done(); done {
			return err
		}
		stale, err := a.draw(ctx)
		a.Audio.Set(a.client.Sound())
		if err == nil && !stale {
			err = a.handleNext(ctx, a.Terminal.Events(), nil)
		}
		if err == nil {
			err = a.handleWaitingInput()
		}
		if err == nil && a.suspendWanted {
			err = a.suspend()
		}
		if err != nil {
			a.client.Close()
			return err
		}
	}
}

// handleNext waits for one thing to happen, or for wake. With no game on, no timer runs.
func (a *app) handleNext(ctx context.Context, events <-chan Event, wake <-chan struct{}) error {
	var arrived <-chan struct{}
	if a.link != nil {
		arrived = a.link.Ready()
	}
	var due <-chan time.Time
	if deadline := a.client.Deadline(); !deadline.IsZero() {
		due = time.After(time.Until(deadline))
	}

	select {
	case <-arrived: // all that are waiting, so a slow terminal shows only the newest frame
		a.client.Receive(a.link.Take(), time.Now())
	case handle := <-a.tasks.results:
		handle(time.Now())
	case <-due:
		a.client.Tick(time.Now())
	case r := <-a.saver.Done():
		a.saver.Finish(r)
		if !a.addWarning(r.Warning) {
			r.Warning = nil // it has been shown before
		}
		a.client.Saved(r, time.Now())
	case e := <-events:
		return a.handleTerminal(e)
	case <-wake:
	case <-ctx.Done():
		a.client.Close()
	case <-a.Panics.Caught():
		a.client.Close()
	}
	return nil
}

// handleWaitingInput handles the events that have already come, so that a paste is
// drawn once and not once for each character.
func (a *app) handleWaitingInput() error {
	for start := time.Now(); !a.done() && !a.suspendWanted && time.Since(start) < maxBatchTime; {
		select {
		case e := <-a.Terminal.Events():
			if err := a.handleTerminal(e); err != nil {
				return err
			}
		default:
			return nil
		}
	}
	return nil
}

func (a *app) done() bool {
	done, _ := a.client.Done()
	return done
}

func (a *app) handleTerminal(e Event) error {
	switch {
	case e.Continued:
		a.client.Pause(time.Now())
		a.Terminal.Close()
		return a.Terminal.Open()
	case e.Pasted:
		a.client.Paste(e.Key)
	case e.Key == key.Redraw:
		a.repaintWanted = true
	case e.Key != key.None:
		a.client.Press(e.Key, time.Now())
	default: // a new size, which draw passes on
		a.client.Tick(time.Now())
	}
	return e.Err
}

// suspend first finishes whatever must not be left half done while the process
// is stopped: leaving a server, and a write that holds the store's lock.
func (a *app) suspend() error {
	a.suspendWanted = false
	a.Audio.Set(audio.Muted)
	a.Terminal.Close()
	a.leaving.Wait()
	a.flushSaves()
	a.Terminal.Suspend()
	return a.Terminal.Open()
}

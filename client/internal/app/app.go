// Package app owns the client's event loops. Run joins the pages to a terminal,
// a dialer, a store and audio. Autoplay, PrintScores, PrintRooms, ManageDevices and Probe need no terminal.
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
	"netsnake/client/internal/link"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui"
)

// maxBatchTime keeps input that never ends from holding up the link and the screen.
const maxBatchTime = 10 * time.Millisecond

// An app is one run of the pages, and is their Host.
type app struct {
	Config
	*link.Holder
	client *ui.Client
	disk   disk
	asker  *asker

	ctx        context.Context // ends with the app
	background sync.WaitGroup  // tasks, and servers that are being stopped
	results    chan func()     // of tasks, for the event loop to call

	unsaved []saved.Change
	writing bool // some of those are with the disk

	hosted        HostedServer // nil unless the player is hosting
	suspendWanted bool
	repaintWanted bool
}

// Run shows the pages until the player quits or ctx ends. It fails if the last
// game was cut short, or could not start. If a goroutine of c.Panics panics, Run
// restores the terminal and then panics itself.
func (c Config) Run(ctx context.Context) error {
	c.Request.Record, c.HasReplays = c.Replays != nil || c.RecordTo != "", c.Replays != nil
	c.Warnings = slices.Clip(c.Warnings)
	tasks, cancelTasks := context.WithCancel(context.Background())
	asker := c.newAsker(c.Panics)
	a := &app{Config: c, asker: asker, Holder: link.NewHolder(c.Dial, c.Panics), disk: disk{panics: c.Panics, done: make(chan func(), 1)}, ctx: tasks, results: make(chan func())}
	defer c.Panics.Repanic()
	defer a.close(cancelTasks)
	err := c.Terminal.Open()
	if err == nil {
		var loaded saved.Report
		if c.Store != nil {
			loaded = c.Store.Load()
		}
		a.addWarning(c.Warning)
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
func (a *app) close(cancelTasks func()) {
	a.Terminal.Close()
	a.Leave()
	a.StopHosting()
	cancelTasks()
	a.Audio.Set(audio.Muted)
	a.flush()
	for _, warning := range a.Warnings {
		a.Warn(warning)
	}
	a.asker.close(a.Warn)
	a.Wait()
	a.background.Wait()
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
	var due <-chan time.Time
	if deadline := a.client.Deadline(); !deadline.IsZero() {
		due = time.After(time.Until(deadline))
	}

	select {
	case <-a.Ready(): // all that are waiting, so a slow terminal shows only the newest frame
		a.client.Receive(a.Take(), time.Now())
	case <-due:
		a.client.Tick(time.Now())
	case result := <-a.results:
		a.deliver(result)
	case result := <-a.disk.done:
		a.deliver(result)
	case <-a.asker.answered:
		a.client.Tick(time.Now())
	case err := <-a.asker.failed:
		a.deliver(func() { a.warn(err) })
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

// deliver lets the pages know the time before a result, and act on it afterwards.
func (a *app) deliver(result func()) {
	a.client.Tick(time.Now())
	result()
	a.client.Tick(time.Now())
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
	case e.Touched:
		a.client.Touch(e.Key, time.Now())
	case e.Key == key.Redraw:
		a.repaintWanted = true
	case e.Key != key.None:
		a.client.Press(e.Key, time.Now())
	default: // a new format, which draw passes on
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
	a.Wait()
	a.flush()
	a.Terminal.Suspend()
	return a.Terminal.Open()
}

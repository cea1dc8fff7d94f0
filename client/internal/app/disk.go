package app

import (
	"errors"
	"slices"
	"time"

	"netsnake/client/internal/panics"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
)

const (
	// maxUnsaved bounds the changes that are kept for a store that cannot be written.
	maxUnsaved = 1000

	// maxDiskJobs bounds the memory that replays can tie up while the disk is stuck.
	maxDiskJobs = 16
)

var errSlowDisk = errors.New("a replay was not saved, because the disk is still busy with earlier ones")

// A disk uses files in the background, so that a slow one never holds up a game. Its jobs run one
// at a time and in order, so a list or a ghost that is asked for just after a game already has that game.
type disk struct {
	panics *panics.Catcher
	jobs   []func() (result func()) // the first is running
	done   chan func()              // results, which the event loop must call
}

func (d *disk) add(job func() (result func())) {
	d.jobs = append(d.jobs, job)
	if len(d.jobs) == 1 {
		d.startNext()
	}
}

func (d *disk) startNext() {
	job := d.jobs[0]
	d.panics.Go(func() {
		result := job()
		d.done <- func() {
			d.jobs = slices.Delete(d.jobs, 0, 1)
			if len(d.jobs) > 0 {
				d.startNext()
			}
			result()
		}
	})
}

// flush waits until every replay and every change has been tried.
func (a *app) flush() {
	a.writeState()
	for len(a.disk.jobs) > 0 {
		select {
		case result := <-a.disk.done:
			result()
		case <-a.disk.panics.Caught(): // it may have been the job, which would then never report
			return
		}
	}
}

// Save has a change written soon. One that fails is tried again with the next.
func (a *app) Save(change saved.Change) {
	if a.Store != nil && len(a.unsaved) < maxUnsaved {
		a.unsaved = append(a.unsaved, change)
		a.writeState()
	}
}

func (a *app) writeState() {
	changes := a.unsaved
	if a.writing || len(changes) == 0 {
		return
	}
	a.writing = true
	a.disk.add(func() func() {
		report := a.Store.Update(changes...)
		return func() {
			more := len(a.unsaved) > len(changes)
			a.writing = false
			if report.Saved {
				a.unsaved = a.unsaved[len(changes):]
			}
			if more {
				a.writeState()
			}
			a.client.Merge(report.State)
			a.warn(report.Warning)
		}
	})
}

// warn shows a warning, unless it is nil or has been shown before.
func (a *app) warn(warning error) {
	if a.addWarning(warning) {
		a.client.Warn(warning)
	}
}

// KeepReplay also writes the game that was played or watched last to any file that the player has asked for.
func (a *app) KeepReplay(name string, r replay.Recording) {
	if len(a.disk.jobs) >= maxDiskJobs {
		a.warn(errSlowDisk)
		return
	}
	a.disk.add(func() func() {
		var fileErr, storeErr error
		if a.RecordTo != "" && (name == replay.Last || name == replay.Watched) {
			fileErr = a.RecordTo.Save(r)
		}
		if a.Replays != nil {
			storeErr = a.Replays.Save(name, r)
		}
		return func() {
			a.warn(fileErr)
			a.warn(storeErr)
		}
	})
}

func (a *app) KeepResults(round model.Round) {
	if a.Results == nil {
		return
	}
	now := time.Now()
	a.disk.add(func() func() {
		err := a.Results.Add(round, now)
		return func() { a.warn(err) }
	})
}

func (a *app) ListReplays(done func([]replay.Listed, error)) {
	a.disk.add(func() func() {
		list, err := a.Replays.List()
		return func() { done(list, err) }
	})
}

func (a *app) OpenReplay(name string, done func(*play.Replay, error)) {
	a.disk.add(func() func() {
		var opened *play.Replay
		recording, err := a.Replays.Load(name)
		if err == nil {
			opened, err = play.Open(recording)
		}
		return func() { done(opened, err) }
	})
}

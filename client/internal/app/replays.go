package app

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
)

// maxUnsavedReplays bounds the memory that a stuck disk can tie up.
const maxUnsavedReplays = 16

var errSlowDisk = errors.New("a replay was not saved, because the disk is still busy with earlier ones")

// replays is an app's scene.Replays. It uses the store in the background and in order,
// so a list or a ghost that is asked for just after a game already has that game.
type replays struct {
	app     *app
	idle    chan struct{} // is closed when all the jobs so far have finished with the store
	unsaved atomic.Int32

	mu       sync.Mutex
	failures []error // of saves, until the event loop takes them
}

func newReplays(a *app) *replays {
	r := &replays{app: a, idle: make(chan struct{})}
	close(r.idle)
	return r
}

// enqueue runs useStore after all earlier ones, even if the app is ending. Then it runs finish, which holds no other up.
func (r *replays) enqueue(useStore func(), finish func(context.Context)) {
	before, done := r.idle, make(chan struct{})
	r.idle = done
	r.app.tasks.start(func(ctx context.Context) {
		func() {
			defer close(done)
			<-before
			useStore()
		}()
		finish(ctx)
	})
}

// answer has the event loop call handle.
func (r *replays) answer(ctx context.Context, handle func()) {
	r.app.tasks.report(ctx, func(now time.Time) {
		r.app.client.Tick(now)
		handle()
	})
}

func (r *replays) Keep(name string, recording replay.Recording) {
	if r.unsaved.Load() == maxUnsavedReplays {
		r.fail(errSlowDisk)
		return
	}
	r.unsaved.Add(1)
	r.enqueue(func() {
		defer r.unsaved.Add(-1)
		if file := r.app.RecordTo; file != "" && (name == replay.Last || name == replay.Watched) {
			r.fail(file.Save(recording))
		}
		if store := r.app.Replays; store != nil {
			r.fail(store.Save(name, recording))
		}
	}, func(ctx context.Context) {
		r.app.tasks.report(ctx, func(now time.Time) { r.app.client.Saved(saved.Report{Warning: r.takeFailures()}, now) })
	})
}

func (r *replays) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil && len(r.failures) < maxUnsavedReplays {
		r.failures = append(r.failures, err)
	}
}

// takeFailures adds them to the app's warnings, and returns the last that is new, if any is.
func (r *replays) takeFailures() (news error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, err := range r.failures {
		if r.app.addWarning(err) {
			news = err
		}
	}
	r.failures = nil
	return news
}

// flush waits for the saves. It does nothing for an app that has no replays.
func (r *replays) flush() {
	if r != nil {
		<-r.idle
		_ = r.takeFailures() // they are among the warnings now
	}
}

func (r *replays) Browsable() bool { return r.app.Replays != nil }

func (r *replays) List(done func([]replay.Listed, error)) {
	var list []replay.Listed
	var err error
	r.enqueue(func() { list, err = r.app.Replays.List() }, func(ctx context.Context) {
		r.answer(ctx, func() { done(list, err) })
	})
}

func (r *replays) Open(name string, done func(*play.Replay, error)) {
	var recording replay.Recording
	var err error
	r.enqueue(func() { recording, err = r.app.Replays.Load(name) }, func(ctx context.Context) {
		var opened *play.Replay
		if err == nil {
			opened, err = play.Open(recording)
		}
		r.answer(ctx, func() { done(opened, err) })
	})
}

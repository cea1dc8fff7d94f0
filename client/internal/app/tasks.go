package app

import (
	"context"
	"sync"
	"time"

	"netsnake/client/internal/panics"
)

// tasks run slow work beside the event loop, and hand their results back to it.
type tasks struct {
	ctx     context.Context // ends with the app
	cancel  func()
	panics  *panics.Catcher
	running *sync.WaitGroup
	results chan func(now time.Time) // for the event loop to call
}

func newTasks(catcher *panics.Catcher) tasks {
	ctx, cancel := context.WithCancel(context.Background())
	return tasks{ctx: ctx, cancel: cancel, panics: catcher, running: new(sync.WaitGroup), results: make(chan func(time.Time))}
}

func (t tasks) start(work func(context.Context)) {
	t.running.Add(1)
	t.panics.Go(func() {
		defer t.running.Done()
		work(t.ctx)
	})
}

// report has the event loop call handle, unless ctx ends first.
func (t tasks) report(ctx context.Context, handle func(now time.Time)) {
	select {
	case t.results <- handle:
	case <-ctx.Done():
	}
}

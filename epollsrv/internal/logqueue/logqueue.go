// Package logqueue owns the path from a loop to a log that may be slow or stuck.
//
// It knows nothing of what is logged. It never makes a caller wait: when the
// queue is full it drops records, and later says how many.
package logqueue

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// capacity rides out a few thousand players who all connect at once.
	capacity = 8192

	// closeWait keeps a stuck log from keeping the server alive.
	closeWait = time.Second
)

// A Queue hands records to a handler, in order, from a goroutine of its own.
type Queue struct {
	handler slog.Handler
	records chan *slog.Record
	spare   sync.Pool // of records: as garbage, each would cost half as much as a player
	dropped atomic.Int64
	waiting atomic.Int64 // records that are queued or being written
	done    chan struct{}
}

// New starts a Queue, which must be closed.
func New(handler slog.Handler) *Queue {
	q := &Queue{handler: handler, records: make(chan *slog.Record, capacity), done: make(chan struct{})}
	go q.write()
	return q
}

// Enabled reports whether records of this level are wanted.
func (q *Queue) Enabled(level slog.Level) bool {
	return q.handler.Enabled(context.Background(), level)
}

// Log queues a record. Any goroutine may call it, until Close.
func (q *Queue) Log(level slog.Level, message string, attrs ...slog.Attr) {
	if !q.Enabled(level) {
		return
	}
	r := q.record(level, message, attrs...)
	q.waiting.Add(1)
	select {
	case q.records <- r:
	default:
		q.waiting.Add(-1)
		q.dropped.Add(1)
		q.spare.Put(r)
	}
}

// Dropped returns how many records have found the queue full.
func (q *Queue) Dropped() int64 { return q.dropped.Load() }

// Idle reports whether every record has been written.
func (q *Queue) Idle() bool { return q.waiting.Load() == 0 }

// Close waits a short while for the queued records to be written.
func (q *Queue) Close() {
	close(q.records)
	select {
	case <-q.done:
	case <-time.After(closeWait):
	}
}

func (q *Queue) write() {
	defer close(q.done)
	var reported int64
	for r := range q.records {
		q.handle(r)
		q.waiting.Add(-1)
		if dropped := q.Dropped(); dropped > reported && len(q.records) == 0 {
			q.handle(q.record(slog.LevelWarn, "the log fell behind", slog.Int64("dropped", dropped-reported)))
			reported = dropped
		}
	}
}

// handle ignores an error, as slog.Logger does: there is nowhere left to report it.
func (q *Queue) handle(r *slog.Record) {
	_ = q.handler.Handle(context.Background(), *r)
	q.spare.Put(r)
}

func (q *Queue) record(level slog.Level, message string, attrs ...slog.Attr) *slog.Record {
	r, ok := q.spare.Get().(*slog.Record)
	if !ok {
		r = new(slog.Record)
	}
	*r = slog.NewRecord(time.Now(), level, message, 0)
	r.AddAttrs(attrs...)
	return r
}

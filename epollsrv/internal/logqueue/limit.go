package logqueue

import (
	"log/slog"
	"sync"
	"time"
)

// A Limit lets limitBurst lines through, and then one in limitEvery.
const (
	limitBurst = 20
	limitEvery = time.Second
)

// A Limit keeps a flood of one kind of line from filling a disk. It is a leaky bucket. Any goroutine may use it.
type Limit struct {
	mu       sync.Mutex
	emptyAt  time.Time
	unlogged int
}

// Warn logs a warning, if its Limit has room for it. It counts in a field those that there was no room for.
func (q *Queue) Warn(limit *Limit, message string, attrs ...slog.Attr) {
	limit.mu.Lock()
	defer limit.mu.Unlock()
	now := time.Now()
	wait := max(limit.emptyAt.Sub(now), 0) + limitEvery
	if wait > limitBurst*limitEvery {
		limit.unlogged++
		return
	}
	if limit.unlogged > 0 {
		attrs = append(attrs, slog.Int("unlogged", limit.unlogged))
	}
	limit.emptyAt, limit.unlogged = now.Add(wait), 0
	q.Log(slog.LevelWarn, message, attrs...)
}

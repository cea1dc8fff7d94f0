package gateway

import (
	"context"
	"sync"
	"time"

	"netsnake/game/i18n"
)

// An idleTimer knows when a session last pressed a key.
type idleTimer struct {
	mu      sync.Mutex
	lastKey time.Time
}

func (t *idleTimer) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lastKey = time.Now()
}

func (t *idleTimer) since() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lastKey
}

// wait returns why a session must end: it has been idle for limit, or ctx has ended.
func (t *idleTimer) wait(ctx context.Context, limit time.Duration) error {
	for time.Since(t.since()) < limit {
		select {
		case <-time.After(limit - time.Since(t.since())):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return i18n.Errorf("you pressed no key for %v", limit)
}

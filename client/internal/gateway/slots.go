package gateway

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/game/i18n"
)

// minIdle is how long a session must have pressed no key before it gives way to a newcomer.
const minIdle = time.Minute

var (
	errFull        = errors.New("the game is full: try again later")
	errAddressFull = errors.New("there are too many sessions from your address")
	errGaveWay     = errors.New("you were idle, and another player needed your place")
)

// slots limits the sessions, in all and from one network.
type slots struct {
	limit, perNetwork int // perNetwork is 0 for no limit

	mu    sync.Mutex
	taken []*slot
}

// A slot is one session's place.
type slot struct {
	network netip.Prefix
	idle    *idleTimer
	end     context.CancelCauseFunc
}

// take gives a newcomer a place. At a limit it ends the session that has been idle for longest, or else refuses.
func (s *slots) take(newcomer *slot) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	rivals, refusal := s.rivals(newcomer.network)
	if refusal != nil {
		idlest := slices.MinFunc(rivals, func(a, b *slot) int { return a.idle.since().Compare(b.idle.since()) })
		if time.Since(idlest.idle.since()) < minIdle {
			return refusal
		}
		idlest.end(errGaveWay)
		s.remove(idlest)
	}
	s.taken = append(s.taken, newcomer)
	return nil
}

// rivals returns the sessions that fill a limit for a network, and the refusal for that limit. It returns nil if there is space.
func (s *slots) rivals(network netip.Prefix) ([]*slot, error) {
	neighbours := slices.DeleteFunc(slices.Clone(s.taken), func(other *slot) bool { return other.network != network })
	switch {
	case s.perNetwork > 0 && len(neighbours) >= s.perNetwork:
		return neighbours, errAddressFull
	case len(s.taken) >= s.limit:
		return s.taken, errFull
	}
	return nil, nil
}

// release does nothing if the session has given way.
func (s *slots) release(leaver *slot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(leaver)
}

func (s *slots) remove(leaver *slot) {
	s.taken = slices.DeleteFunc(s.taken, func(other *slot) bool { return other == leaver })
}

// An idleTimer knows when a session last pressed a key.
type idleTimer struct{ lastKey atomic.Pointer[time.Time] }

func (t *idleTimer) reset() { t.lastKey.Store(new(time.Now())) }

func (t *idleTimer) since() time.Time { return *t.lastKey.Load() }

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

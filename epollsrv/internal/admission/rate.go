package admission

import (
	"maps"
	"net/netip"
	"sync"
	"time"
)

const (
	// connBurst is how far ahead of its rate of connections an address may get.
	connBurst = 10 * time.Second

	// nameBurst is the time in which an address may add its allowance of names. It may add them all at once.
	nameBurst = time.Hour

	// sweepEvery bounds a Rate's memory by the addresses that it has to remember.
	sweepEvery = time.Second
)

// A Rate limits how often each IPv4 address or IPv6 /64 may do something. Any goroutine may use it.
type Rate struct {
	interval, burst time.Duration

	mu      sync.Mutex
	started time.Time                // when it was first asked
	emptyAt map[uint64]time.Duration // a leaky bucket for each, as the time since then at which it will be empty
	sweptAt time.Duration
}

// NewRate allows so many connections a second, or with 0 any number.
func NewRate(perSecond int) *Rate { return newRate(perSecond, time.Second, connBurst) }

// NewNameRate allows a classroom's new names in an hour, or half as many as an address may have
// players if that is more. With no limit on those, it has none.
func NewNameRate(playersPerAddr int) *Rate {
	const classroom = 128
	if playersPerAddr == 0 {
		return newRate(0, nameBurst, nameBurst)
	}
	return newRate(max(playersPerAddr/2, classroom), nameBurst, nameBurst)
}

func newRate(count int, per, burst time.Duration) *Rate {
	r := &Rate{burst: burst, emptyAt: map[uint64]time.Duration{}}
	if count > 0 {
		r.interval = per / time.Duration(count)
	}
	return r
}

// Allow counts one more, unless it is one too many. A refusal is not
// counted, or clients that try again could keep their own address out for good.
func (r *Rate) Allow(addr netip.Addr, at time.Time) bool {
	if r.interval == 0 {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.started.IsZero() {
		r.started = at
	}
	now := at.Sub(r.started)
	if now-r.sweptAt >= sweepEvery {
		r.sweptAt = now
		maps.DeleteFunc(r.emptyAt, func(_ uint64, emptyAt time.Duration) bool { return emptyAt <= now })
	}
	key := Origin(addr)
	emptyAt := max(r.emptyAt[key], now) + r.interval
	if emptyAt > now+r.burst {
		return false
	}
	r.emptyAt[key] = emptyAt
	return true
}

package admission

import (
	"maps"
	"net/netip"
	"time"
)

const (
	// burst is how far ahead of its rate an address may get.
	burst = 10 * time.Second

	// sweepEvery bounds a Rate's memory by the addresses that connect in that time.
	sweepEvery = time.Second
)

// A Rate limits how often each IPv4 address or IPv6 /64 may connect. It is for one goroutine.
type Rate struct {
	interval time.Duration
	emptyAt  map[uint64]time.Duration // a leaky bucket for each, as the time at which it will be empty
	sweptAt  time.Duration
}

// NewRate allows so many connections a second, or with 0 any number.
func NewRate(perSecond int) *Rate {
	r := &Rate{emptyAt: map[uint64]time.Duration{}}
	if perSecond > 0 {
		r.interval = time.Second / time.Duration(perSecond)
	}
	return r
}

// Allow counts a connection, unless it is one too many. A refusal is not
// counted, or clients that try again could keep their own address out for good.
func (r *Rate) Allow(addr netip.Addr, now time.Duration) bool {
	if r.interval == 0 {
		return true
	}
	if now-r.sweptAt >= sweepEvery {
		r.sweptAt = now
		maps.DeleteFunc(r.emptyAt, func(_ uint64, emptyAt time.Duration) bool { return emptyAt <= now })
	}
	key := addrKey(addr)
	emptyAt := max(r.emptyAt[key], now) + r.interval
	if emptyAt > now+burst {
		return false
	}
	r.emptyAt[key] = emptyAt
	return true
}

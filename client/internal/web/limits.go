package web

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"netsnake/client/internal/proxy"
)

// openCounts has how many connections, or running requests, each network has.
type openCounts struct {
	mu     sync.Mutex
	counts map[netip.Prefix]int
}

// take counts one more, unless the network is at the limit. A limit of 0 is none.
func (c *openCounts) take(addr netip.Addr, limit int) bool {
	network := proxy.NetworkOf(addr)
	c.mu.Lock()
	defer c.mu.Unlock()
	if limit > 0 && c.counts[network] >= limit {
		return false
	}
	if c.counts == nil {
		c.counts = map[netip.Prefix]int{}
	}
	c.counts[network]++
	return true
}

func (c *openCounts) release(addr netip.Addr) {
	network := proxy.NetworkOf(addr)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[network]--
	if c.counts[network] == 0 {
		delete(c.counts, network)
	}
}

// tokenBuckets lets each network take size tokens at once, and gives it that many again in each period. A size of 0 is no limit.
type tokenBuckets struct {
	size   int
	period time.Duration

	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
	sweptAt time.Time
}

// sweepInterval is how often full buckets are forgotten.
const sweepInterval = 10 * time.Second

func newTokenBuckets(size int, period time.Duration) *tokenBuckets {
	return &tokenBuckets{size: size, period: period, buckets: map[netip.Prefix]*rate.Limiter{}}
}

// take reports whether the network had a token.
func (b *tokenBuckets) take(addr netip.Addr, now time.Time) bool {
	if b.size == 0 {
		return true
	}
	network := proxy.NetworkOf(addr)
	b.mu.Lock()
	defer b.mu.Unlock()
	if now.Sub(b.sweptAt) >= sweepInterval {
		b.sweptAt = now
		maps.DeleteFunc(b.buckets, func(_ netip.Prefix, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= float64(b.size) })
	}
	if b.buckets[network] == nil {
		b.buckets[network] = rate.NewLimiter(rate.Limit(float64(b.size)/b.period.Seconds()), b.size)
	}
	return b.buckets[network].AllowN(now, 1)
}

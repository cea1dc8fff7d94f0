package loop

import (
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// The log takes refusalLogBurst refusals for each limit, and then one in refusalLogEvery.
const (
	refusalLogBurst = 20
	refusalLogEvery = time.Second
)

// A refusalLog keeps a flood of refusals from filling a disk. It is a leaky bucket.
type refusalLog struct {
	emptyAt  time.Duration
	unlogged int
}

// refusals has what a client is told, and what the log calls the limit.
var refusals = [...]struct {
	wire.Goodbye
	limit string
}{
	admission.Full:        {wire.Goodbye{Reason: wire.Full, Text: "the server is full"}, "players"},
	admission.AddressFull: {wire.Goodbye{Reason: wire.Full, Text: "too many players are connected from your address"}, "address"},
	admission.TooFast:     {wire.Goodbye{Reason: wire.Full, Text: "your address is connecting too often"}, "rate"},
	admission.Banned:      {limit: "ban"},
}

// A gate applies the bans and the limits to new clients. Any goroutine may use it.
type gate struct {
	server *Server

	mu          sync.Mutex
	rate        *admission.Rate
	refusalLogs [len(refusals)]refusalLog
	proxyLog    refusalLog
}

// admit returns a new client's ticket, and unless that is a player's, what to tell it.
func (g *gate) admit(peer netip.AddrPort) (admission.Ticket, *wire.Goodbye) {
	s := g.server
	if ban, banned := s.banOn(store.Client{Addr: peer.Addr()}); banned {
		g.logRefusal(peer, admission.Banned)
		return s.admission.TakeSpare(peer.Addr()), new(ban.Goodbye())
	}
	g.mu.Lock()
	allowed := g.rate.Allow(peer.Addr(), time.Since(s.started))
	g.mu.Unlock()
	if !allowed {
		return s.admission.TakeSpare(peer.Addr()), g.refuse(peer, admission.TooFast)
	}
	return g.takeTicket(peer)
}

// takeTicket is admit with only the limits on players.
func (g *gate) takeTicket(peer netip.AddrPort) (admission.Ticket, *wire.Goodbye) {
	ticket, why := g.server.admission.Take(peer.Addr())
	if why != admission.Admitted {
		return ticket, g.refuse(peer, why)
	}
	return ticket, nil
}

func (g *gate) refuse(peer netip.AddrPort, why admission.Refusal) *wire.Goodbye {
	switch counters := &g.server.Counters; why {
	case admission.Full:
		counters.RefusedFull.Add(1)
	case admission.AddressFull:
		counters.RefusedAddress.Add(1)
	case admission.TooFast:
		counters.RefusedRate.Add(1)
	}
	g.logRefusal(peer, why)
	return &refusals[why].Goodbye
}

func (g *gate) logRefusal(peer netip.AddrPort, why admission.Refusal) {
	g.warn(&g.refusalLogs[why], "refused", peer, slog.String("limit", refusals[why].limit))
}

// logBadProxy leaves out one that has only checked the port, and gone.
func (g *gate) logBadProxy(proxy netip.AddrPort, err error) {
	if errors.Is(err, errUntrustedProxy) || errors.Is(err, errBadHeader) {
		g.warn(&g.proxyLog, "refused a proxy", proxy, slog.String("error", err.Error()))
	}
}

func (g *gate) warn(log *refusalLog, message string, peer netip.AddrPort, cause slog.Attr) {
	g.mu.Lock()
	unlogged, ok := log.allow(time.Since(g.server.started))
	g.mu.Unlock()
	if ok {
		g.server.log.Log(slog.LevelWarn, message, client(addressOf(peer)), cause, unlogged)
	}
}

// allow reports whether there is room for a line, and counts in a field for it any that there was none for.
func (r *refusalLog) allow(now time.Duration) (unlogged slog.Attr, ok bool) {
	emptyAt := max(r.emptyAt, now) + refusalLogEvery
	if emptyAt > now+refusalLogBurst*refusalLogEvery {
		r.unlogged++
		return unlogged, false
	}
	if r.unlogged > 0 {
		unlogged = slog.Int("unlogged", r.unlogged)
	}
	*r = refusalLog{emptyAt: emptyAt}
	return unlogged, true
}

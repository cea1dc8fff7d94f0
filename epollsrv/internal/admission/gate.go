package admission

import (
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/logqueue"
	"netsnake/wire"
)

// refusals has what a client is told, and what the log calls the limit.
var refusals = [...]struct{ text, limit string }{
	Full:        {"the server is full", "players"},
	AddressFull: {"too many players are connected from your address", "address"},
	TooFast:     {"your address is connecting too often", "rate"},
	Banned:      {limit: "ban"},
}

// Goodbye is what a client that has met a limit is told.
func (why Refusal) Goodbye() wire.Goodbye {
	return wire.Goodbye{Reason: wire.Full, Text: refusals[why].text}
}

// A Gate applies the bans and the limits to new clients, and logs those that it refuses. Any goroutine may use it.
type Gate struct {
	*Controller
	Refused [len(refusals)]atomic.Int64 // by Refusal

	banOn func(netip.Addr) *wire.Goodbye
	log   *logqueue.Queue
	logs  [len(refusals)]logqueue.Limit
	rate  *Rate
}

// NewGate is told of a ban by banOn, which returns nil for an address that has none.
func NewGate(c *Controller, rate *Rate, banOn func(netip.Addr) *wire.Goodbye, log *logqueue.Queue) *Gate {
	return &Gate{Controller: c, rate: rate, banOn: banOn, log: log}
}

// Admit returns a new client's slot, and unless that is a player's, what to tell it.
func (g *Gate) Admit(peer netip.AddrPort) (Slot, *wire.Goodbye) {
	if goodbye := g.banOn(peer.Addr()); goodbye != nil {
		g.refuse(peer, Banned)
		return g.TakeSpare(peer.Addr()), goodbye
	}
	if !g.rate.Allow(peer.Addr(), time.Now()) {
		return g.TakeSpare(peer.Addr()), g.refuse(peer, TooFast)
	}
	return g.AdmitProxy(peer)
}

// AdmitProxy is Admit with only the limits on players, for a proxy that has yet to name its client.
func (g *Gate) AdmitProxy(peer netip.AddrPort) (Slot, *wire.Goodbye) {
	slot, why := g.Take(peer.Addr())
	if why != Admitted {
		return slot, g.refuse(peer, why)
	}
	return slot, nil
}

func (g *Gate) refuse(peer netip.AddrPort, why Refusal) *wire.Goodbye {
	g.Refused[why].Add(1)
	g.log.Warn(&g.logs[why], "refused", slog.String("client", peer.String()), slog.String("limit", refusals[why].limit))
	return new(why.Goodbye())
}

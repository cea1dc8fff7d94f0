package loop

import (
	"log/slog"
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

// giveTicket applies the bans and every limit to a new client.
func (a *acceptor) giveTicket(c *arrival) {
	now, addr := time.Since(a.server.started), c.peer.Addr()
	if a.server.store != nil {
		if ban, banned := a.server.store.Summary().BanOn(store.Player{}, addr, time.Now()); banned {
			c.ticket, c.refusal = a.server.admission.TakeSpare(addr), new(ban.Goodbye())
			a.logRefusal(c, admission.Banned, now)
			return
		}
	}
	why := admission.TooFast
	if a.rate.Allow(addr, now) {
		c.ticket, why = a.server.admission.Take(addr)
	} else {
		c.ticket = a.server.admission.TakeSpare(addr)
	}
	switch counters := &a.server.Counters; why {
	case admission.Admitted:
		return
	case admission.Full:
		counters.RefusedFull.Add(1)
	case admission.AddressFull:
		counters.RefusedAddress.Add(1)
	case admission.TooFast:
		counters.RefusedRate.Add(1)
	}
	c.refusal = &refusals[why].Goodbye
	a.logRefusal(c, why, now)
}

func (a *acceptor) logRefusal(c *arrival, why admission.Refusal, now time.Duration) {
	if unlogged, ok := a.refusalLogs[why].allow(now); ok {
		a.server.log.Log(slog.LevelWarn, "refused", client(addressOf(c.peer)), slog.String("limit", refusals[why].limit), unlogged)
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

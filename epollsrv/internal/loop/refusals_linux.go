package loop

import (
	"log/slog"
	"time"

	"netsnake/epollsrv/internal/admission"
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

// giveTicket applies every limit to a new client.
func (a *acceptor) giveTicket(c *arrival) {
	now, addr := time.Since(a.server.started), c.peer.Addr()
	if a.rate.Allow(addr, now) {
		c.ticket, c.refusal = a.server.admission.Take(addr)
	} else {
		c.ticket, c.refusal = a.server.admission.TakeSpare(addr), admission.TooFast
	}
	var limit string
	switch counters := &a.server.Counters; c.refusal {
	case admission.Admitted:
		return
	case admission.Full:
		limit = "players"
		counters.RefusedFull.Add(1)
	case admission.AddressFull:
		limit = "address"
		counters.RefusedAddress.Add(1)
	case admission.TooFast:
		limit = "rate"
		counters.RefusedRate.Add(1)
	}

	log := &a.refusalLogs[c.refusal]
	emptyAt := max(log.emptyAt, now) + refusalLogEvery
	if emptyAt > now+refusalLogBurst*refusalLogEvery {
		log.unlogged++
		return
	}
	var unlogged slog.Attr // left out, unless it is set
	if log.unlogged > 0 {
		unlogged = slog.Int("unlogged", log.unlogged)
	}
	*log = refusalLog{emptyAt: emptyAt}
	a.server.log.Log(slog.LevelWarn, "refused", client(addressOf(c.peer)), slog.String("limit", limit), unlogged)
}

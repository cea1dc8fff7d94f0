package loop

import (
	"slices"

	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
)

// backlogBatch is how many connections of one room are served at a time. It is about half a millisecond of sending.
const backlogBatch = 48

// A backlog is the connections of large rooms that have yet to be sent their tick. A world's
// take tens of milliseconds in all, which the other rooms of its loop must not wait for.
type backlog struct {
	tokens []poller.Token
	served int
}

func (b *backlog) len() int { return len(b.tokens) - b.served }

// ServeSoon has the loop send what some sessions have pending, between its other work.
func (l *Loop) ServeSoon(sessions ...*session.Session) {
	b := &l.backlog
	b.tokens, b.served = slices.Delete(b.tokens, 0, b.served), 0
	for _, s := range sessions {
		if c := l.conns.At(s.Conn); !c.backlogged {
			c.backlogged, b.tokens = true, append(b.tokens, c.token)
		}
	}
}

func (l *Loop) serveBacklog() {
	b := &l.backlog
	for range min(b.len(), backlogBatch) {
		c := l.find(b.tokens[b.served])
		b.served++
		if c != nil {
			c.backlogged = false
			l.advance(c)
		}
	}
}

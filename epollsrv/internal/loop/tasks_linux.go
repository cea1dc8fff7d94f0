package loop

import (
	"time"

	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
)

// listWait is how long a loop has to answer askLoops, or be left out.
const listWait = time.Second

// answer has the loop apply what another goroutine has worked out for a conn, if that is still there.
func (l *loop) answer(token poller.Token, apply func(*conn)) {
	l.inbox.schedule(func() {
		if c := l.find(token); c != nil {
			apply(c)
			l.advance(c)
		}
	})
}

// askLoops asks each loop for a list, since nobody else may touch its sessions. A loop that is stuck is left out.
func askLoops[Item string | Player | operator.Client | *session.Session](s *Server, list func(*loop) []Item) (items []Item) {
	lists, asked := make(chan []Item, len(s.loops)), 0
	for _, l := range s.loops {
		if l.inbox.schedule(func() { lists <- list(l) }) {
			asked++
		}
	}
	for timeout := time.After(listWait); asked > 0; asked-- {
		select {
		case list := <-lists:
			items = append(items, list...)
		case <-timeout:
			return items
		}
	}
	return items
}

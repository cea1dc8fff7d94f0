package loop

import (
	"iter"
	"time"

	"netsnake/epollsrv/internal/poller"
)

// askWait is how long a loop has to answer Ask, or be left out.
const askWait = time.Second

// Conns yields those that count as players.
func (l *Loop) Conns() iter.Seq[*Conn] {
	return func(yield func(*Conn) bool) {
		for c := range l.conns.All() {
			if c.state == active && !yield(c) {
				return
			}
		}
	}
}

// A Ref stands for a Conn on another goroutine.
type Ref struct {
	loop  *Loop
	token poller.Token
}

// Later returns a Ref for c.
func (l *Loop) Later(c *Conn) Ref { return Ref{l, c.token} }

// Do has the Conn's loop apply something to it, if it is still there, and then send what its session has pending.
func (r Ref) Do(apply func(*Loop, *Conn)) {
	l := r.loop
	l.inbox.schedule(func() {
		if c := l.find(r.token); c != nil {
			apply(l, c)
			l.advance(c)
		}
	})
}

// Ask has each loop make a list, since nobody else may touch its sessions. A loop that is stuck is left out.
func Ask[Item any](g *Group, list func(*Loop) []Item) (items []Item) {
	lists, asked := make(chan []Item, len(g.Loops)), 0
	for _, l := range g.Loops {
		if l.inbox.schedule(func() { lists <- list(l) }) {
			asked++
		}
	}
	for timeout := time.After(askWait); asked > 0; asked-- {
		select {
		case list := <-lists:
			items = append(items, list...)
		case <-timeout:
			return items
		}
	}
	return items
}

package epollsrv

import (
	"iter"

	"netsnake/epollsrv/internal/poller"
)

// A connTable gives each conn of a loop a slot, and finds it again by its token.
type connTable struct {
	slots      []*conn // nil where free
	free       []int32
	generation int32
}

func (t *connTable) len() int { return len(t.slots) - len(t.free) }

// add gives c its token.
func (t *connTable) add(c *conn) {
	t.generation++
	c.token = poller.Token{Slot: int32(len(t.slots)), Generation: t.generation}
	if last := len(t.free) - 1; last >= 0 {
		c.token.Slot, t.free = t.free[last], t.free[:last]
		t.slots[c.token.Slot] = c
	} else {
		t.slots = append(t.slots, c)
	}
}

func (t *connTable) remove(c *conn) {
	t.slots[c.token.Slot] = nil
	t.free = append(t.free, c.token.Slot)
}

// find returns nil if the token's conn has gone, even if its slot is in use again.
func (t *connTable) find(token poller.Token) *conn {
	if c := t.slots[token.Slot]; c != nil && c.token == token {
		return c
	}
	return nil
}

// all yields every conn. The caller may remove the one that it was given.
func (t *connTable) all() iter.Seq[*conn] {
	return func(yield func(*conn) bool) {
		for _, c := range t.slots {
			if c != nil && !yield(c) {
				return
			}
		}
	}
}

// Package places owns who may come in: it keeps count of players, of players
// from each address, and of the sockets that are open without a game.
//
// It knows nothing of sockets or games. As long as every open socket holds a
// Ticket, there are at most Limits.Players + Limits.Spare of them.
package places

import (
	"encoding/binary"
	"net/netip"
	"sync"
)

// Limits are the sizes of a Book.
type Limits struct {
	Players int
	PerAddr int // 0 for no limit
	Spare   int // sockets without a game: those of refused clients, and those that are closing
	Waits   int // refusals, among the spare, that wait to learn whether they may give their reason

	// With PerAddr, SparePerAddr keeps one address from taking all that is spare.
	SparePerAddr int
}

// A Ticket is what a socket holds.
type Ticket uint8

// The tickets.
const (
	None    Ticket = iota // the socket must be closed at once
	Spare                 // it may close in good order
	Waiting               // it may first wait for a greeting
	Place                 // it may have a game
)

// A Refusal says which limit a client has met.
type Refusal uint8

// The refusals.
const (
	Admitted Refusal = iota
	Full
	AddressFull
)

// A Book hands out tickets. Any goroutine may use it.
type Book struct {
	limits Limits

	mu     sync.Mutex
	held   [Place + 1]int
	byAddr map[uint64]share // it has no zeros
}

// A share is what one address holds.
type share struct{ places, spare int32 }

// New returns a Book with every ticket free.
func New(l Limits) *Book { return &Book{limits: l, byAddr: map[uint64]share{}} }

// Take returns the best ticket that a new client from addr can have. That is a
// Place, unless the client is refused.
func (b *Book) Take(addr netip.Addr) (t Ticket, why Refusal) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.limits.PerAddr > 0 && int(b.byAddr[owner(addr)].places) >= b.limits.PerAddr:
		why = AddressFull
	case b.held[Place] >= b.limits.Players:
		why = Full
	}
	switch {
	case why == Admitted:
		t = Place
	case !b.hasSpare(addr):
		t = None
	case b.held[Waiting] < b.limits.Waits:
		t = Waiting
	default:
		t = Spare
	}
	b.count(t, addr, 1)
	return t, why
}

// Finish exchanges the ticket of a client whose game or wait is over. Its place
// is then free for another, unless nothing is spare for its socket.
func (b *Book) Finish(t Ticket, addr netip.Addr) Ticket {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t == Place && !b.hasSpare(addr) {
		return t
	}
	b.count(t, addr, -1)
	b.count(Spare, addr, 1)
	return Spare
}

// Return takes back the ticket of a socket that has been closed.
func (b *Book) Return(t Ticket, addr netip.Addr) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.count(t, addr, -1)
}

func (b *Book) hasSpare(addr netip.Addr) bool {
	return b.held[Spare]+b.held[Waiting] < b.limits.Spare &&
		(b.limits.PerAddr == 0 || int(b.byAddr[owner(addr)].spare) < b.limits.SparePerAddr)
}

func (b *Book) count(t Ticket, addr netip.Addr, change int32) {
	if t == None {
		return
	}
	b.held[t] += int(change)
	key := owner(addr)
	s := b.byAddr[key]
	if t == Place {
		s.places += change
	} else {
		s.spare += change
	}
	if s == (share{}) {
		delete(b.byAddr, key)
	} else {
		b.byAddr[key] = s
	}
}

// owner stands for an IPv4 address, or for an IPv6 /64, which is the least that
// one subscriber gets. No peer's /64 starts with ff, the mark of multicast.
func owner(addr netip.Addr) uint64 {
	b := addr.As16()
	if addr.Unmap().Is4() {
		return 0xff<<56 | uint64(binary.BigEndian.Uint32(b[12:]))
	}
	return binary.BigEndian.Uint64(b[:])
}

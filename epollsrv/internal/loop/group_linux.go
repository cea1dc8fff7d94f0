// Package loop owns the server's sockets. One acceptor deals new connections to a few
// epoll loops, and each loop moves bytes between its connections and its shard.
//
// It knows nothing of the rules or the store, and parses no client's input. What it cannot decide by
// itself, it asks of a Handler. To learn how epoll is used, read loop_linux.go, and then
// conn_linux.go, read_linux.go and write_linux.go.
package loop

import (
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
)

// A Handler is what the loops ask of the rest of the server. A loop calls it on its own goroutine, so no method may block.
type Handler interface {
	// Screen ends the session of a client that is banned. It is called whenever more has become known of one.
	Screen(*Loop, *Conn)

	// Handshake starts the answer to a session that is Handshaking.
	Handshake(*Loop, *Conn)

	// Identify starts the check of a session that is Checking.
	Identify(*Loop, *Conn)

	// Home returns the loop that has the room for a request, or is to open it.
	Home(*Loop, *session.Request) *Loop

	// Locate is called on that loop. It reports whether the session must wait until Conn.Located, since its room may be on another server.
	Locate(*Loop, *Conn) (waits bool)

	// Store takes the games of a session that HasGames.
	Store(*Loop, *Conn)
}

// A Group is the acceptor and the loops of a server.
type Group struct {
	Loops    []*Loop
	Addrs    []netip.AddrPort // in the order of Config.Listeners
	Counters Counters

	config  Config
	handler Handler
	gate    *admission.Gate
	log     *logqueue.Queue
	started time.Time // every loop's clock counts from it, so a deadline holds on any of them

	acceptor  *acceptor
	listeners []socket.Listener
	proxyLog  logqueue.Limit
	probe     probe

	pausedAt    time.Duration // when the process that this one has replaced stopped its loops, or 0
	upgrading   sync.Mutex
	drain, stop event
}

// An event happens once, and any number may wait for it.
type event struct {
	fire  func()
	fired <-chan struct{}
}

func newEvent() event {
	c := make(chan struct{})
	return event{fire: sync.OnceFunc(func() { close(c) }), fired: c}
}

// Drain makes Run stop accepting, and return once the games in progress have finished.
func (g *Group) Drain() { g.drain.fire() }

// Stop makes Run end those games too.
func (g *Group) Stop() {
	g.drain.fire()
	g.stop.fire()
}

// Stopped returns a channel that Stop closes.
func (g *Group) Stopped() <-chan struct{} { return g.stop.fired }

// Draining reports whether Drain or Stop has been called.
func (g *Group) Draining() bool {
	select {
	case <-g.drain.fired:
		return true
	default:
		return false
	}
}

// Run serves until every socket is closed. Call it once, and then Close.
func (g *Group) Run() error {
	if g.pausedAt != 0 {
		g.carryOn()
	}

	// A failure in any goroutine takes the whole server down, in good order.
	errs := make([]error, 1+len(g.Loops))
	start := func(group *sync.WaitGroup, result *error, run func() error) {
		group.Go(func() {
			*result = run()
			if *result != nil {
				g.Stop()
			}
		})
	}
	var accepting, looping sync.WaitGroup
	start(&accepting, &errs[0], g.acceptor.run)
	for i, l := range g.Loops {
		start(&looping, &errs[1+i], l.run)
	}

	// The acceptor stops first, so no socket is handed to a loop that has gone.
	<-g.drain.fired
	g.upgrading.Lock()
	g.acceptor.stop()
	g.upgrading.Unlock()
	accepting.Wait()
	g.log.Log(slog.LevelInfo, "stopped accepting", slog.Int64("online", g.Counters.Players.Load()))
	g.tellLoops(draining)

	finished := make(chan struct{})
	go func() {
		looping.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-g.stop.fired:
		g.tellLoops(stopping)
		<-finished
	}
	return errors.Join(errs...)
}

func (g *Group) tellLoops(p phase) {
	for _, l := range g.Loops {
		l.inbox.setPhase(p)
	}
}

// Close frees all that Listen took.
func (g *Group) Close() {
	if g.acceptor != nil {
		g.acceptor.close()
	}
	for _, l := range g.Loops {
		l.close()
	}
}

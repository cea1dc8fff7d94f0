// Package loop owns the server's sockets. One acceptor deals new connections to a few
// epoll loops, and each loop moves bytes between its connections and its shard.
//
// It knows nothing of the rules, and parses no client's input. To learn how epoll is used, read
// loop_linux.go, and then conn_linux.go, read_linux.go and write_linux.go.
package loop

import (
	"errors"
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/socket"
	"netsnake/epollsrv/internal/store"
)

// A Server is the goroutines of a server, and what they have in common.
type Server struct {
	Addrs       []netip.AddrPort // in the order of Config.Listeners
	MaxPlayers  int              // the limit in force
	MaxConnRate int              // the same
	Counters    Counters

	games     *shard.Config
	timeouts  timeouts
	admission *admission.Controller
	gate      *gate
	log       *logqueue.Queue
	started   time.Time // every loop's clock counts from it, so a deadline holds on any of them

	roomSalt  string         // it is random, so nobody can pick names of rooms that load one loop
	pausedAt  *time.Duration // when the process that this one has replaced stopped its loops, if there was one
	upgrading sync.Mutex
	listeners []socket.Listener

	trustedProxies []netip.Prefix

	acceptor *acceptor
	loops    []*loop
	duelTurn atomic.Int32 // the loop that opens the next public duel
	scores   *scoreboard  // nil without a leaderboard
	store    *store.Store // the leaderboard, if it is one of those; else nil
	names    *nameChecker
	probe    probe

	cluster  operator.Cluster // nil for a server on its own
	searches atomic.Int32     // those that wait for its answer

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
func (s *Server) Drain() { s.drain.fire() }

// Stop makes Run end those games too.
func (s *Server) Stop() {
	s.drain.fire()
	s.stop.fire()
}

// Draining reports whether Drain or Stop has been called.
func (s *Server) Draining() bool {
	select {
	case <-s.drain.fired:
		return true
	default:
		return false
	}
}

// Run serves until every socket is closed, and then frees all that Listen took. Call it once.
func (s *Server) Run() (err error) {
	defer func() { err = errors.Join(err, s.close()) }()

	if s.pausedAt != nil {
		s.carryOn()
	}

	// A failure in any goroutine takes the whole server down, in good order.
	errs := make([]error, 1+len(s.loops))
	start := func(group *sync.WaitGroup, result *error, run func() error) {
		group.Go(func() {
			if *result = run(); *result != nil {
				s.Stop()
			}
		})
	}
	var accepting, looping sync.WaitGroup
	start(&accepting, &errs[0], s.acceptor.run)
	for i, l := range s.loops {
		start(&looping, &errs[1+i], l.run)
	}

	// The acceptor stops first, so no socket is handed to a loop that has gone.
	<-s.drain.fired
	s.upgrading.Lock()
	s.acceptor.stop()
	s.upgrading.Unlock()
	accepting.Wait()
	s.log.Log(slog.LevelInfo, "stopped accepting", slog.Int64("online", s.Counters.Players.Load()))
	s.tellLoops(draining)

	finished := make(chan struct{})
	go func() {
		looping.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-s.stop.fired:
		s.tellLoops(stopping)
		<-finished
	}
	return errors.Join(errs...)
}

func (s *Server) tellLoops(p phase) {
	for _, l := range s.loops {
		l.inbox.setPhase(p)
	}
}

// close runs when the acceptor and the loops have stopped. It fails if scores are lost.
func (s *Server) close() (err error) {
	if s.acceptor != nil {
		s.acceptor.close()
	}
	for _, l := range s.loops {
		l.close()
	}
	if s.names != nil {
		close(s.names.queue)
	}
	if s.scores != nil {
		err = s.scores.queue.Close(s.stop.fired)
	}
	s.log.Close()
	return err
}

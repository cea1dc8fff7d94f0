package epollsrv

import (
	"cmp"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/match"
	"netsnake/epollsrv/internal/places"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

const (
	// deadLinkLimit is how long a frame, or a keepalive probe, may go unacknowledged.
	deadLinkLimit = 15 * time.Second

	// The kernel would let a slow client's queue grow to 4 MiB of stale frames.
	// These allow for a long round trip, and keep what is waiting fresh.
	queuedFrames  = 8
	unsentFrames  = 2
	minSendBuffer = 32 << 10 // a small frame costs the kernel far more than its length

	// receiveBuffer is some seconds of input at the highest rate allowed.
	receiveBuffer = 16 << 10
)

// shared is what the goroutines of a server have in common.
type shared struct {
	matches *match.Config
	places  *places.Book
	log     *logqueue.Queue
	counts  counts
	loops   []*loop
	keeper  *keeper   // nil without a leaderboard
	started time.Time // the loops count from it, so a conn's times hold on any of them
}

// An engine is the goroutines of a server: one acceptor, and the loops.
type engine struct {
	shared
	server     *Server
	maxPlayers int
	acceptor   *acceptor
}

// open takes every resource that s needs, so that nothing is left to fail in Serve.
func (s *Server) open(c Config) (run func() error, err error) {
	files, err := fileLimit()
	if err != nil {
		return nil, err
	}
	tickets, err := shareFiles(c, files)
	if err != nil {
		return nil, err
	}
	logger := cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	e := &engine{
		shared: shared{matches: c.matches(), places: places.New(tickets), log: logqueue.New(logger.Handler()), started: time.Now()},
		server: s, maxPlayers: tickets.Players,
	}
	defer func() {
		if err != nil {
			e.close()
		}
	}()

	// Go's runtime opens an epoll instance of its own for a process's first
	// timer, and dies if players have taken every descriptor by then.
	time.AfterFunc(time.Hour, func() {}).Stop()

	if c.Leaderboard != nil {
		e.keeper = startKeeper(&e.shared, c.Leaderboard)
		e.matches.Scores = e.keeper.messages
	}
	for range c.Loops {
		l, err := newLoop(&e.shared)
		if err != nil {
			return nil, err
		}
		e.loops = append(e.loops, l)
	}
	if e.acceptor, err = newAcceptor(&e.shared); err != nil {
		return nil, err
	}

	frame := c.Dialect.FrameLength()
	limits := socket.Limits{
		ReceiveBuffer: receiveBuffer,
		SendBuffer:    max(queuedFrames*frame, minSendBuffer),
		Unsent:        unsentFrames * frame,
		DeadLink:      deadLinkLimit,
	}
	for _, l := range c.Listeners {
		addr, err := net.ResolveTCPAddr("tcp", l.Addr)
		if err != nil {
			return nil, err
		}
		bound, err := e.acceptor.listen(addr, cmp.Or(l.Mode, wire.Solo), limits)
		if err != nil {
			return nil, err
		}
		s.addrs = append(s.addrs, bound)
	}
	s.stats, s.playing = e.stats, e.playing
	return e.run, nil
}

func (e *engine) stats() Stats {
	s := e.counts.stats()
	s.MaxPlayers, s.DroppedLogs = e.maxPlayers, e.log.Dropped()
	select {
	case <-e.server.drain.fired:
		s.Draining = true
	default:
	}
	for _, l := range e.loops {
		l.ticks.addTo(&s)
		s.Rooms += int(l.lobby.Rooms.Load())
	}
	return s
}

func (e *engine) run() error {
	defer e.close()
	s := e.server

	// A failure in any goroutine takes the whole server down, in good order.
	errs := make([]error, 1+len(e.loops))
	start := func(group *sync.WaitGroup, result *error, run func() error) {
		group.Go(func() {
			*result = run()
			if *result != nil {
				s.drain.fire()
				s.end.fire()
			}
		})
	}
	var accepting, looping sync.WaitGroup
	start(&accepting, &errs[0], e.acceptor.run)
	for i, l := range e.loops {
		start(&looping, &errs[1+i], l.run)
	}

	// The acceptor stops first, so no socket is handed to a loop that has gone.
	<-s.drain.fired
	e.acceptor.stop()
	accepting.Wait()
	e.log.Log(slog.LevelInfo, "stopped accepting", slog.Int64("online", e.counts.players.Load()))
	e.tellLoops(draining)

	finished := make(chan struct{})
	go func() {
		looping.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-s.end.fired:
		e.tellLoops(stopping)
		<-finished
	}
	return errors.Join(errs...)
}

func (e *engine) tellLoops(p phase) {
	for _, l := range e.loops {
		l.inbox.setPhase(p)
	}
}

// close runs when the acceptor and the loops have stopped.
func (e *engine) close() {
	if e.acceptor != nil {
		e.acceptor.close()
	}
	for _, l := range e.loops {
		l.close()
	}
	if e.keeper != nil {
		e.keeper.close()
	}
	e.log.Close()
}

// Package loop owns the server's sockets. One acceptor deals new connections to a few
// epoll loops, and each loop moves bytes between its connections and its shard.
//
// It knows nothing of games or of what the bytes mean. To learn how epoll is used, read
// loop_linux.go, and then conn_linux.go, read_linux.go and write_linux.go.
package loop

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/operator"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/socket"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

const (
	// deadLinkLimit is how long a frame, or a keepalive probe, may go unacknowledged.
	deadLinkLimit = 15 * time.Second

	// The kernel counts a closed window as a dead link too. So in a very slow game, the limit
	// is this many ticks: by then a write has come up short, and holdEnding has raised it.
	deadLinkTicks = unsentFrames + 2

	// The kernel would let a slow client's queue grow to 4 MiB of stale frames.
	// These allow for a long round trip, and keep what is waiting fresh.
	queuedFrames  = 8
	unsentFrames  = 2
	minSendBuffer = 32 << 10 // a small frame costs the kernel far more than its length

	// receiveBuffer is some seconds of input at the highest rate allowed.
	receiveBuffer = 16 << 10
)

// Config is a valid epollsrv.Config, which explains the fields, in this package's terms.
type Config struct {
	Listeners                     []Listener
	TrustedProxies                []netip.Prefix
	Games                         shard.Config // Listen sets its Scores and Players
	Leaderboard                   Leaderboard  // nil for none
	Loops, MaxPlayers, MaxPerAddr int
	MaxConnRate                   int              // 0 for no limit
	Cluster                       operator.Cluster // these three are an operator.Link's
	State                         []byte
	Trial                         bool
	Log                           slog.Handler
}

// A Listener is an address, and the mode that is played there.
type Listener struct {
	Addr  string
	Mode  wire.Mode
	Room  string
	Proxy bool
}

// A Server is the goroutines of a server, and what they have in common.
type Server struct {
	Addrs       []netip.AddrPort // in the order of Config.Listeners
	MaxPlayers  int              // the limit in force
	MaxConnRate int              // the same
	Counters    Counters

	games     *shard.Config
	timeouts  timeouts
	admission *admission.Controller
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
	scores   *scoreWriter // nil without a leaderboard
	store    *store.Store // the leaderboard, if it is one of those; else nil, and so is names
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

// Listen takes every resource that a server needs, so that nothing is left to fail in Run.
func Listen(c Config) (*Server, error) {
	saved, err := decodeState(&c)
	if err != nil {
		return nil, err
	}
	started := time.Now()
	if saved != nil { // a token names its loop, and a room's name hashes to one, so their number must stay
		c.Loops, started = len(saved.Loops), started.Add(saved.Epoch-monotonicClock())
	}
	files, err := fileLimit()
	if err != nil {
		return nil, err
	}
	limits, err := divideFiles(c, files)
	if err != nil {
		return nil, err
	}

	// Go's runtime opens an epoll instance of its own for a process's first
	// timer, and dies if players have taken every descriptor by then.
	time.AfterFunc(time.Hour, func() {}).Stop()

	s := &Server{
		MaxPlayers: limits.Players, MaxConnRate: c.MaxConnRate,
		games: &c.Games, timeouts: defaultTimeouts, admission: admission.New(limits), log: logqueue.New(c.Log), started: started,
		roomSalt: rand.Text(), trustedProxies: c.TrustedProxies, drain: newEvent(), stop: newEvent(),
	}
	if err := s.open(c, saved); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *Server) open(c Config, saved *state) (err error) {
	if c.Leaderboard != nil {
		s.store, _ = c.Leaderboard.(*store.Store)
		s.scores = startScoreWriter(s, c.Leaderboard)
		s.games.Scores = s.scores.messages
	}
	if s.store != nil {
		s.names, s.games.OwnedNames = startNameChecker(s.store), true
	}
	if s.cluster = c.Cluster; s.cluster != nil {
		s.games.Node, s.games.OtherRooms = s.cluster.Tag(), s.cluster.Rooms
	}
	s.games.Players = func() int { return int(s.Counters.Players.Load()) }
	for range c.Loops {
		l, err := newLoop(s)
		if err != nil {
			return err
		}
		s.loops = append(s.loops, l)
	}
	if saved != nil {
		if err := s.restore(saved, c.Trial); err != nil {
			return err
		}
	}
	var counts []*room.Counts
	for _, l := range s.loops {
		counts = append(counts, l.counts())
	}
	for _, l := range s.loops {
		l.shard.Lobby().Neighbours = counts
	}
	if s.store != nil {
		s.store.OnChange(s.storeChanged)
	}
	if s.acceptor, err = newAcceptor(s); err != nil || c.Trial {
		return err
	}
	for i, l := range c.Listeners {
		var listener socket.Listener
		if saved != nil {
			listener = saved.Listeners[i]
		} else if listener, err = s.listen(l); err != nil {
			return err
		}
		s.listeners, s.Addrs = append(s.listeners, listener), append(s.Addrs, listener.Addr)
		if err := s.acceptor.add(listener, l); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) listen(l Listener) (socket.Listener, error) {
	addr, err := net.ResolveTCPAddr("tcp", l.Addr)
	if err != nil {
		return socket.Listener{}, err
	}
	frame := s.games.Dialect.FrameLength()
	limits := socket.Limits{
		ReceiveBuffer: receiveBuffer,
		SendBuffer:    max(queuedFrames*frame, minSendBuffer),
		Unsent:        unsentFrames * frame,
		DeadLink:      max(deadLinkLimit, deadLinkTicks*s.games.Delay),
	}
	if l.Proxy {
		limits.AwaitData = proxyHeaderWait
	}
	return socket.Listen(addr, limits)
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
func (s *Server) Run() error {
	defer s.close()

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

// close runs when the acceptor and the loops have stopped.
func (s *Server) close() {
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
		s.scores.close()
	}
	s.log.Close()
}

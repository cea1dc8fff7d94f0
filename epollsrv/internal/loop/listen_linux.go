package loop

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/netip"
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
	Cluster                       operator.Cluster // these four are an operator.Link's
	State                         []byte
	Trial                         bool
	SpoolDir                      string
	Log                           slog.Handler
}

// A Listener is an address, and the mode that is played there.
type Listener struct {
	Addr  string
	Mode  wire.Mode
	Room  string
	Proxy bool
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
	s.gate = &gate{server: s, rate: admission.NewRate(c.MaxConnRate)}
	if err := s.open(c, saved); err != nil {
		s.Stop()
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func (s *Server) open(c Config, saved *state) (err error) {
	if c.Leaderboard != nil {
		s.store, _ = c.Leaderboard.(*store.Store)
		s.scores, err = openScoreboard(s, c)
		if err != nil {
			return err
		}
		s.games.Scores = s.scores.messages
	}
	if !s.games.Local {
		s.names, s.games.ChecksKeys = startNameChecker(s.store), true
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

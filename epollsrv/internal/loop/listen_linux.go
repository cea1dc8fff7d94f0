package loop

import (
	"net"
	"net/netip"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/shard"
	"netsnake/epollsrv/internal/socket"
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

// Config describes a Group. Package epollsrv explains the fields.
type Config struct {
	Listeners      []Listener
	TrustedProxies []netip.Prefix
	Loops          int
	Games          *shard.Config
	Timeouts       Timeouts
}

// A Listener is an address, and the mode that is played there.
type Listener struct {
	Addr  string
	Mode  wire.Mode
	Room  string
	Proxy bool
}

// NewGroup returns a Group whose loops have no connections. Call Listen or Inherit next. It must be closed, even after an error.
func NewGroup(c Config, handler Handler, gate *admission.Gate, log *logqueue.Queue) (g *Group, err error) {
	// Go's runtime opens an epoll instance of its own for a process's first
	// timer, and dies if players have taken every descriptor by then.
	time.AfterFunc(time.Hour, func() {}).Stop()

	g = &Group{config: c, handler: handler, gate: gate, log: log, started: time.Now(), drain: newEvent(), stop: newEvent()}
	var counts []*room.Counts
	for range c.Loops {
		l, err := newLoop(g)
		if err != nil {
			return g, err
		}
		g.Loops, counts = append(g.Loops, l), append(counts, &l.Shard.Lobby().Counts)
	}
	for _, l := range g.Loops {
		l.Shard.Lobby().Neighbours = counts
	}
	g.acceptor, err = newAcceptor(g)
	return g, err
}

// Listen opens the addresses, so that nothing is left to fail in Run.
func (g *Group) Listen() error {
	for _, config := range g.config.Listeners {
		l, err := g.listen(config)
		if err != nil {
			return err
		}
		if err := g.addListener(l, config); err != nil {
			return err
		}
	}
	return nil
}

func (g *Group) addListener(l socket.Listener, config Listener) error {
	g.listeners, g.Addrs = append(g.listeners, l), append(g.Addrs, l.Addr)
	return g.acceptor.add(l, config)
}

func (g *Group) listen(l Listener) (socket.Listener, error) {
	addr, err := net.ResolveTCPAddr("tcp", l.Addr)
	if err != nil {
		return socket.Listener{}, err
	}
	frame := g.config.Games.Dialect.FrameLength()
	limits := socket.Limits{
		ReceiveBuffer: receiveBuffer,
		SendBuffer:    max(queuedFrames*frame, minSendBuffer),
		Unsent:        unsentFrames * frame,
		DeadLink:      max(deadLinkLimit, deadLinkTicks*g.config.Games.Delay),
	}
	if l.Proxy {
		limits.AwaitData = proxyHeaderWait
	}
	return socket.Listen(addr, limits)
}

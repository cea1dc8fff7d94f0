package loop

import (
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

const (
	// acceptBatch keeps a rush on one listener from starving the others.
	acceptBatch = 64

	// backlogBatches cover a listener's usual backlog, of 4,096.
	backlogBatches = 64

	// acceptPause follows a failed accept. With no descriptor to spare the
	// listener stays readable, and trying again at once would spin.
	acceptPause = 100 * time.Millisecond
)

type listener struct {
	socket.Listener
	game  session.Listener
	proxy bool // its connections start with a PROXY header
}

// An acceptor hands new sockets to the loops in turn, each with its slot.
type acceptor struct {
	group     *Group
	poller    *poller.Poller
	listeners []listener
	lastLoop  int  // the one that had the latest socket
	failing   bool // a failed accept has been logged, and the backlog has not been empty since

	pause    pauseRequest
	stopping atomic.Bool
}

func newAcceptor(g *Group) (*acceptor, error) {
	p, err := poller.New()
	if err != nil {
		return nil, err
	}
	return &acceptor{group: g, poller: p}, nil
}

func (a *acceptor) add(l socket.Listener, config Listener) error {
	token := poller.Token{Index: int32(len(a.listeners))}
	a.listeners = append(a.listeners, listener{l, session.Listener{Mode: config.Mode, Room: config.Room}, config.Proxy})
	return a.poller.Add(l.FD, token, poller.Read)
}

func (a *acceptor) run() error {
	defer a.closeListeners()
	for {
		events, _, err := a.poller.Wait(poller.Forever)
		a.pause.honour()
		if a.stopping.Load() {
			a.acceptBacklog()
			return err
		}
		if err != nil {
			return err
		}
		for _, e := range events {
			a.accept(a.listeners[e.Index])
		}
	}
}

// acceptBacklog takes the clients that have already connected. Closing a listener would reset them.
func (a *acceptor) acceptBacklog() {
	for _, l := range a.listeners {
		for range backlogBatches {
			if !a.accept(l) {
				break
			}
		}
	}
}

// accept takes one batch of l's clients, and reports whether more may be waiting.
func (a *acceptor) accept(l listener) (more bool) {
	for range acceptBatch {
		sock, peer, err := l.Accept()
		if errors.Is(err, socket.ErrNoneWaiting) {
			a.failing = false
			return false
		}
		if err != nil {
			if !a.failing {
				a.group.log.Log(slog.LevelWarn, "cannot accept more players for now", slog.String("error", err.Error()))
			}
			a.failing = true
			a.group.Counters.AcceptErrors.Add(1)
			time.Sleep(acceptPause)
			return false
		}
		c := arrival{sock: sock, peer: peer, game: l.game}
		if l.proxy {
			a.dispatchProxied(c)
		} else {
			c.slot, c.refusal = a.group.gate.Admit(peer)
			a.dispatch(c)
		}
	}
	return true
}

// dispatch hands c to the next loop. With no slot, it gets a bare game over.
func (a *acceptor) dispatch(c arrival) {
	a.lastLoop = (a.lastLoop + 1) % len(a.group.Loops)
	if c.slot == admission.None || !a.group.Loops[a.lastLoop].inbox.deliver(c) {
		_, _ = c.sock.Write(wire.AppendWord(nil, wire.GameOver)) // fails only if it has gone
		c.sock.Close()
		a.group.gate.Return(c.slot, c.peer.Addr())
	}
}

// stop makes run return. It is the only method for other goroutines.
func (a *acceptor) stop() {
	a.stopping.Store(true)
	a.poller.Wake()
}

func (a *acceptor) closeListeners() {
	for _, l := range a.listeners {
		l.Close()
	}
	a.listeners = nil
}

func (a *acceptor) close() {
	a.closeListeners()
	a.poller.Close()
}

package epollsrv

import (
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"netsnake/epollsrv/internal/logqueue"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

const (
	// acceptBatch keeps a rush on one listener from starving the others.
	acceptBatch = 64

	// acceptPause follows a failed accept. With no descriptor to spare the
	// listener stays readable, and trying again at once would spin.
	acceptPause = 100 * time.Millisecond
)

type listener struct {
	socket.Listener
	mode wire.Mode
}

// An acceptor deals new sockets to the loops in turn.
type acceptor struct {
	poller    *poller.Poller
	listeners []listener
	loops     []*loop
	turn      int
	log       *logqueue.Queue
	failing   bool // logged, and connections have been waiting ever since
}

func newAcceptor(loops []*loop, log *logqueue.Queue) (*acceptor, error) {
	p, err := poller.New()
	if err != nil {
		return nil, err
	}
	return &acceptor{poller: p, loops: loops, log: log}, nil
}

func (a *acceptor) listen(addr *net.TCPAddr, mode wire.Mode, limits socket.Limits) (netip.AddrPort, error) {
	l, err := socket.Listen(addr, limits)
	if err != nil {
		return netip.AddrPort{}, err
	}
	token := poller.Token{Slot: int32(len(a.listeners))}
	a.listeners = append(a.listeners, listener{l, mode})
	return l.Addr, a.poller.Add(l.FD, token, poller.Read)
}

func (a *acceptor) run() error {
	defer a.closeListeners()
	for {
		events, stopped, err := a.poller.Wait(poller.Forever)
		if stopped || err != nil {
			return err
		}
		for _, e := range events {
			a.accept(a.listeners[e.Slot])
		}
	}
}

func (a *acceptor) accept(l listener) {
	for range acceptBatch {
		sock, peer, err := l.Accept()
		if errors.Is(err, socket.ErrNoneWaiting) {
			a.failing = false
			return
		}
		if err != nil {
			if !a.failing {
				a.log.Log(slog.LevelWarn, "cannot accept more players for now", slog.String("error", err.Error()))
			}
			a.failing = true
			time.Sleep(acceptPause)
			return
		}
		a.loops[a.turn].inbox.deliver(arrival{sock, peer, l.mode})
		a.turn = (a.turn + 1) % len(a.loops)
	}
}

// stop makes run return. It is the only method for other goroutines.
func (a *acceptor) stop() { a.poller.Wake() }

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

package web

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"netsnake/client/internal/proxy"
)

// sendBuffer bounds what the kernel keeps for a download that has stalled. It still lets the client come in a few seconds from far away.
const sendBuffer = 128 << 10

// A limitedListener closes the connections that are over a limit, and throttles the rest.
type limitedListener struct {
	*net.TCPListener
	ctx    context.Context
	server *server

	total atomic.Int64
	open  openCounts
}

// A limitedConn is counted until it is closed.
type limitedConn struct {
	net.Conn
	tcp     *net.TCPConn
	peer    netip.AddrPort
	release func()
}

func (c *limitedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

func (l *limitedListener) Accept() (net.Conn, error) {
	for {
		tcp, err := l.AcceptTCP()
		if err != nil {
			return nil, err
		}
		peer := proxy.AddrPort(tcp.RemoteAddr())
		if l.take(peer.Addr()) {
			_ = tcp.SetWriteBuffer(sendBuffer) // if not, the system's own size holds
			release := sync.OnceFunc(func() { l.release(peer.Addr()) })
			return &limitedConn{proxy.Throttle(l.ctx, tcp), tcp, peer, release}, nil
		}
		l.server.logRefusal(peer, "too many connections")
		tcp.Close()
	}
}

// take counts a connection, unless it is over a limit.
func (l *limitedListener) take(addr netip.Addr) bool {
	limit := l.server.MaxPerAddr
	if l.server.trusts(addr) { // its connections are many players', whose requests ServeHTTP counts
		limit = 0
	}
	if l.total.Load() >= int64(l.server.MaxConns) || !l.open.take(addr, limit) {
		return false
	}
	l.total.Add(1)
	return true
}

func (l *limitedListener) release(addr netip.Addr) {
	l.open.release(addr)
	l.total.Add(-1)
}

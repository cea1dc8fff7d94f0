package loop

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"

	"netsnake/epollsrv/internal/admission"
	"netsnake/epollsrv/internal/socket"
)

const (
	// proxyHeaderWait is how long the kernel holds a connection back for its header, unless it has used a SYN cookie.
	proxyHeaderWait = time.Second

	// maxProxyHeader has room for the fields that a balancer adds about TLS.
	maxProxyHeader = 2048
)

var (
	errUntrustedProxy = errors.New("its address is not trusted to send a PROXY header")
	errBadHeader      = errors.New("it sent no whole PROXY header")
	errNoHeaderYet    = errors.New("the PROXY header has yet to come")
)

// dispatchProxied is dispatch for a socket that starts with a PROXY header. If that has yet to come, the game
// starts without it: some proxies send it only with the client's first bytes, and a classic client waits for a frame.
func (a *acceptor) dispatchProxied(c arrival) {
	g, proxy := a.group, c.peer
	err := errUntrustedProxy
	if slices.ContainsFunc(g.config.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(proxy.Addr()) }) {
		c.peer, err = readProxyHeader(c.sock, proxy)
	}
	switch {
	case err == nil:
		c.slot, c.refusal = g.gate.Admit(c.peer)
	case errors.Is(err, errNoHeaderYet):
		c.awaitsHeader = true
		c.slot, c.refusal = g.gate.AdmitProxy(proxy)
	default:
		g.logBadProxy(proxy, err)
		c.sock.Close()
		return
	}
	a.dispatch(c)
}

// readLateHeader applies the bans and limits to the address in a header that has come after c was admitted.
func (l *Loop) readLateHeader(c *Conn) error {
	g, proxy := l.group, c.peer
	peer, err := readProxyHeader(c.sock, proxy.AddrPort())
	if errors.Is(err, errNoHeaderYet) {
		return nil
	}
	if err != nil {
		g.logBadProxy(peer, err)
		return err
	}
	c.peer, c.awaitsHeader = addressOf(peer), false
	g.log.Log(slog.LevelInfo, "proxied", client(c.peer), slog.String("through", proxy.String()))
	g.gate.Return(c.slot, proxy.Addr())
	if c.state != active {
		g.gate.Restore(c.slot, peer.Addr())
		return nil
	}
	slot, refusal := g.gate.Admit(peer)
	c.slot = slot
	c.Session.SetOrigin(admission.Origin(peer.Addr()))
	if refusal != nil {
		l.Shard.Close(c.Session)
		g.Counters.Players.Add(-1)
		c.Session, c.state = l.refuse(*refusal, slot), refusing
		c.Session.Conn = c.token.Index
	}
	return nil
}

// logBadProxy leaves out one that has only checked the port, and gone.
func (g *Group) logBadProxy(proxy netip.AddrPort, err error) {
	if errors.Is(err, errUntrustedProxy) || errors.Is(err, errBadHeader) {
		g.log.Warn(&g.proxyLog, "refused a proxy", client(addressOf(proxy)), slog.String("error", err.Error()))
	}
}

// readProxyHeader takes the header off a socket, and returns the client that it names, or else the proxy itself.
// It never waits, so a proxy must send its header in one piece.
func readProxyHeader(sock socket.Conn, proxy netip.AddrPort) (peer netip.AddrPort, err error) {
	var buffer [maxProxyHeader]byte
	n, err := sock.Peek(buffer[:])
	switch {
	case err != nil:
		return proxy, err
	case n == 0:
		return proxy, errNoHeaderYet
	}
	reader := bufio.NewReaderSize(bytes.NewReader(buffer[:n]), maxProxyHeader)
	header, err := proxyproto.Read(reader)
	if err != nil {
		return proxy, fmt.Errorf("%w: %w", errBadHeader, err)
	}
	peer = proxy
	if source, _, ok := header.TCPAddrs(); ok && !header.Command.IsLocal() {
		peer = netip.AddrPortFrom(source.AddrPort().Addr().Unmap(), source.AddrPort().Port())
	}
	_, err = sock.Read(buffer[:n-reader.Buffered()])
	return peer, err
}

// looksProxied reports whether a connection's first bytes are a PROXY header.
func looksProxied(first []byte) bool {
	return bytes.HasPrefix(first, proxyproto.SIGV1) || bytes.HasPrefix(first, proxyproto.SIGV2)
}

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
)

const (
	// proxyHeaderWait is how long the kernel holds a connection back for its header.
	proxyHeaderWait = 3 * time.Second

	// maxProxyHeader has room for the fields that a balancer adds about TLS.
	maxProxyHeader = 2048
)

var (
	errUntrustedProxy = errors.New("its address is not trusted to send a PROXY header")
	errHealthCheck    = errors.New("the proxy is only checking the port")
)

// unproxy takes the PROXY header off a new socket, and makes its peer the client that this names.
// If it cannot, it closes the socket and reports false.
func (a *acceptor) unproxy(c *arrival) bool {
	err := a.readProxyHeader(c)
	if err == nil {
		return true
	}
	if c.sock.Close(); errors.Is(err, errHealthCheck) {
		return false
	}
	if unlogged, ok := a.proxyLog.allow(time.Since(a.server.started)); ok {
		a.server.log.Log(slog.LevelWarn, "refused a proxy", client(addressOf(c.peer)), slog.String("error", err.Error()), unlogged)
	}
	return false
}

// readProxyHeader never waits. The listener accepts a connection only once it has data, and a proxy must send its header in one piece.
func (a *acceptor) readProxyHeader(c *arrival) error {
	if !slices.ContainsFunc(a.server.trustedProxies, func(p netip.Prefix) bool { return p.Contains(c.peer.Addr()) }) {
		return errUntrustedProxy
	}
	var buffer [maxProxyHeader]byte
	n, err := c.sock.Peek(buffer[:])
	if err != nil {
		return errHealthCheck
	}
	reader := bufio.NewReaderSize(bytes.NewReader(buffer[:n]), maxProxyHeader)
	header, err := proxyproto.Read(reader)
	switch {
	case err != nil:
		return fmt.Errorf("it sent no whole PROXY header: %w", err)
	case header.Version == 2 && header.Command.IsLocal():
		return errHealthCheck
	}
	if source, _, ok := header.TCPAddrs(); ok {
		c.peer = netip.AddrPortFrom(source.AddrPort().Addr().Unmap(), source.AddrPort().Port())
	}
	_, err = c.sock.Read(buffer[:n-reader.Buffered()])
	return err
}

// looksProxied reports whether a connection's first bytes are a PROXY header.
func looksProxied(first []byte) bool {
	return bytes.HasPrefix(first, proxyproto.SIGV1) || bytes.HasPrefix(first, proxyproto.SIGV2)
}

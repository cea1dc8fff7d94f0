package gateway

import (
	"context"
	"errors"
	"net"
	"net/netip"

	"github.com/pires/go-proxyproto"

	"netsnake/client/internal/link"
)

// A Dialer connects to the game server, for a player who has reached the gateway's address to from the address from.
type Dialer func(ctx context.Context, from, to netip.AddrPort) (net.Conn, error)

// DialProxied is for a listener that wants a PROXY header, which names the player's address.
func DialProxied(addr string) Dialer {
	return func(ctx context.Context, from, to netip.AddrPort) (net.Conn, error) {
		conn, err := link.DialTCP(ctx, addr)
		if err != nil {
			return nil, err
		}
		header, err := proxyproto.HeaderProxyFromAddrs(2, net.TCPAddrFromAddrPort(from), net.TCPAddrFromAddrPort(to)).Format()
		if err == nil {
			_, err = conn.Write(header) // in one piece, as the server requires
		}
		if err != nil {
			conn.Close()
			return nil, err
		}
		return conn, nil
	}
}

// dial is the session's link.Dialer. The pages know the game server by the gateway's Name, and
// have no way to type an address. So any other is the PROXY port of a node that the server has sent the player to.
func (s *session) dial(ctx context.Context, to link.Target) (net.Conn, error) {
	dial := DialProxied(to.Addr)
	switch to.Addr {
	case s.gateway.Name:
		dial = s.gateway.Dial
	case "":
		return nil, errors.ErrUnsupported // a session runs no server of its own
	}
	return dial(ctx, s.peer, addrPort(s.tcp.LocalAddr()))
}

package epollsrv

import (
	"context"
	"net"
)

func startLocal(c Config) (net.Conn, error) {
	s, err := Listen(c)
	if err != nil {
		return nil, err
	}
	local := &localConn{server: s}
	local.TCPConn, err = net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(s.addrs[0]))
	if err != nil {
		local.stopServer()
		return nil, err
	}
	go func() { _ = s.Serve() }() // if it fails, the player finds the connection closed
	return local, nil
}

// A localConn takes its server down with it.
type localConn struct {
	*net.TCPConn
	server *Server
}

func (c *localConn) Close() error {
	defer c.stopServer()
	return c.TCPConn.Close()
}

func (c *localConn) stopServer() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_ = c.server.Shutdown(ctx) // says only that ctx has ended
}

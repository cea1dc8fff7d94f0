package link

import (
	"context"
	"net"
	"time"
)

// A Dialer connects to the server at addr, or starts a local game if addr is empty.
type Dialer func(ctx context.Context, addr string) (net.Conn, error)

// DialTCP connects to a server on the network. Its errors are worded for the player.
func DialTCP(ctx context.Context, addr string) (net.Conn, error) {
	// Go sets TCP_NODELAY itself. The probes find a dead link in 15 s, even in a pause.
	d := net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 5}}
	conn, err := d.DialContext(ctx, "tcp", addr)
	return conn, explainDial(err)
}

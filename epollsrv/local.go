package epollsrv

import "net"

// Local starts one game inside this process, and returns the player's
// connection to it. Closing that frees everything. c's Listeners and
// Loops are not used.
//
// On Linux this is the real server, on a loopback port. Elsewhere the same
// match runs over an in-memory connection, and logs nothing.
func Local(c Config) (net.Conn, error) {
	c.Listeners, c.Loops = []Listener{{Addr: "127.0.0.1:0"}}, 1
	return startLocal(c)
}

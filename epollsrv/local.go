package epollsrv

import "net"

// Local starts one game inside this process, and returns the player's
// connection to it. Closing that frees everything. c's Listeners, Loops, MaxPlayers
// and Leaderboard are not used, and a duel that is due a bot gets it at once. A live
// session cannot be resumed, since no second connection reaches it.
//
// On Linux this is the real server, on a loopback port that takes nobody else.
// Elsewhere the same sessions and rooms run over an in-memory connection, with no log.
func Local(c Config) (net.Conn, error) {
	c.Listeners, c.Loops, c.MaxPlayers = []Listener{{Addr: "127.0.0.1:0"}}, 1, 1
	c.local = true
	return startLocal(c)
}

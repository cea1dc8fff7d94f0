package play

import (
	"net"
	"strconv"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/play/replay"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// maxRedirects is how many are followed on the way to a game. One is enough, unless a room is changing nodes.
const maxRedirects = 3

// A route is the way to a game on a cluster, which may be on a node other than the one that was asked. It is a live.Link.
type route struct {
	Conn
	server    link.Target
	node      string // empty until there has been a redirect
	redirects int
	attempts  int // to reconnect, since the last answer
	recorder  *replay.Recorder

	fingerprint string // of the server that was asked first
	encrypted   bool   // the handshake of this connection is over
}

// Send also shows that a handshake is over, since a live.Client sends nothing during one.
func (r *route) Send(b []byte) {
	r.encrypted = true
	r.Conn.Send(b)
}

// Connect tries the node and the server's own address in turn, since either may have died.
func (r *route) Connect(hello []byte) {
	r.recorder.Receive(link.Event{End: true, Err: replay.ErrLinkLost}) // a link that merely falls silent has no last event
	r.attempts++
	r.encrypted = false
	to := r.server
	if r.node != "" && r.attempts%2 == 1 {
		to.Addr = r.node
	}
	r.Conn.Connect(to, hello)
}

// redirect returns the address in a goodbye that the game should follow, or nothing. It
// ends the game of a player who could reach that node only under the gateway's address.
func (c *Controller) redirect(m wire.Message) (addr string) {
	goodbye, _ := m.(wire.Goodbye)
	if goodbye.Reason != wire.Moved || goodbye.Node == "" || c.request.Local() || c.route.redirects >= maxRedirects && !c.isResuming() {
		return ""
	}
	if !c.route.encrypted && !c.request.plain() { // anybody on the way could have sent it
		return ""
	}
	addr, _ = link.ParseAddress([]string{goodbye.Node}) // a bad one leaves the goodbye to be shown
	if addr == "" || !c.request.Proxied {
		return addr
	}
	host, _, _ := net.SplitHostPort(addr)
	proxyAddr, err := link.ParseAddress([]string{host, strconv.Itoa(goodbye.ProxyPort)})
	if err != nil {
		c.game.End(i18n.Errorf("the game is on %s, which takes no players from SSH (its host must give it --listen-proxy)", addr))
		c.game.Link = model.LinkHealth{}
	}
	return proxyAddr
}

func (c *Controller) isResuming() bool { return c.game.Link.State == model.Reconnecting }

// follow reports whether it has replaced the link. A resume instead goes to the node with its next
// attempt, of which there are two a second until the server would have stopped waiting.
func (c *Controller) follow(addr string) (replaced bool) {
	c.route.node, c.route.attempts = addr, 0
	if c.isResuming() {
		return false
	}
	c.route.redirects++
	c.restart()
	c.connect(link.Target{Addr: addr})
	return true
}

package gateway

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/pires/go-proxyproto"

	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

// redirecting gives a gateway a game server that sends every player to another node.
func redirecting(moved wire.Goodbye) func(*Gateway) {
	return func(g *Gateway) {
		g.Dial = func(context.Context, netip.AddrPort, netip.AddrPort) (net.Conn, error) {
			client, server := net.Pipe()
			go answerWith(server, moved)
			return client, nil
		}
	}
}

// answerWith encrypts a link, and sends one message on it.
func answerWith(conn net.Conn, m wire.Message) {
	defer conn.Close()
	reader := bufio.NewReader(conn)
	_, _ = reader.ReadString('d') // the key for right, which follows the greeting
	_, _ = reader.Discard(3)
	welcome := wire.AppendMessage(nil, wire.Welcome{Live: live.Version, Encryption: wire.EncryptionVersion})
	_, _ = conn.Write(welcome)
	_, first, _ := wire.NewDecoder(reader).Receive()
	offer, _ := first.(wire.Handshake)
	reply, link, err := secure.NewServerKey(secure.RandomKey(), true).Answer(welcome[4:], offer)
	if err != nil {
		return
	}
	_, _ = conn.Write(wire.AppendMessage(nil, reply))
	_, _ = reader.Peek(1) // the request
	_, _ = conn.Write(link.Seal(nil, wire.AppendMessage(nil, m)))
	_, _ = io.Copy(io.Discard, reader)
}

func listenAsNode(t *testing.T) *net.TCPListener {
	t.Helper()
	node, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	t.Cleanup(func() { _ = node.Close() })
	return node
}

func TestRedirectNamesThePlayerToTheOtherNode(t *testing.T) {
	public, proxied := listenAsNode(t), listenAsNode(t)
	f := newFixture(t, redirecting(wire.Goodbye{Reason: wire.Moved, Node: public.Addr().String(), ProxyPort: proxied.Addr().(*net.TCPAddr).Port}))
	client := f.connect("bob")
	f.start(client, "arena den")
	must(t, proxied.SetDeadline(time.Now().Add(time.Minute)))
	conn, err := proxied.Accept()
	must(t, err)
	defer conn.Close()
	header, err := proxyproto.Read(bufio.NewReader(conn))
	must(t, err)
	if got, want := header.SourceAddr.String(), client.LocalAddr().String(); got != want {
		t.Errorf("the node was told of %s, and the player is at %s", got, want)
	}
}

func TestRedirectToANodeWithNoProxyPortIsExplained(t *testing.T) {
	node := listenAsNode(t).Addr().String()
	f := newFixture(t, redirecting(wire.Goodbye{Reason: wire.Moved, Node: node}))
	f.start(f.connect("bob"), "arena den").ends(1, "the game is on "+node+", which takes no players from SSH (its host must give it --listen-proxy)")
}

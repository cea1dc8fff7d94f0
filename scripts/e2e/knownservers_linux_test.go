package e2e

import (
	"bytes"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// A front is one address, behind which a test puts one server after another.
type front struct {
	addr   string
	server atomic.Pointer[string]
	strips atomic.Bool // it takes the offer of encryption out of the welcome
}

func newFront(t *testing.T, server string) *front {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { l.Close() })
	f := &front{addr: l.Addr().String()}
	f.server.Store(&server)
	go func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			go f.relay(client)
		}
	}()
	return f
}

func (f *front) relay(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", *f.server.Load())
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		server.Close()
	}()
	var read bytes.Buffer
	for decoder := wire.NewDecoder(io.TeeReader(server, &read)); f.strips.Load(); read.Reset() {
		_, m, err := decoder.Receive()
		if welcome, ok := m.(wire.Welcome); ok {
			welcome.Encryption = 0
			_, _ = client.Write(wire.AppendMessage(nil, welcome))
			break
		}
		_, _ = client.Write(read.Bytes())
		if err != nil {
			return
		}
	}
	_, _ = io.Copy(client, server)
}

func fingerprintOf(s *rig.Server) string {
	return s.WaitLog(`msg="the server's key" fingerprint=(\S+)`)[1]
}

func TestServerThatHasChangedIsSentNoName(t *testing.T) {
	for _, change := range []string{"key", "offer"} {
		t.Run(change, func(t *testing.T) {
			t.Parallel()
			server, player := rig.Netsnaked(t, "--delay", "10s"), newDevice(t)
			f := newFront(t, server.Addr())
			player.output(f.addr, "--scores")
			cause, accept := "it no longer encrypts the link", "--accept-key=none"
			if change == "key" {
				server = rig.Netsnaked(t, "--delay", "10s")
				f.server.Store(new(server.Addr()))
				cause, accept = "its key has changed", "--accept-key="+fingerprintOf(server)
			}
			f.strips.Store(change == "offer")

			refusal := `netsnake: \S+ may not be the server that you know: ` + cause + `\. .*` + accept
			for _, flag := range []string{"--scores", "--rooms", "--bot", "--link"} {
				wantOneLine(t, player.run(f.addr, "--name", "alice", flag), 1, refusal)
			}
			term := player.open(f.addr, "--name", "alice", "--mode", "arena") // where the server logs a name at once
			term.WaitFor("Is this the same server?")
			term.Press("Enter")
			wantOneLine(t, term.Wait(), 1, refusal)
			if strings.Contains(server.Log(), "alice") {
				t.Errorf("the server has heard the name:\n%s", server.Log())
			}

			player.output(f.addr, "--scores", accept)
			player.output(f.addr, "--scores")
		})
	}
}

func TestPlayerAcceptsANewKey(t *testing.T) {
	t.Parallel()
	server, player := rig.Netsnaked(t, "--delay", "10s"), newDevice(t)
	const earlier = "AAAA-BBBB-CCCC-DDDD-EEEE-FFFF"
	player.run(server.Addr(), "--scores", "--accept-key", earlier)
	term := player.open(server.Addr(), "--name", "alice", "--mode", "arena")
	term.WaitFor(earlier)
	term.WaitFor(fingerprintOf(server))
	term.Press("y")
	server.WaitLog("name=alice")
	player.output(server.Addr(), "--scores")
}

func TestServerWithNoLastingKeyNearbyRaisesNoAlarm(t *testing.T) {
	t.Parallel()
	lasting, player := rig.Netsnaked(t), newDevice(t)
	f := newFront(t, rig.Netsnaked(t, "--data", "").Addr())
	for _, next := range []*rig.Server{lasting, rig.Netsnaked(t, "--data", ""), lasting} {
		player.output(f.addr, "--rooms")
		f.server.Store(new(next.Addr()))
	}
	if known := readFile(t, player.config, "netsnake", "known_servers.txt"); !strings.HasSuffix(known, "\n"+f.addr+" "+fingerprintOf(lasting)+"\n") {
		t.Errorf("it knows:\n%s", known)
	}
}

func TestGatewayTurnsPlayersAwayFromAChangedServer(t *testing.T) {
	t.Parallel()
	rig.WithEachSSH(t, func(t *testing.T, ssh string) {
		t.Parallel()
		start := func() (proxied, fingerprint string) {
			s := rig.Netsnaked(t, "--listen-proxy", "127.0.0.1:0")
			return s.WaitLog(`msg=listening .*\n.*msg=listening addr=(\S+) `)[1], fingerprintOf(s)
		}
		proxied, fingerprint := start()
		f, data := newFront(t, proxied), t.TempDir()
		g := rig.NetsnakeSSH(t, data, "--server-proxy", f.addr)
		scores := g.SSH(ssh, "ann", "", "scores")
		rig.Output(t, scores...)
		g.WaitLog(`key" fingerprint=` + fingerprint)

		proxied, fingerprint = start()
		f.server.Store(&proxied)
		wantOneLine(t, rig.Run(t, scores...), 1, `netsnake: the game's server is not the one that this host knows.*`)
		file := filepath.Join(data, "known_servers.txt")
		g.WaitLog(`level=ERROR .*delete the file.*fingerprint=` + fingerprint + ` file=` + regexp.QuoteMeta(file))
		must(t, os.Remove(file))
		rig.Output(t, scores...)
	})
}

package e2e

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

const impatientProxyConfig = `global
	maxconn 100
	nbthread 1
	noreuseport
listen snake
	mode tcp
	bind 127.0.0.1:%s
	timeout connect 30s
	timeout client 2s
	timeout server 2s
	server netsnaked %s
`

// impatientProxy puts an HAProxy before a server, which closes a connection that has been idle for 2 s.
func impatientProxy(t *testing.T, server *rig.Server) *rig.Server {
	t.Helper()
	rig.Need(t, "haproxy")
	config := filepath.Join(t.TempDir(), "haproxy.cfg")
	return rig.OnFreePort(t, func(port string) []string {
		must(t, os.WriteFile(config, fmt.Appendf(nil, impatientProxyConfig, port, server.Addr()), 0o600))
		return []string{"haproxy", "-db", "-f", config}
	})
}

// sitOutIdleTimeout pauses a game that has no heartbeat, and returns once the proxy has closed its connection.
func sitOutIdleTimeout(t *testing.T, proxy *rig.Server) {
	t.Helper()
	conn := proxy.Dial()
	send(t, conn, wire.AppendMessage(wire.AppendMessage([]byte(greeting), wire.Join{Mode: wire.Wrap}), wire.Pause{Paused: true}))
	_, err := io.Copy(io.Discard, conn)
	if !errors.Is(err, syscall.ECONNRESET) {
		must(t, err)
	}
}

func TestPauseOutlastsAProxysIdleTimeout(t *testing.T) {
	t.Parallel()
	// A resume would hide a lack of heartbeats. A stalled machine can cause one, so then the test starts anew.
	rig.WaitUntil(t, "a long pause on one connection", func() bool {
		server := rig.Netsnaked(t, strings.Fields("--delay 100ms"+endlessListener)...)
		proxy := impatientProxy(t, server)
		term := netsnake(t, proxy.Addr(), "--mode", "wrap")
		term.WaitFor("p pause")
		term.Press("p")
		term.WaitFor("Paused")
		sitOutIdleTimeout(t, proxy)
		sitOutIdleTimeout(t, proxy)
		steerUp(term)
		term.HangUp()
		return !strings.Contains(server.Log(), "msg=resumed")
	})
}

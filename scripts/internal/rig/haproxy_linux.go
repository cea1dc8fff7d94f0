package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"netsnake/scripts/internal/proc"
)

const haproxyConfig = `global
	maxconn 100
	nbthread 1
	noreuseport
listen snake
	mode tcp
	bind %s
	timeout connect 30s
	timeout client %[3]dms
	timeout server %[3]dms
	server netsnaked %[2]s
`

// HAProxy puts HAProxy before a server's HOST:PORT, and returns its own address on
// loopback. It closes a connection that has been idle for the timeout.
func HAProxy(t *testing.T, server string, idleTimeout time.Duration) (addr string) {
	t.Helper()
	Need(t, "haproxy")
	config := filepath.Join(t.TempDir(), "haproxy.cfg")
	var p *Process
	// It cannot pick its own port, and exits if ours has been taken meanwhile.
	for range 5 {
		free, err := proc.FreePort()
		check(t, err)
		check(t, os.WriteFile(config, fmt.Appendf(nil, haproxyConfig, free, server, idleTimeout.Milliseconds()), 0o600))
		p = Start(t, "haproxy", "-db", "-f", config)
		if poll(func() bool { return p.Exited() || p.Proc().ListensOn(free.Port()) }) && !p.Exited() {
			return free.String()
		}
	}
	t.Fatal("haproxy does not start:", p.Log())
	return ""
}

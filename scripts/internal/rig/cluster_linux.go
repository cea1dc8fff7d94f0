package rig

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
)

// Each program of a cluster has a loopback address of its own, so the ports can be fixed. They are below those that the kernel picks.
const (
	gamePort, statusPort, valkeyPort = "17625", "19625", "16379"

	ProxyPort      = "17725" // a node's --listen-proxy
	ValkeyPassword = "not-for-the-log"
)

// A Cluster is Valkey, three nodes, and HAProxy with the sample configuration.
type Cluster struct {
	Network  string // the first three numbers of its addresses
	Mode     string // a prefix for the nodes' listeners, such as "wrap="
	Valkey   *Server
	Nodes    [3]*Server
	Dirs     [3]string // the nodes' --data
	Balancer *Server

	t         *testing.T
	valkeyDir string
}

// NewCluster starts nothing yet.
func NewCluster(t *testing.T) *Cluster {
	t.Helper()
	Need(t, "valkey-server")
	// No other test on this machine can have the same port, so it makes a network that none has.
	reserved, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	t.Cleanup(func() { _ = reserved.Close() })
	port := reserved.Addr().(*net.TCPAddr).Port
	return &Cluster{Network: fmt.Sprintf("127.%d.%d.", port/256, port%256), t: t, valkeyDir: t.TempDir()}
}

// Start starts every part, and gives each node the flags.
func (c *Cluster) Start(maxPlayers int, flags ...string) {
	c.t.Helper()
	Need(c.t, "haproxy")
	c.StartValkey()
	c.Balancer = &Server{Host: c.Network + "100", Port: gamePort}
	argv := []string{Env, "BIND=" + c.Balancer.Addr(), "STATUS_PORT=" + statusPort, fmt.Sprint("MAX_PLAYERS=", maxPlayers)}
	for i := range c.Nodes {
		c.StartNode(i, flags...)
		argv = append(argv, fmt.Sprintf("NODE%d=%s:%s", i+1, c.Nodes[i].Host, ProxyPort))
	}
	c.Balancer.Process = Start(c.t, append(argv, "haproxy", "-db", "-f", "../../docs/haproxy.cfg")...)
	WaitUntil(c.t, "HAProxy", func() bool { return Run(c.t, Command(c.t, "netsnake"), "--scores", c.Balancer.Addr()).Status == 0 })
}

// StartNode starts one node, with a new folder.
func (c *Cluster) StartNode(i int, flags ...string) {
	c.t.Helper()
	host := fmt.Sprint(c.Network, i+1, ":")
	c.Dirs[i] = c.t.TempDir()
	c.Nodes[i] = Netsnaked(c.t, append([]string{
		"--listen", c.Mode + host + gamePort, "--listen-proxy", c.Mode + host + ProxyPort, "--http", host + statusPort,
		"--advertise", host + gamePort, "--valkey", c.ValkeyURL(), "--data", c.Dirs[i], "--max-per-addr", "0", "--loops", "2",
	}, flags...)...)
}

// StartValkey starts it with the settings that the docs ask for, and any data that it had.
func (c *Cluster) StartValkey(flags ...string) {
	c.t.Helper()
	c.Valkey = &Server{Host: c.Network + "200", Port: valkeyPort}
	c.Valkey.Process = Start(c.t, slices.Concat(strings.Fields("valkey-server --appendonly yes --appendfsync always --maxmemory-policy noeviction"),
		[]string{"--bind", c.Valkey.Host, "--port", valkeyPort, "--requirepass", ValkeyPassword, "--dir", c.valkeyDir}, flags)...)
	WaitUntil(c.t, "Valkey", func() bool { return strings.Contains(c.AskValkey("PING"), "+PONG") })
}

// ValkeyURL returns the value for --valkey.
func (c *Cluster) ValkeyURL() string { return "redis://:" + ValkeyPassword + "@" + c.Valkey.Addr() }

// AskValkey returns the answer to a command, which is empty if Valkey is away.
func (c *Cluster) AskValkey(command string) string {
	conn, err := net.Dial("tcp", c.Valkey.Addr())
	if err != nil {
		return ""
	}
	defer conn.Close()
	_, _ = fmt.Fprintf(conn, "AUTH %s\r\n%s\r\nQUIT\r\n", ValkeyPassword, command)
	answer, _ := io.ReadAll(conn)
	return string(answer)
}

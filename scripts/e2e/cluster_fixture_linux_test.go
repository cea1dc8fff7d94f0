package e2e

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// Each program of a cluster has a loopback address of its own, so the ports can be fixed. They are below those that the kernel picks.
const gamePort, proxyPort, statusPort, valkeyPort = "17625", "17725", "19625", "16379"

const valkeyPassword = "not-for-the-log"

// A cluster is Valkey, three nodes, and HAProxy with the sample configuration.
type cluster struct {
	t         *testing.T
	network   string // the first three numbers of its addresses
	mode      string // a prefix for the nodes' listeners, such as "wrap="
	valkeyDir string
	valkey    *rig.Process
	nodes     [3]*installation
	dirs      [3]string
	balancer  *rig.Server
}

func newCluster(t *testing.T) *cluster {
	rig.Need(t, "valkey-server")
	return &cluster{t: t, network: fmt.Sprintf("127.%d.%d.", 1+rand.N(127), rand.N(256)), valkeyDir: t.TempDir()}
}

func startCluster(t *testing.T, flags ...string) *cluster {
	t.Helper()
	c := newCluster(t)
	c.start(flags...)
	return c
}

func (c *cluster) start(flags ...string) {
	t := c.t
	t.Helper()
	rig.Need(t, "haproxy")
	c.startValkey()
	argv := []string{rig.Env, "BIND=" + c.network + "100:" + gamePort, "STATUS_PORT=" + statusPort, fmt.Sprint("MAX_PLAYERS=", 400+*clusterGames)}
	for i := range c.nodes {
		c.startNode(i, flags...)
		argv = append(argv, fmt.Sprintf("NODE%d=%s:%s", i+1, c.nodes[i].Host, proxyPort))
	}
	c.balancer = &rig.Server{Process: rig.Start(t, append(argv, "haproxy", "-db", "-f", "../../docs/haproxy.cfg")...), Host: c.network + "100", Port: gamePort}
	rig.WaitUntil(t, "HAProxy", func() bool { return run(t, "netsnake", "--scores", addrOf(c.balancer)).Status == 0 })
}

func addrOf(s *rig.Server) string { return net.JoinHostPort(s.Host, s.Port) }

func (c *cluster) valkeyAddr() string { return c.network + "200:" + valkeyPort }

func (c *cluster) valkeyURL() string { return "redis://:" + valkeyPassword + "@" + c.valkeyAddr() }

// startValkey has the settings that the docs ask for.
func (c *cluster) startValkey(flags ...string) {
	c.t.Helper()
	c.valkey = rig.Start(c.t, slices.Concat(strings.Fields("valkey-server --appendonly yes --appendfsync always --maxmemory-policy noeviction"),
		[]string{"--bind", c.network + "200", "--port", valkeyPort, "--requirepass", valkeyPassword, "--dir", c.valkeyDir}, flags)...)
	rig.WaitUntil(c.t, "Valkey", func() bool { return strings.Contains(c.askValkey("PING"), "+PONG") })
}

func (c *cluster) killValkey() {
	c.valkey.Signal(syscall.SIGKILL)
	c.valkey.Wait()
}

func (c *cluster) restartValkey() {
	c.killValkey()
	c.startValkey()
}

func (c *cluster) askValkey(command string) string {
	conn, err := net.Dial("tcp", c.valkeyAddr())
	if err != nil {
		return ""
	}
	defer conn.Close()
	_, _ = fmt.Fprintf(conn, "AUTH %s\r\n%s\r\nQUIT\r\n", valkeyPassword, command)
	answer, _ := io.ReadAll(conn)
	return string(answer)
}

func (c *cluster) startNode(i int, flags ...string) {
	c.t.Helper()
	host := fmt.Sprint(c.network, i+1)
	c.dirs[i] = c.t.TempDir()
	c.nodes[i] = install(c.t, append([]string{
		"--listen", c.mode + host + ":" + gamePort, "--listen-proxy", c.mode + host + ":" + proxyPort, "--http", host + ":" + statusPort,
		"--advertise", host + ":" + gamePort, "--valkey", c.valkeyURL(), "--data", c.dirs[i], "--max-per-addr", "0", "--loops", "2",
	}, flags...)...)
}

// A guest is a connection that has joined, or has been refused.
type guest struct {
	net.Conn
	decoder *wire.Decoder
	joined  wire.Joined
	goodbye wire.Goodbye
}

// ask sends a request, and reads on until it is answered.
func ask(addr string, request wire.Message) (g guest, err error) {
	g.Conn, err = net.Dial("tcp", addr)
	if err != nil {
		return g, err
	}
	_ = g.SetDeadline(time.Now().Add(2 * time.Minute))
	_, err = g.Write(wire.AppendMessage([]byte(greeting), request))
	for g.decoder = wire.NewDecoder(g); err == nil; {
		var m wire.Message
		_, m, err = g.decoder.Receive()
		switch m := m.(type) {
		case wire.Joined:
			g.joined = m
			return g, nil
		case wire.Goodbye:
			g.goodbye = m
			return g, g.Close()
		}
	}
	return g, err
}

// join follows any redirect. The connection lasts as long as the test.
func (c *cluster) join(addr string, request wire.Join) (guest, error) {
	g, err := ask(addr, request)
	request.CanMove = false
	if err == nil && g.goodbye.Reason == wire.Moved {
		g, err = ask(g.goodbye.Node, request)
	}
	if err == nil {
		c.t.Cleanup(func() { g.Close() })
	}
	return g, err
}

// meets reads on until a roster has two players, and returns their names in order.
func (g guest) meets() string {
	for {
		_, m, err := g.decoder.Receive()
		if roster, _ := m.(wire.Roster); len(roster.Players) == 2 {
			return strings.Join(slices.Sorted(slices.Values([]string{roster.Players[0].Name, roster.Players[1].Name})), " ")
		} else if err != nil {
			return fmt.Sprint(g.goodbye, err)
		}
	}
}

// scoresAt returns each name's best, in any table.
func scoresAt(t *testing.T, s *rig.Server) map[string]int {
	best := map[string]int{}
	for _, row := range regexp.MustCompile(`(?m)^ +\d+ +(\d+)  \d{4}-\S+  (.*)$`).FindAllStringSubmatch(run(t, "netsnake", "--scores", addrOf(s)).Stdout, -1) {
		points, _ := strconv.Atoi(row[1])
		best[row[2]] = max(best[row[2]], points)
	}
	return best
}

package rig

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

// A Machine is a network namespace, at one end of a [Link].
type Machine struct {
	Addr string // its IPv4 address

	t   *testing.T
	pid string // of the process that keeps the namespace alive
}

// A Link is a cable between two machines, which can reach nothing else.
type Link struct{ A, B Machine }

// NewLink needs no root, but skips the test where the kernel allows no user namespace.
func NewLink(t *testing.T) Link {
	t.Helper()
	Need(t, "unshare", "nsenter", "ip", "nft")
	unshare := []string{"unshare", "--user", "--map-root-user", "--net"}
	if got := Run(t, append(unshare, "nft", "add table inet trial")...); got.Status != 0 {
		t.Skip("cannot filter packets in a namespace here:", got.Stderr)
	}
	a := newMachine(t, "192.0.2.1", unshare)
	l := Link{a, newMachine(t, "192.0.2.2", a.Command("unshare", "--net"))}
	l.A.run("ip", "link", "add", "name", "cable", "type", "veth", "peer", "name", "cable", "netns", l.B.pid)
	for _, m := range []Machine{l.A, l.B} {
		m.run("ip", "address", "add", m.Addr+"/24", "dev", "cable")
		m.run("ip", "link", "set", "dev", "cable", "gso_max_segs", "1", "up") // so that packets are lost one by one
		m.run("ip", "link", "set", "dev", "lo", "up")
		m.run("nft", "add table inet link; add counter inet link lost; add chain inet link in { type filter hook input priority 0; }")
	}
	return l
}

func newMachine(t *testing.T, addr string, unshare []string) Machine {
	t.Helper()
	p := Start(t, slices.Concat(unshare, []string{Shell, "-c", "echo ready; exec sleep 3600"})...)
	if !until(func() bool { return p.stdout() != "" || p.Exited() }) || p.Exited() {
		t.Fatal("no namespace:", p.stderr())
	}
	return Machine{Addr: addr, t: t, pid: strconv.Itoa(p.cmd.Process.Pid)}
}

// Command returns the command line that runs a program on m.
func (m Machine) Command(argv ...string) []string {
	return slices.Concat([]string{"nsenter", "--target", m.pid, "--user", "--net", "--preserve-credentials"}, argv)
}

func (m Machine) run(argv ...string) (stdout string) {
	m.t.Helper()
	got := Run(m.t, m.Command(argv...)...)
	if got.Status != 0 {
		m.t.Fatalf("%v: %s", argv, got.Stderr)
	}
	return got.Stdout
}

// Lose drops that share of the packets each way from now on, at random. They are
// dropped as they arrive, so the sender learns nothing.
func (l Link) Lose(percent int) {
	l.A.t.Helper()
	for _, m := range []Machine{l.A, l.B} {
		m.run("nft", fmt.Sprintf("flush chain inet link in; add rule inet link in iifname cable numgen random mod 100 <= %d counter name lost drop", percent-1))
	}
}

// Lost returns how many packets on their way to m have been dropped.
func (m Machine) Lost() int {
	m.t.Helper()
	n, err := strconv.Atoi(regexp.MustCompile(`packets (\d+)`).FindStringSubmatch(m.run("nft", "list counter inet link lost"))[1])
	check(m.t, err)
	return n
}

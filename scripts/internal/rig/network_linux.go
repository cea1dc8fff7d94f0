package rig

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

// A Namespace is a network namespace at one end of a [Link].
type Namespace struct {
	Addr string // its IPv4 address

	t   *testing.T
	pid string // of the process that keeps the namespace alive
}

// A Link is a veth pair between two namespaces, which can reach nothing else.
type Link struct{ A, B Namespace }

// NewLink needs no root, but skips the test where the kernel allows no user namespace.
func NewLink(t *testing.T) Link {
	t.Helper()
	Need(t, "unshare", "nsenter", "ip", "nft")
	unshare := []string{"unshare", "--user", "--map-root-user", "--net"}
	if got := Run(t, append(unshare, "nft", "add table inet trial")...); got.Status != 0 {
		t.Skip("cannot filter packets in a namespace here:", got.Stderr)
	}
	a := newNamespace(t, "192.0.2.1", unshare)
	l := Link{a, newNamespace(t, "192.0.2.2", a.Command("unshare", "--net"))}
	l.A.run("ip", "link", "add", "name", "veth0", "type", "veth", "peer", "name", "veth0", "netns", l.B.pid)
	for _, ns := range []Namespace{l.A, l.B} {
		ns.run("ip", "address", "add", ns.Addr+"/24", "dev", "veth0")
		ns.run("ip", "link", "set", "dev", "veth0", "gso_max_segs", "1", "up") // so that packets are lost one by one
		ns.run("ip", "link", "set", "dev", "lo", "up")
		ns.run("nft", "add table inet link; add counter inet link lost; add chain inet link in { type filter hook input priority 0; }")
	}
	return l
}

func newNamespace(t *testing.T, addr string, unshare []string) Namespace {
	t.Helper()
	p := Start(t, slices.Concat(unshare, []string{Shell, "-c", "echo ready; exec sleep 3600"})...)
	if !poll(func() bool { return p.stdout() != "" || p.Exited() }) || p.Exited() {
		t.Fatal("no namespace:", p.Log())
	}
	return Namespace{Addr: addr, t: t, pid: strconv.Itoa(p.cmd.Process.Pid)}
}

// Command returns the command line that runs a program on ns.
func (ns Namespace) Command(argv ...string) []string {
	return slices.Concat([]string{"nsenter", "--target", ns.pid, "--user", "--net", "--preserve-credentials"}, argv)
}

func (ns Namespace) run(argv ...string) (stdout string) {
	ns.t.Helper()
	got := Run(ns.t, ns.Command(argv...)...)
	if got.Status != 0 {
		ns.t.Fatalf("%v: %s", argv, got.Stderr)
	}
	return got.Stdout
}

// SetLoss drops that share of the packets each way from now on, at random. They are
// dropped as they arrive, so the sender learns nothing.
func (l Link) SetLoss(percent int) {
	l.A.t.Helper()
	for _, ns := range []Namespace{l.A, l.B} {
		ns.run("nft", fmt.Sprintf("flush chain inet link in; add rule inet link in iifname veth0 numgen random mod 100 <= %d counter name lost drop", percent-1))
	}
}

// Dropped returns how many packets on their way to ns have been dropped.
func (ns Namespace) Dropped() int {
	ns.t.Helper()
	n, err := strconv.Atoi(regexp.MustCompile(`packets (\d+)`).FindStringSubmatch(ns.run("nft", "list counter inet link lost"))[1])
	check(ns.t, err)
	return n
}

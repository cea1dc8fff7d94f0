package rig

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// noLANVariable keeps a client from searching the network or hosting. [Main] sets it, and
// only the command lines of a [LAN] are without it.
const noLANVariable = "NETSNAKE_NO_LAN"

// A LAN is an Ethernet switch with real multicast, 192.0.2.0/24, which reaches nothing else.
// The test's own process is on it too, as are Wine's programs, at [LANAddr].
type LAN struct {
	t        *testing.T
	machines int
}

// LANAddr is the test's own address on a [LAN].
const LANAddr = "192.0.2.1"

// NewLAN is for a test that has called [Isolate], and may be called once.
func NewLAN(t *testing.T) *LAN {
	t.Helper()
	Need(t, "nsenter")
	Configure(t, "ip link add lan type bridge mcast_snooping 0 && ip address add "+LANAddr+"/24 dev lan && ip link set lan up")
	return &LAN{t: t}
}

// Command returns the command line that runs a program beside the test, free to use the LAN.
// Use it for [Wine], whose sockets all belong to the namespace of its one server.
func (*LAN) Command(argv ...string) []string {
	return slices.Concat([]string{Env, "-u", noLANVariable}, argv)
}

// A Machine is a network namespace on a [LAN].
type Machine struct {
	Addr string // its IPv4 address

	lan       *LAN
	pid, port string // of the process that keeps the namespace alive, and on the switch
}

// NewMachine plugs in another machine, up to 250 of them.
func (l *LAN) NewMachine() Machine {
	l.t.Helper()
	l.machines++
	holder := Start(l.t, "unshare", "--net", Shell, "-c", "echo ready >&2; exec sleep 3600")
	holder.WaitLog("ready")
	m := Machine{Addr: fmt.Sprint("192.0.2.", 1+l.machines), lan: l, pid: fmt.Sprint(holder.Proc()), port: fmt.Sprint("port", l.machines)}
	Configure(l.t, "ip link add "+m.port+" master lan type veth peer name eth0 netns "+m.pid)
	m.Configure("ip link set lo up && ip address add " + m.Addr + "/24 dev eth0 && ip link set eth0 up")
	m.SetPlugged(true)
	return m
}

// Command returns the command line that runs a program on m.
func (m Machine) Command(argv ...string) []string {
	return slices.Concat([]string{"nsenter", "--target", m.pid, "--net"}, m.lan.Command(argv...))
}

// Configure is [Configure] on m, whose interface is eth0.
func (m Machine) Configure(script string) (stdout string) {
	m.lan.t.Helper()
	return Output(m.lan.t, m.Command(Shell, "-c", script)...)
}

// SetPlugged pulls m's cable out, or puts it back.
func (m Machine) SetPlugged(plugged bool) {
	m.lan.t.Helper()
	state := map[bool]string{true: "up", false: "down"}[plugged]
	Configure(m.lan.t, "ip link set "+m.port+" "+state)
	WaitUntil(m.lan.t, "the link to go "+state, func() bool {
		return strings.Contains(m.Configure("ip link show eth0"), "state UP") == plugged
	})
}

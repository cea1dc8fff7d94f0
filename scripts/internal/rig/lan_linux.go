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
	configure(t, Shell, "-c", "ip link add lan type bridge mcast_snooping 0 && ip address add "+LANAddr+"/24 dev lan && ip link set lan up")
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
	ns := newNamespace(l.t, fmt.Sprintf("192.0.2.%d", 1+l.machines), []string{"unshare", "--net"})
	m := Machine{Addr: ns.Addr, lan: l, pid: ns.pid, port: fmt.Sprint("port", l.machines)}
	configure(l.t, "ip", "link", "add", m.port, "master", "lan", "type", "veth", "peer", "name", "eth0", "netns", m.pid)
	configure(l.t, m.Command(Shell, "-c", "ip link set lo up && ip address add "+m.Addr+"/24 dev eth0 && ip link set eth0 up")...)
	m.SetPlugged(true)
	return m
}

// Command returns the command line that runs a program on m.
func (m Machine) Command(argv ...string) []string {
	return slices.Concat([]string{"nsenter", "--target", m.pid, "--net"}, m.lan.Command(argv...))
}

// SetPlugged pulls m's cable out, or puts it back.
func (m Machine) SetPlugged(plugged bool) {
	m.lan.t.Helper()
	state := map[bool]string{true: "up", false: "down"}[plugged]
	configure(m.lan.t, "ip", "link", "set", m.port, state)
	WaitUntil(m.lan.t, "the link to go "+state, func() bool {
		return strings.Contains(configure(m.lan.t, m.Command("ip", "link", "show", "eth0")...), "state UP") == plugged
	})
}

// DropMulticast makes m deaf to mDNS, as some Wi-Fi networks do.
func (m Machine) DropMulticast() {
	m.lan.t.Helper()
	configure(m.lan.t, m.Command("nft", "add table inet lan; add chain inet lan in { type filter hook input priority 0; }; add rule inet lan in udp dport 5353 drop")...)
}

// DisableMulticast makes m's interface one that has no multicast, as a tunnel has none.
func (m Machine) DisableMulticast() {
	m.lan.t.Helper()
	configure(m.lan.t, m.Command("ip", "link", "set", "eth0", "multicast", "off")...)
}

// AddAddress gives m another address on its one interface, in a subnet of /24.
func (m Machine) AddAddress(addr string) {
	m.lan.t.Helper()
	configure(m.lan.t, m.Command("ip", "address", "add", addr+"/24", "dev", "eth0")...)
}

// MovedTo takes m's address away, and gives it one in another subnet of /24 on the same switch.
func (m Machine) MovedTo(addr string) Machine {
	m.lan.t.Helper()
	configure(m.lan.t, m.Command("ip", "address", "delete", m.Addr+"/24", "dev", "eth0")...)
	m.AddAddress(addr)
	m.Addr = addr
	return m
}

// RouteToTest makes the test m's router, and returns an address that the test has beyond that.
func (m Machine) RouteToTest() (far string) {
	m.lan.t.Helper()
	far = "203.0.113.1"
	configure(m.lan.t, "ip", "address", "replace", far+"/32", "dev", "lo")
	configure(m.lan.t, m.Command("ip", "route", "add", "default", "via", LANAddr)...)
	return far
}

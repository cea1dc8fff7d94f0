package main_test

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"

	"golang.org/x/sys/unix"
)

// Each route has a block of eight addresses in 192.0.2.0/24. Those of the first half are this
// machine's own. Those of the second are their aliases, by which each end sees the other.
const (
	serverAddress = 1
	clientAddress = 2
	movedAddress  = 3 // the client's, after ChangeAddress
	aliasOffset   = 4
	blockSize     = 8
)

var routesMade atomic.Int32

// A route is a slow path for IP packets, so that TCP itself meets its delay and its losses.
// It is a TUN device, whose packets come back in after half a round trip with 10% of jitter.
type route struct {
	ServerHost string // what a client dials, to reach a server that listens on every address

	t       *testing.T
	device  string // also the name of its nftables table
	block   int
	payload payloadCounter
}

// traffic is a count of IP packets, and of their bytes with all headers.
type traffic struct{ Packets, Bytes int }

// newRoute is for a test that has called [rig.Isolate].
func newRoute(t *testing.T, roundTrip time.Duration) *route {
	t.Helper()
	n := int(routesMade.Add(1)) - 1
	r := &route{t: t, device: fmt.Sprint("route", n), block: n * blockSize}
	r.ServerHost = r.address(serverAddress + aliasOffset)
	rig.Configure(t, "ip tuntap add name "+r.device+" mode tun")
	tun := openTUN(t, r.device)
	rig.Configure(t, "ip link set dev "+r.device+" gso_max_segs 1 up")
	r.ip("address add", serverAddress)
	r.ip("address add", clientAddress)
	r.ip("route add", clientAddress+aliasOffset)
	r.ip("route add", movedAddress+aliasOffset)
	r.ip("route add", serverAddress+aliasOffset, "src", r.address(clientAddress))
	r.nft(`table ip DEVICE {
		counter up {}; counter down {}; counter lost {}
		chain in { type filter hook input priority 0; }
		chain out { type filter hook output priority 0
			oifname DEVICE ip saddr %[1]s counter name down
			oifname DEVICE ip saddr != %[1]s counter name up
		}
	}`, r.address(serverAddress))

	go r.forward(tun, roundTrip)
	return r
}

func openTUN(t *testing.T, device string) *os.File {
	t.Helper()
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	must(t, err)
	request, err := unix.NewIfreq(device)
	must(t, err)
	request.SetUint16(unix.IFF_TUN | unix.IFF_NO_PI)
	must(t, unix.IoctlIfreq(fd, unix.TUNSETIFF, request))
	tun := os.NewFile(uintptr(fd), device)
	t.Cleanup(func() { tun.Close() })
	return tun
}

// forward turns each packet to an alias into one from an alias. What one address
// gains the other loses, so the checksums stay right.
func (r *route) forward(tun *os.File, roundTrip time.Duration) {
	const version, protocol, source, destination = 0, 9, 15, 19 // the last two are the addresses' last bytes
	deliver := func(packet []byte) { _, _ = tun.Write(packet) } // it fails only once the test has ended
	up, down := rig.NewDelayLine(roundTrip, deliver), rig.NewDelayLine(roundTrip, deliver)
	defer up.Close()
	defer down.Close()
	buffer := make([]byte, 1<<16)
	for n, err := tun.Read(buffer); err == nil; n, err = tun.Read(buffer) {
		packet, line := buffer[:n], up
		if packet[version]>>4 != 4 || packet[protocol] != unix.IPPROTO_TCP {
			continue
		}
		if packet[source]%blockSize == serverAddress {
			r.payload.receive(packet)
			line = down
		}
		packet[source] += aliasOffset
		packet[destination] -= aliasOffset
		_, _ = line.Write(packet)
	}
}

func (r *route) address(host int) string { return fmt.Sprint("192.0.2.", r.block+host) }

func (r *route) ip(command string, host int, more ...string) {
	r.t.Helper()
	rig.Configure(r.t, "ip "+command+" "+r.address(host)+"/32 dev "+r.device+" "+strings.Join(more, " "))
}

func (r *route) nft(format string, args ...any) string {
	r.t.Helper()
	return rig.Configure(r.t, "nft '"+strings.ReplaceAll(fmt.Sprintf(format, args...), "DEVICE", r.device)+"'")
}

// SetLoss drops that share of the packets each way from now on, at random, as they arrive.
func (r *route) SetLoss(percent int) {
	r.t.Helper()
	rule := ""
	if percent > 0 {
		rule = fmt.Sprintf("add rule ip DEVICE in iifname DEVICE numgen random mod 100 <= %d counter name lost drop", percent-1)
	}
	r.nft("flush chain ip DEVICE in; %s", rule)
}

// ChangeAddress takes the clients' address away, and gives them another.
func (r *route) ChangeAddress() {
	r.t.Helper()
	r.ip("address add", movedAddress)
	r.ip("route replace", serverAddress+aliasOffset, "src", r.address(movedAddress))
	r.ip("address delete", clientAddress)
}

// Traffic returns the kernel's counts of what has been sent to the server and from it, and of what was lost.
func (r *route) Traffic() (up, down, lost traffic) {
	r.t.Helper()
	for name, count := range map[string]*traffic{"up": &up, "down": &down, "lost": &lost} {
		_, text, _ := strings.Cut(r.nft("list counter ip DEVICE %s", name), "packets")
		_, err := fmt.Sscanf(text, " %d bytes %d", &count.Packets, &count.Bytes)
		must(r.t, err)
	}
	return up, down, lost
}

// Payload returns how many bytes the server has sent over TCP, not counting those that it sent again.
func (r *route) Payload() int { return int(r.payload.bytes.Load()) }

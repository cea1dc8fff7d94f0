package discovery

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/pion/mdns/v2"
	"golang.org/x/net/bpf"
	"golang.org/x/net/ipv4"
)

// recheckInterval is how often an announcer looks for a change of address. The library
// reads the interfaces only once, and a service may start before the network does.
const recheckInterval = 3 * time.Second

// Announce answers those who [Browse], until ctx ends. An unspecified address in s stands for
// every address of this machine. It needs Linux.
//
// It calls report with nil when it starts to answer, and with the cause when it cannot. It then
// goes on trying, and reports each change.
func Announce(ctx context.Context, s Server, report func(error)) {
	id := strings.ToLower(rand.Text()[:6])
	for last := ""; ctx.Err() == nil; {
		networks, err := networksOf(s)
		var conn *mdns.Conn
		if err == nil {
			conn, err = respond(s, id, networks)
		}
		if state := fmt.Sprint(err); state != last {
			last = state
			report(err)
		}
		for wait(ctx, recheckInterval) && err == nil {
			if now, _ := networksOf(s); !slices.EqualFunc(now, networks, sameNetwork) {
				break
			}
		}
		if conn != nil {
			_ = conn.Close() // nothing is left to do about a failure
		}
	}
}

func sameNetwork(a, b network) bool { return a.prefix == b.prefix && a.iface.Index == b.iface.Index }

// wait reports false if ctx ends first.
func wait(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// networksOf returns the networks from which s can be reached.
func networksOf(s Server) ([]network, error) {
	networks, err := multicastNetworks()
	if addr := s.Addr.Addr().Unmap(); err == nil && !addr.IsUnspecified() {
		if networks = slices.DeleteFunc(networks, func(n network) bool { return n.prefix.Addr() != addr }); len(networks) == 0 {
			return nil, fmt.Errorf("%v is on no IPv4 network with multicast", addr)
		}
	}
	return networks, err
}

func respond(s Server, id string, networks []network) (*mdns.Conn, error) {
	if err := CheckName(s.Name); err != nil {
		return nil, err
	}
	// Given a multicast address, Go binds every address, and shares the port with the likes of Avahi.
	udp, err := net.ListenPacket("udp4", mdns.DefaultAddressIPv4)
	if err != nil {
		return nil, err
	}
	socket := ipv4.NewPacketConn(udp)
	if err := acceptOnlyMulticast(socket); err != nil {
		return nil, errors.Join(fmt.Errorf("filter the mDNS socket: %w", err), socket.Close())
	}
	options := []mdns.ServerOption{
		mdns.WithLocalNames("netsnake-" + id + ".local"),
		mdns.WithService(mdns.ServiceInstance{
			Instance: instanceName(s.Name, id), Service: service, Port: s.Addr.Port(),
			Text: []mdns.TXTEntry{mdns.NewTXTString(nameKey, s.Name)},
		}),
	}
	if addr := s.Addr.Addr().Unmap(); !addr.IsUnspecified() {
		options = append(options, mdns.WithLocalAddress(addr.AsSlice()))
	}
	return start(socket, networks, options...)
}

// acceptOnlyMulticast drops what is not sent to the mDNS group, which no router forwards.
// The library would answer a question from anywhere on the Internet.
func acceptOnlyMulticast(socket *ipv4.PacketConn) error {
	const (
		ipHeader    = 0xfff00000 // Linux's SKF_NET_OFF
		destination = ipHeader + 16
		group       = 224<<24 | 251 // 224.0.0.251
	)
	filter, err := bpf.Assemble([]bpf.Instruction{
		bpf.LoadAbsolute{Off: destination, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: group, SkipFalse: 1},
		bpf.RetConstant{Val: 1 << 16}, // the whole packet
		bpf.RetConstant{Val: 0},
	})
	if err != nil {
		return err
	}
	return socket.SetBPF(filter)
}

package discovery

import (
	"cmp"
	"context"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/pion/mdns/v2"
	"golang.org/x/net/ipv4"
)

const (
	// One Browse asks twice, since Wi-Fi does not resend a multicast packet that is lost.
	browseTime, queryInterval = 750 * time.Millisecond, 400 * time.Millisecond

	// maxServers bounds what strangers can make one Browse return.
	maxServers = 32
)

// Browse asks the local networks for servers, and returns up to 32 that answer within 750 ms,
// in order of name. It leaves out any with a bad name, or an address outside those networks.
func Browse(ctx context.Context) ([]Server, error) {
	networks, err := multicastNetworks()
	if err != nil {
		return nil, err
	}
	// The library asks from a port of its own, so answers come by unicast. It still
	// needs a socket to join the group with, but that need not have the mDNS port.
	udp, err := net.ListenPacket("udp4", ":0")
	if err != nil {
		return nil, err
	}
	conn, err := start(ipv4.NewPacketConn(udp), networks, mdns.WithQueryInterval(queryInterval))
	if err != nil {
		return nil, err
	}
	found := answers{networks: networks, servers: map[string]Server{}}
	conn.OnServiceDiscovered(found.add) // the library makes one call at a time
	if err = conn.Browse(ctx, service); err == nil {
		wait(ctx, browseTime)
	}
	if err := cmp.Or(err, conn.Close()); err != nil { // Close waits for the last of those calls
		return nil, err
	}
	return found.sorted(), nil
}

// answers are the servers that one Browse has heard of.
type answers struct {
	networks []network
	servers  map[string]Server // by instance name
}

func (a answers) add(e mdns.ServiceEvent) {
	s := Server{Name: e.Instance.Instance, Addr: netip.AddrPortFrom(e.Addr, e.Instance.Port)}
	for _, entry := range e.Instance.Text {
		if strings.EqualFold(entry.Key, nameKey) {
			s.Name = string(entry.Value)
		}
	}
	// The client will connect unasked, so a stranger must not be able to send it just anywhere.
	isLocal := slices.ContainsFunc(a.networks, func(n network) bool { return n.prefix.Contains(e.Addr) })
	switch old, known := a.servers[e.Instance.Instance]; {
	case !strings.EqualFold(e.Instance.Service, service): // the library passes on any service
	case !isLocal || s.Addr.Port() == 0 || CheckName(s.Name) != nil:
	case known && old.Addr.Compare(s.Addr) < 0: // a server on two networks gets the same address each time
	case known || len(a.servers) < maxServers:
		a.servers[e.Instance.Instance] = s
	}
}

func (a answers) sorted() []Server {
	return slices.SortedFunc(maps.Values(a.servers), func(a, b Server) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Addr.Compare(b.Addr))
	})
}

package discovery

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/net/ipv4"
)

const (
	// One Browse asks twice, since Wi-Fi does not resend a multicast packet that is lost. It listens for answerTime after each.
	queries, answerTime = 2, 375 * time.Millisecond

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
	found := answers{servers: map[string]Server{}}
	failures := make([]error, len(networks))
	var asking sync.WaitGroup
	for i, n := range networks {
		asking.Go(func() { failures[i] = ask(ctx, n, &found) })
	}
	asking.Wait()
	if len(found.servers) == 0 && !slices.Contains(failures, nil) {
		return nil, cmp.Or(ctx.Err(), failures[0])
	}
	return found.sorted(), nil
}

// ask sends from this machine's address on one network, since a server answers only its own subnets.
// The port is not that of mDNS, so the answers come by unicast.
func ask(ctx context.Context, n network, found *answers) error {
	udp, err := net.ListenUDP("udp4", &net.UDPAddr{IP: n.prefix.Addr().AsSlice()})
	if err != nil {
		return err
	}
	defer udp.Close()
	defer context.AfterFunc(ctx, func() { udp.Close() })()
	if err := ipv4.NewPacketConn(udp).SetMulticastInterface(&n.iface); err != nil {
		return err
	}
	query := pack(dnsmessage.Message{Questions: []dnsmessage.Question{
		{Name: dnsmessage.MustNewName(serviceName), Type: dnsmessage.TypePTR, Class: dnsmessage.ClassINET},
	}})
	for range queries {
		if _, err := udp.WriteToUDP(query, group); err != nil {
			return err
		}
		if err := listen(udp, n, found); !errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		}
	}
	return nil
}

// listen takes in neighbours' answers for answerTime, and returns the error that ends it.
func listen(udp *net.UDPConn, n network, found *answers) error {
	if err := udp.SetReadDeadline(time.Now().Add(answerTime)); err != nil {
		return err
	}
	packet := make([]byte, maxPacket)
	for {
		size, from, err := udp.ReadFromUDPAddrPort(packet)
		if err != nil {
			return err
		}
		if n.prefix.Contains(from.Addr().Unmap()) {
			found.add(parseReply(packet[:size], n.prefix))
		}
	}
}

// answers are the servers that one Browse has heard of.
type answers struct {
	mu      sync.Mutex
	servers map[string]Server // by the label of the instance
}

func (a *answers) add(servers map[string]Server) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for label, s := range servers {
		switch old, known := a.servers[label]; {
		case known && old.Addr.Compare(s.Addr) < 0: // a server on two networks gets the same address each time
		case known || len(a.servers) < maxServers:
			a.servers[label] = s
		}
	}
}

func (a *answers) sorted() []Server {
	return slices.SortedFunc(maps.Values(a.servers), func(a, b Server) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.Addr.Compare(b.Addr))
	})
}

// Package discovery owns finding servers on the local network, by mDNS and DNS-SD over IPv4.
// The service is _netsnake._tcp, and the TXT key "name" has what to call the server.
//
// It knows nothing of games, and never connects to a server.
package discovery

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"unicode/utf8"

	"netsnake/wire"
)

const (
	// maxPacket is the largest that mDNS allows (RFC 6762, section 17).
	maxPacket = 9000

	// maxName is the most characters in a server's name.
	maxName = 32
)

// group is where mDNS questions go.
var group = &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}

var errNoNetwork = errors.New("this machine is on no IPv4 network with multicast")

// A Server is one that is announced.
type Server struct {
	Name string // see [CheckName]
	Addr netip.AddrPort
}

// CheckName reports why a server cannot have this name, or nil. The rules are those of
// [wire.CheckName], but for a limit of 32 characters.
func CheckName(name string) error {
	chars := []rune(name)
	if len(chars) == 0 || len(chars) > maxName {
		return fmt.Errorf("a server's name has 1 to %d characters", maxName)
	}
	if !utf8.ValidString(name) {
		return errors.New("a name must be valid UTF-8")
	}
	for i, char := range chars {
		sample := string(char) // as the start, the middle or the end of a short name
		if i > 0 {
			sample = "a" + sample
		}
		if i < len(chars)-1 {
			sample += "a"
		}
		if err := wire.CheckName(sample); err != nil {
			return err
		}
	}
	return nil
}

// A network is one IPv4 address of this machine, on an interface that is up and is not loopback.
type network struct {
	iface  net.Interface
	prefix netip.Prefix
}

func localNetworks() (networks []network, err error) {
	ifaces, err := net.Interfaces()
	if err != nil {
		return nil, fmt.Errorf("list the network interfaces: %w", err)
	}
	const wanted = net.FlagUp | net.FlagRunning
	for _, iface := range ifaces {
		if iface.Flags&(wanted|net.FlagLoopback) != wanted {
			continue
		}
		addrs, _ := iface.Addrs() // an interface that has just gone has none
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil && prefix.Addr().Is4() {
				networks = append(networks, network{iface, prefix})
			}
		}
	}
	return networks, nil
}

func multicastNetworks() ([]network, error) {
	networks, err := localNetworks()
	networks = slices.DeleteFunc(networks, func(n network) bool { return n.iface.Flags&net.FlagMulticast == 0 })
	if err == nil && len(networks) == 0 {
		err = errNoNetwork
	}
	return networks, err
}

// LocalAddrs returns the IPv4 addresses at which others can reach this machine, with or without multicast.
// The likeliest is first: bridges and tunnels are made later than a network card, and link-local addresses go last.
func LocalAddrs() []netip.Addr {
	networks, _ := localNetworks() // then there are none
	var routable, linkLocal []netip.Addr
	for _, n := range networks {
		if addr := n.prefix.Addr(); addr.IsLinkLocalUnicast() {
			linkLocal = append(linkLocal, addr)
		} else {
			routable = append(routable, addr)
		}
	}
	return append(routable, linkLocal...)
}

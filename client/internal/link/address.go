package link

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"netsnake/game/i18n"
	"netsnake/wire"
)

// maxHost is the longest name that DNS allows.
const maxHost = 253

// MaxAddress allows for the longest host name and a port.
const MaxAddress = maxHost + len("[]:65535")

// ParseAddress turns HOST, HOST:PORT or HOST PORT into an address to dial. An IPv6
// host needs brackets only in the second form. args must not be empty.
func ParseAddress(args []string) (string, error) {
	host, port, err := net.SplitHostPort(args[0])
	hasPort := err == nil
	if !hasPort {
		host, port = strings.TrimSuffix(strings.TrimPrefix(args[0], "["), "]"), strconv.Itoa(wire.DefaultPort)
	}
	rest := args[1:]
	if !hasPort && len(rest) > 0 {
		port, rest = rest[0], rest[1:]
	}

	_, ipErr := netip.ParseAddr(host)
	_, numberErr := strconv.Atoi(host)
	switch number, err := strconv.ParseUint(port, 10, 16); {
	case len(rest) > 0:
		return "", i18n.Errorf("unexpected argument %q: give HOST, HOST:PORT or HOST PORT", rest[0])
	case len(host) > maxHost:
		return "", i18n.Errorf("the host's name has %d bytes, which is too long", len(host))
	case numberErr == nil:
		return "", i18n.Errorf("%s needs a host before it (try localhost:%[1]s)", host)
	case ipErr != nil && strings.ContainsAny(host+port, ":/ ") || strings.ContainsAny(host, "[]"):
		return "", i18n.Errorf("%q is not an address: give HOST, HOST:PORT or HOST PORT", strings.Join(args, " "))
	case err != nil || number == 0:
		return "", i18n.Errorf("%q is not a port from 1 to 65535", port)
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), port), nil
}

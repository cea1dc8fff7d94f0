package admin

import (
	"fmt"
	"net/netip"
	"strings"

	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// subscriberBits is the least that one subscriber gets of IPv6, as in the limits on players.
const subscriberBits = 64

// parseTarget reads a key, an address with or without a port, a network, or else a name. A name that
// looks like one of the others needs "name:" before it. The port is 0 if there is none.
func parseTarget(text string) (target store.Target, port uint16, err error) {
	if _, isKey := wire.ParseKey(text); isKey {
		return store.Target{Key: text}, 0, nil
	}
	if network, err := netip.ParsePrefix(text); err == nil {
		network = network.Masked()
		if network.Addr().Is4In6() {
			network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-96)
		}
		return store.Target{Network: network}, 0, nil
	}
	if addr, err := netip.ParseAddr(text); err == nil {
		return targetAt(addr), 0, nil
	}
	if addr, err := netip.ParseAddrPort(text); err == nil {
		return targetAt(addr.Addr()), addr.Port(), nil
	}
	name, marked := strings.CutPrefix(text, "name:")
	if !marked && looksLikeAddress(text) {
		return target, 0, fmt.Errorf("%.60q is no address or network (for a name, write name:%.16s)", text, text)
	}
	name, guest := strings.CutSuffix(name, wire.GuestMark)
	if err := wire.CheckName(name); err != nil {
		return target, 0, fmt.Errorf("%.60q is no key, address or network, and %w", text, err)
	}
	return store.Target{Name: wire.NameKey(name), Guest: guest}, 0, nil
}

func looksLikeAddress(text string) bool {
	return strings.Count(text, ".") >= 2 && strings.Trim(text, "0123456789./:") == "" ||
		strings.Count(text, ":") >= 2 && strings.Trim(text, "0123456789abcdefABCDEF./:[]") == ""
}

func targetAt(addr netip.Addr) store.Target {
	addr = addr.Unmap().WithZone("")
	return store.Target{Network: netip.PrefixFrom(addr, min(addr.BitLen(), subscriberBits)).Masked()}
}

// Kind says what a target is.
func Kind(t store.Target) string {
	switch {
	case t.Name != "":
		return "name"
	case t.Key != "":
		return "key"
	case t.Network.IsSingleIP():
		return "address"
	}
	return "network"
}

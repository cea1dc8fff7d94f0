package main

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"netsnake/epollsrv"
	"netsnake/wire"
	"netsnake/wire/discovery"
)

// parseListeners joins the bare port, if there is one, to the values of --listen.
func parseListeners(args, listen []string) (listeners []epollsrv.Listener, err error) {
	if len(args) > 1 {
		return nil, fmt.Errorf("unexpected argument %q: give one port, or repeat --listen", args[1])
	}
	for _, port := range args {
		if !isPort(port) {
			return nil, fmt.Errorf("%q is not a port from 0 to 65535 (for an address, use --listen)", port)
		}
		listeners = append(listeners, epollsrv.Listener{Addr: ":" + port})
	}
	for _, text := range listen {
		listeners = append(listeners, parseListener(text, false))
	}
	return listeners, nil
}

// parseListener reads [MODE[:ROOM]=]ADDR.
func parseListener(text string, proxy bool) epollsrv.Listener {
	mode, addr, hasMode := strings.Cut(text, "=")
	if !hasMode {
		mode, addr = "", text
	}
	if isPort(addr) {
		addr = ":" + addr
	}
	mode, room, _ := strings.Cut(mode, ":")
	return epollsrv.Listener{Addr: addr, Mode: wire.Mode(mode), Room: room, Proxy: proxy}
}

func parseNetworks(texts []string) (networks []netip.Prefix, err error) {
	for _, text := range texts {
		network, err := netip.ParsePrefix(text)
		if addr, notAddr := netip.ParseAddr(text); notAddr == nil {
			network = netip.PrefixFrom(addr, addr.BitLen())
		} else if err != nil {
			return nil, fmt.Errorf("%.60q is no address, or network such as 10.0.0.0/24", text)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// checkAnnounce refuses what could never be announced.
func checkAnnounce(name string, listeners []epollsrv.Listener) error {
	if err := discovery.CheckName(name); err != nil {
		return fmt.Errorf("--announce %.40q: %w", name, err)
	}
	mayBeReachable := func(l epollsrv.Listener) bool {
		host, _, _ := net.SplitHostPort(l.Addr)
		addr, err := netip.ParseAddr(host)
		return !l.Proxy && host != "localhost" && (err != nil || canAnnounce(addr))
	}
	if !slices.ContainsFunc(listeners, mayBeReachable) {
		return errors.New("--announce needs a --listen address that other machines can reach over IPv4")
	}
	return nil
}

func canAnnounce(addr netip.Addr) bool {
	return addr.IsUnspecified() || addr.Unmap().Is4() && !addr.IsLoopback()
}

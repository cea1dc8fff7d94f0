package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"netsnake/epollsrv"
	"netsnake/wire/discovery"
)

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

// announce announces the first listener that other machines can reach, until ctx ends.
// A failure is only logged, since players can still type the address.
func announce(ctx context.Context, opts options, server *epollsrv.Server) {
	addrs, log := server.Addrs(), opts.config.Logger
	addr := addrs[max(slices.IndexFunc(addrs, func(a netip.AddrPort) bool { return canAnnounce(a.Addr()) }), 0)]
	discovery.Announce(ctx, discovery.Server{Name: opts.announce, Addr: addr}, func(err error) {
		if err != nil {
			log.Warn("cannot announce for now", "error", err.Error())
		} else {
			log.Info("announcing", "name", opts.announce, "port", addr.Port())
		}
	})
}

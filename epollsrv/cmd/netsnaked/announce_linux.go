package main

import (
	"context"
	"net/netip"
	"slices"

	"netsnake/epollsrv"
	"netsnake/wire/discovery"
)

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

package main

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"netsnake/client/internal/daemon"
	"netsnake/client/internal/web"
	"netsnake/wire"
)

const usage = `Usage: netsnake-web [flags]

Let people play Snake in a browser, on a phone too.

Examples:
  netsnake-web                                  host a game: http://HOST:8080
  netsnake-web --listen-game :7625              let netsnake and C clients in too
  netsnake-web --server-proxy 127.0.0.1:7725    play on netsnaked --listen-proxy

Flags:
`

type options struct {
	daemon.Options
	web web.Config
}

func parseFlags(args []string) (opts options, err error) {
	opts.web = web.DefaultConfig()
	c := &opts.web
	set := opts.NewFlagSet(program, ":8080", "browsers")
	set.StringVar(&c.URL, "url", "", "behind a proxy or NAT, the `URL` that players open; no page of another name may then play, and projectors on this program's own server show it")
	proxies := set.StringSlice("trust-proxy", nil, "believe X-Forwarded-For only from these `NETWORKS` or addresses (default: this machine)")
	set.StringVar(&opts.Data, "data", "", "keep an own server's scores in `DIR` (default: $STATE_DIRECTORY, else $XDG_STATE_HOME/netsnake-web, else ~/.local/state/netsnake-web)")
	set.IntVar(&c.MaxConns, "max-conns", c.MaxConns, "allow `N` connections")
	set.IntVar(&opts.MaxPerAddr, "max-per-addr", c.MaxPerAddr, "from one IPv4 address or IPv6 /64, allow `N` connections, N requests a second, and N downloads of the client in 10 minutes; 0 for no limit")
	err = opts.Parse(set, usage, "also log an own server's key presses", args)
	c.MaxPerAddr, c.Log = opts.MaxPerAddr, opts.Log
	switch {
	case err != nil || opts.Text != "":
		return opts, err
	case c.MaxConns < 1:
		return opts, fmt.Errorf("--max-conns %d: must be at least 1", c.MaxConns)
	case c.MaxPerAddr < 0:
		return opts, errors.New("--max-per-addr must not be negative")
	case set.Changed("url") && (wire.CheckWeb(c.URL) != nil || strings.HasPrefix(c.URL, ":")):
		return opts, fmt.Errorf("--url %.60q: want one such as https://snake.example, of up to 100 characters and with no query", c.URL)
	}
	if set.Changed("trust-proxy") {
		c.TrustedProxies, err = parseNetworks(*proxies)
	}
	return opts, err
}

func parseNetworks(texts []string) (networks []netip.Prefix, _ error) {
	for _, text := range texts {
		if addr, err := netip.ParseAddr(text); err == nil {
			text = netip.PrefixFrom(addr, addr.BitLen()).String()
		}
		network, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("--trust-proxy %.60q: want an IP address, or one such as 10.0.0.0/8", text)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

// Netsnake-web lets people play Snake in a browser, on a phone too. Run it with --help for its flags.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"netsnake/client/internal/daemon"
	"netsnake/client/internal/proxy"
	"netsnake/client/internal/web"
)

const program = "netsnake-web"

func main() {
	opts, err := parseFlags(os.Args[1:])
	if err != nil {
		daemon.Exit(program, daemon.ExitUsage, err)
	}
	if opts.Text != "" {
		fmt.Print(opts.Text)
	} else if err := serve(opts); err != nil {
		daemon.Exit(program, daemon.ExitFailed, err)
	}
}

func serve(opts options) error {
	ctx, stop := daemon.SignalContext()
	defer stop()

	site, err := web.BuiltInSite()
	if err != nil {
		return err
	}
	listener, err := opts.OpenListener()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	c := opts.web
	dial, stopServer, err := opts.GameServer(cmp.Or(c.URL, fmt.Sprint(":", proxy.AddrPort(listener.Addr()).Port())), stop)
	if err != nil {
		return err
	}
	c.Site, c.Dial = site, dial
	c.Log.Info("limits", "max_conns", c.MaxConns, "max_per_addr", c.MaxPerAddr, "trusted_proxies", c.TrustedProxies)
	c.Log.Info("listening", "addr", listener.Addr().String())
	return errors.Join(web.Serve(ctx, listener, c), stopServer())
}

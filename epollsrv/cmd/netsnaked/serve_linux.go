package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/admin"
	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/status"
	"netsnake/wire/dialectflag"
)

const adminRetry = time.Second

func serve(opts options) error {
	signal.Ignore(syscall.SIGPIPE) // a log pipe that closes must not end the games
	orders := newControl()

	// Without a processor to spare, the log and the acceptor would take the loops'.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), opts.config.Loops+1))

	saveMemory()
	if !opts.pprof { // sampling the heap takes as much memory as several hundred players
		runtime.MemProfileRate = 0
	}

	upgrades, err := newUpgrader(&opts)
	if err != nil {
		return err
	}
	link := upgrades.link
	switch {
	case upgrades.inherited == nil:
		var warning string
		link.Store, warning, err = openStore(opts, orders.stopSignals)
		switch {
		case errors.Is(err, errStopping):
			return nil
		case err != nil:
			return err
		case warning != "":
			opts.warnings = append(opts.warnings, warning)
		}
	case upgrades.inherited.StoreFormat != 0:
		link.Store = reopenStore(opts)
	}
	link.SpoolDir = opts.data.path
	var node *cluster.Node
	if opts.valkey != nil {
		node = cluster.NewNode(opts.valkey, opts.advertise, proxyPort(opts.config.Listeners))
		link.Cluster = node
	}
	server, err := epollsrv.Listen(opts.config)
	if err != nil {
		return withAdvice(err, "--listen")
	}
	var pages *status.Pages
	if opts.http != "" {
		pages, err = servePages(opts, server, upgrades)
		if err != nil {
			return withAdvice(err, "--http")
		}
		defer pages.Close()
	}
	if link.Store != nil && opts.data.path != "" {
		serveAdmin(opts, upgrades, orders)
	}

	go logStart(opts, server, pages) // a log pipe that is already full must not keep the games from starting
	var background sync.WaitGroup
	defer background.Wait()
	accepting, stopAccepting := context.WithCancel(context.Background())
	defer stopAccepting()
	if node != nil {
		background.Go(func() { node.Run(accepting, link.Server, link.Store, opts.config.Logger) })
	}
	if opts.announce != "" {
		go announce(accepting, opts, server)
	}
	shutdown := func(ctx context.Context) {
		stopAccepting()
		_ = server.Shutdown(ctx) // a game cut short is in the log, and is no failure
	}
	go orders.run(upgrades, shutdown, opts.drain, opts.config.Logger)
	if err := server.Serve(); !errors.Is(err, epollsrv.ErrServerClosed) {
		return err
	}
	return nil
}

func servePages(opts options, server *epollsrv.Server, upgrades *upgrader) (*status.Pages, error) {
	listener, err := upgrades.listen("status pages", func() (net.Listener, error) { return net.Listen("tcp", opts.http) })
	if err != nil {
		return nil, err
	}
	source := status.Source{Stats: server.Stats, Playing: server.Playing, Health: server.Health}
	if scores := upgrades.link.Store; scores != nil {
		source.Store = scores.Summary
	}
	return status.Serve(listener, source, opts.pprof, opts.config.Logger), nil
}

// serveAdmin takes commands until the process exits. If it cannot open the socket, as on a full disk, it keeps trying.
func serveAdmin(opts options, upgrades *upgrader, orders *control) {
	listen := func() (net.Listener, error) {
		if err := os.MkdirAll(opts.data.path, 0o700); err != nil {
			return nil, err
		}
		return upgrades.listen("admin", func() (net.Listener, error) { return admin.Listen(opts.data.path) })
	}
	link, log := upgrades.link, opts.config.Logger
	host := &admin.Host{Store: link.Store, Server: link.Server, Stop: orders.stop, Upgrade: orders.upgrade, Describe: upgrades.describe}
	listener, err := listen()
	go func() {
		if err != nil {
			log.Warn(fmt.Sprint("taking no admin commands: ", err))
		}
		for err != nil {
			time.Sleep(adminRetry)
			listener, err = listen()
		}
		host.Serve(listener, log)
	}()
}

func logStart(opts options, server *epollsrv.Server, pages *status.Pages) {
	c, log := opts.config, opts.config.Logger
	for _, warning := range opts.warnings {
		log.Warn(warning)
	}
	log.Info("dialect", "flags", dialectflag.Format(c.Dialect), "frame_length", c.Dialect.FrameLength())
	stats := server.Stats()
	log.Info("limits", "max_players", stats.MaxPlayers, "max_per_addr", c.MaxPerAddr, "max_conn_rate", stats.MaxConnRate)
	if opts.valkey != nil {
		log.Info("cluster", "valkey", opts.valkey.Addr, "advertise", opts.advertise, "ranked", c.Seed == nil)
	} else if c.Operator.Store != nil {
		log.Info("leaderboard", "data", opts.data.path, "ranked", c.Seed == nil)
	}
	log.Info("the server's key", "fingerprint", server.Key().Fingerprint, "lasting", server.Key().Lasting)
	if pages != nil {
		log.Info("status pages", "addr", pages.Addr().String(), "pprof", opts.pprof)
	}
	for _, addr := range server.Addrs() {
		log.Info("listening", "addr", addr.String(), "loops", c.Loops)
	}
}

// withAdvice adds what to do about the usual reasons for a failure to listen.
func withAdvice(err error, flag string) error {
	if errors.Is(err, syscall.EACCES) {
		return fmt.Errorf("%w (try a port above 1023)", err)
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && errors.Is(err, syscall.EADDRINUSE) {
		if addr, ok := failed.Addr.(*net.TCPAddr); ok && addr.Port < math.MaxUint16 {
			return fmt.Errorf("%w (try %s %v)", err, flag, &net.TCPAddr{IP: addr.IP, Port: addr.Port + 1, Zone: addr.Zone})
		}
	}
	return err
}

// proxyPort returns that of the first listener for proxies, or 0.
func proxyPort(listeners []epollsrv.Listener) int {
	for _, l := range listeners {
		if l.Proxy {
			_, text, _ := net.SplitHostPort(l.Addr)
			port, _ := strconv.Atoi(text) // the Config is valid
			return port
		}
	}
	return 0
}

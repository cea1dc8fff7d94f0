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
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/admin"
	"netsnake/epollsrv/internal/cluster"
	"netsnake/epollsrv/internal/status"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// gcPercent is how far garbage may grow the heap. Playing makes none, but greeting and joining
// make more than the game itself takes, so Go's default would nearly double a player's memory.
const gcPercent = 10

func serve(opts options) error {
	signal.Ignore(syscall.SIGPIPE) // a log pipe that closes must not end the games
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}

	// Without a processor to spare, the log and the acceptor would take the loops'.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), opts.config.Loops+1))

	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}

	if !opts.pprof { // sampling the heap takes as much memory as several hundred players
		runtime.MemProfileRate = 0
	}

	upgrades, err := newUpgrader(&opts)
	if err != nil {
		return err
	}
	scores, warning, err := openStore(opts, upgrades.inherited != nil)
	if err != nil {
		return err
	}
	var source status.Source
	if upgrades.link.Store = scores; scores != nil {
		source.Tables, source.Ratings = scores.Tables, func() []wire.Rating { return scores.Summary().TopRatings() }
	} else if warning != "" {
		opts.warnings = append(opts.warnings, warning)
	}
	var node *cluster.Node
	if opts.valkey != nil {
		node = cluster.NewNode(opts.valkey, opts.advertise)
		upgrades.link.Cluster = node
	}
	server, err := epollsrv.Listen(opts.config)
	if err != nil {
		return withAdvice(err, "--listen")
	}
	var pages *status.Pages
	if opts.http != "" {
		source.Stats, source.Playing, source.Health = server.Stats, server.Playing, server.Health
		listener, err := upgrades.listen("status pages", func() (net.Listener, error) { return net.Listen("tcp", opts.http) })
		if err != nil {
			return withAdvice(err, "--http")
		}
		pages = status.Serve(listener, source, opts.pprof, opts.config.Logger)
		defer pages.Close()
	}
	if opts.data.path != "" {
		if listener, err := upgrades.listen("admin", func() (net.Listener, error) { return admin.Listen(opts.data.path) }); err == nil {
			defer listener.Close()
			host := &admin.Host{Store: scores, Server: upgrades.link.Server, Upgrade: upgrades.upgrade, Describe: upgrades.describe}
			go host.Serve(listener, opts.config.Logger)
		} else if scores != nil { // otherwise there is a warning with the same cause
			opts.warnings = append(opts.warnings, fmt.Sprint("taking no admin commands: ", err))
		}
	}

	go logStart(opts, server, pages) // a log pipe that is already full must not keep the games from starting
	var background sync.WaitGroup
	defer background.Wait()
	accepting, stopAccepting := context.WithCancel(context.Background())
	defer stopAccepting()
	if node != nil {
		background.Go(func() { node.Run(accepting, upgrades.link.Server, scores, opts.config.Logger) })
	}
	if opts.announce != "" {
		go announce(accepting, opts, server)
	}
	go stopOnSignal(server, signals, opts.drain, stopAccepting)
	upgrades.start()
	if err := server.Serve(); !errors.Is(err, epollsrv.ErrServerClosed) {
		return err
	}
	return nil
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
	if pages != nil {
		log.Info("status pages", "addr", pages.Addr().String(), "pprof", opts.pprof)
	}
	for _, addr := range server.Addrs() {
		log.Info("listening", "addr", addr.String(), "loops", c.Loops)
	}
}

// stopOnSignal lets games finish after one signal, and ends them after a second.
func stopOnSignal(server *epollsrv.Server, signals <-chan os.Signal, drain time.Duration, stopAccepting func()) {
	<-signals
	stopAccepting()
	ctx, cancel := context.WithTimeout(context.Background(), drain)
	go func() {
		<-signals
		cancel()
	}()
	_ = server.Shutdown(ctx) // a game cut short is in the log, and is no failure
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

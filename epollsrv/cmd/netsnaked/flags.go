package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/spf13/pflag"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/cluster"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

const usage = `Usage: netsnaked [PORT] [flags]
       netsnaked admin COMMAND      (see netsnaked admin --help)

Serve Snake to netsnake and to the original C client.

Examples:
  netsnaked                             listen on port 7625, IPv4 and IPv6
  netsnaked 9000 -v                     listen on port 9000, and log every key
  netsnaked --listen 127.0.0.1:7625     take players from this machine only
  netsnaked --announce 'Games club'     appear on the Join page of players nearby
  netsnaked --header SnakeClient.h      match a build of the original C client
  netsnaked --http 9625                 show players, scores and metrics to this machine
  netsnaked 7625 --listen duel=:7626    let C clients duel on a second port

Flags:
`

type options struct {
	text      string // help or the version, to print in place of serving
	config    epollsrv.Config
	data      dataDir
	drain     time.Duration
	http      string
	announce  string
	valkey    *cluster.Valkey // nil for a server on its own
	advertise string
	pprof     bool
	warnings  []string
}

func parseFlags(args []string) (options, error) {
	opts := options{config: epollsrv.DefaultConfig()}
	c := &opts.config

	set := pflag.NewFlagSet("netsnaked", pflag.ContinueOnError)
	set.SortFlags = false
	listen := set.StringArray("listen", nil, "listen on `[MODE=]ADDR`, where MODE is what a classic client plays: solo, wrap, duel, arena, world or daily, or for a named room such as world:den; repeatable (default "+c.Listeners[0].Addr+")")
	proxied := set.StringArray("listen-proxy", nil, "also listen on `[MODE=]ADDR` for netsnake-ssh, netsnake-web or a balancer, whose connections start with a PROXY header; repeatable")
	trusted := set.StringSlice("trust-proxy", nil, "take those only from these `NETWORKS` or addresses (default: this machine)")
	set.StringVar(&c.Web, "web-url", "", "have projectors show a QR code for the netsnake-web at `URL`, or at :PORT of this host (default: none)")
	set.StringVar(&opts.announce, "announce", "", "let players on the local network find the server as `NAME`, by mDNS (default: off)")
	set.DurationVar(&c.Delay, "delay", c.Delay, "`TIME` between moves at the start, 1ms to 10s")
	set.DurationVar(&c.MinDelay, "min-delay", c.MinDelay, "shortest `TIME` between moves, capped at --delay")
	seed := set.Uint64("seed", 0, "seed every game with `N` (default: at random)")
	set.IntVar(&c.Bots, "bots", c.Bots, "let bots keep `N` snakes in each arena, up to 6, and 4 times N in a world; 0 for no bots in duels either")
	skill := set.String("skill", string(c.Skill), "let bots play at this `SKILL`: easy, normal or hard; a named room's opener may choose another")
	levelName := set.String("level", "", "play every game but the world and the daily challenge on the level in `FILE`, or the built-in one of that name")
	data := set.String("data", "", "keep the leaderboard in `DIR`, or with \"\" keep none (default: $STATE_DIRECTORY, else $XDG_STATE_HOME/netsnake, else ~/.local/state/netsnake)")
	valkey := addValkeyFlags(set, "share the leaderboard and the rooms with other nodes, through the Valkey at `URL`; its password may be in $"+cluster.PasswordVariable)
	set.StringVar(&opts.advertise, "advertise", "", "with --valkey, players who are sent to this node connect to `HOST:PORT`")
	dialect := dialectflag.AddServer(set)
	loops := set.Int("loops", 0, "run `N` epoll loops, 1 to 256 (default: one for each processor)")
	set.IntVar(&c.MaxPlayers, "max-players", 0, "refuse players beyond `N` (default: what the limit on open files has room for)")
	set.IntVar(&c.MaxPerAddr, "max-per-addr", c.MaxPerAddr, "refuse players beyond `N` from one IPv4 address or IPv6 /64; 0 for no limit")
	connRate := set.Int("max-conn-rate", 0, "refuse connections beyond `N` a second from one such address, after a first 10 times N; 0 for no limit (default: 64, or a quarter of a higher --max-per-addr; no limit if that is 0)")
	set.StringVar(&opts.http, "http", "", "serve the status pages on `ADDR`, where a bare port means 127.0.0.1 (default: off)")
	set.BoolVar(&opts.pprof, "pprof", false, "serve /debug/pprof/ there too")
	set.DurationVar(&opts.drain, "drain", 30*time.Second, "`TIME` that games and their scores get to finish after Ctrl-C or SIGTERM; a second signal ends them")
	logFormat := set.String("log-format", "text", "log to standard error in this `FORMAT`: text or json")
	verbose := set.BoolP("verbose", "v", false, "log every key press")
	version := set.Bool("version", false, "print the version")
	help := set.BoolP("help", "h", false, "print this help")
	dialectflag.ReadDecimal(set)

	switch err := set.Parse(args); {
	case err != nil:
		return opts, fmt.Errorf("%w (see --help)", err)
	case *help:
		return options{text: usage + set.FlagUsagesWrapped(80)}, nil
	case *version:
		return options{text: fmt.Sprintln("netsnaked", epollsrv.Version())}, nil
	case opts.drain < 0:
		return opts, fmt.Errorf("--drain %v: must not be negative", opts.drain)
	case *connRate < 0:
		return opts, fmt.Errorf("--max-conn-rate %d: must not be negative", *connRate)
	case len(*trusted) > 0 && len(*proxied) == 0:
		return opts, errors.New("--trust-proxy needs --listen-proxy")
	case opts.pprof && opts.http == "":
		return opts, errors.New("--pprof needs --http")
	}
	if isPort(opts.http) {
		opts.http = "127.0.0.1:" + opts.http // the pages have no login
	}
	if _, port, _ := net.SplitHostPort(opts.http); opts.http != "" && !isPort(port) { // an error leaves port empty
		return opts, fmt.Errorf("--http %q: want PORT, HOST:PORT, [IPV6]:PORT or :PORT, with a port up to 65535", opts.http)
	}

	listeners, err := parseListeners(set.Args(), *listen)
	if err != nil {
		return opts, err
	}
	if listeners != nil {
		c.Listeners = listeners
	}
	for _, text := range *proxied {
		c.Listeners = append(c.Listeners, parseListener(text, true))
	}
	c.TrustedProxies, err = parseNetworks(*trusted)
	if err != nil {
		return opts, fmt.Errorf("--trust-proxy: %w", err)
	}
	c.Skill, err = wire.ParseSkill(*skill)
	if err != nil {
		return opts, fmt.Errorf("--skill: %w", err)
	}
	if set.Changed("level") {
		c.Level, err = level.Open(*levelName)
		if err != nil {
			return opts, err
		}
	}
	opts.valkey, err = valkey.resolve()
	if err != nil {
		return opts, err
	}
	if err := checkCluster(opts); err != nil {
		return opts, err
	}
	opts.data = defaultDataDir()
	if set.Changed("data") {
		opts.data = dataDir{*data, true}
	}
	if set.Changed("announce") {
		if err := checkAnnounce(opts.announce, c.Listeners); err != nil {
			return opts, err
		}
	}
	if set.Changed("loops") {
		c.Loops = *loops
	}
	if set.Changed("max-conn-rate") {
		c.MaxConnRate = cmp.Or(*connRate, -1) // a Config's 0 is the default
	}
	if set.Changed("seed") {
		c.Seed = seed
	}
	c.Logger, err = newLogger(*logFormat, *verbose)
	if err != nil {
		return opts, err
	}
	choice, err := dialect.Resolve()
	if err != nil {
		return opts, err
	}
	c.Dialect, opts.warnings = choice.Dialect, choice.Warnings
	return opts, c.Validate()
}

func newLogger(format string, verbose bool) (*slog.Logger, error) {
	var opts slog.HandlerOptions
	if verbose {
		opts.Level = slog.LevelDebug
	}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(os.Stderr, &opts)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(os.Stderr, &opts)), nil
	}
	return nil, fmt.Errorf("--log-format %q: want text or json", format)
}

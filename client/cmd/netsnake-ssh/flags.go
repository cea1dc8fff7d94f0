package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"netsnake/client/internal/gateway"
	"netsnake/client/internal/link"
	"netsnake/epollsrv"
)

const usage = `Usage: netsnake-ssh [flags]

Let people play Snake with nothing but ssh. It gives them no shell.

Examples:
  netsnake-ssh                                  host a game: ssh -p 2222 HOST
  netsnake-ssh --listen-game :7625              let netsnake and C clients in too
  netsnake-ssh --server-proxy 127.0.0.1:7725    play on netsnaked --listen-proxy

Flags:
`

var hostName = regexp.MustCompile(`^\w[\w.-]{0,252}$`)

type options struct {
	text               string // help or the version, to print in place of serving
	listen, listenGame string
	serverProxy        string
	gateway            gateway.Config
}

func parseFlags(args []string) (opts options, err error) {
	c := &opts.gateway
	set := pflag.NewFlagSet("netsnake-ssh", pflag.ContinueOnError)
	set.SortFlags = false
	set.StringVar(&opts.listen, "listen", ":2222", "take SSH connections on `ADDR`")
	set.StringVar(&opts.serverProxy, "server-proxy", "", "play on the netsnaked that has --listen-proxy `ADDR`, and tell it each player's address (default: run a server, on Linux)")
	set.StringVar(&opts.listenGame, "listen-game", "", "let netsnake and C clients join this program's own server on `ADDR` (default: off)")
	set.StringVar(&c.Name, "name", "", "show `HOST` as what people should ssh to (default: this machine's name)")
	set.StringVar(&c.Data, "data", "", "keep the host keys, players' progress and an own server's scores in `DIR` (default: $STATE_DIRECTORY, else $XDG_STATE_HOME/netsnake-ssh, else ~/.local/state/netsnake-ssh)")
	set.IntVar(&c.MaxSessions, "max-sessions", 600, "allow `N` sessions; beyond that an idle one gives way, or the newcomer is refused")
	set.IntVar(&c.MaxPerAddr, "max-per-addr", 32, "allow `N` sessions, and as many connections a second, from one IPv4 address or IPv6 /64; 0 for no limit")
	set.IntVar(&c.MaxSaved, "max-saved", 10_000, "keep options and progress for `N` keys, in up to 32 KiB each")
	set.DurationVar(&c.Idle, "idle", 30*time.Minute, "end a session that presses no key for `TIME`; 0 for never")
	logFormat := set.String("log-format", "text", "log to standard error in this `FORMAT`: text or json")
	verbose := set.BoolP("verbose", "v", false, "also log failed handshakes, and an own server's keys")
	version := set.Bool("version", false, "print the version")
	help := set.BoolP("help", "h", false, "print this help")
	set.String("server", "", "") // only so that the refusal can name the cure
	set.Lookup("server").Hidden = true

	switch err := set.Parse(args); {
	case err != nil:
		return opts, fmt.Errorf("%w (see --help)", err)
	case *help:
		return options{text: usage + set.FlagUsagesWrapped(80)}, nil
	case *version:
		return options{text: fmt.Sprintln("netsnake-ssh", epollsrv.Version())}, nil
	case set.NArg() > 0:
		return opts, fmt.Errorf("unexpected argument %.60q (for a port, use --listen)", set.Arg(0))
	case set.Changed("server"):
		return opts, errors.New("--server would hide each player's address from the server's bans and limits (start netsnaked with --listen-proxy ADDR, and give that address as --server-proxy)")
	case set.Changed("listen-game") && set.Changed("server-proxy"):
		return opts, errors.New("--listen-game is for a server of this program's own, so it cannot go with --server-proxy")
	case c.MaxSessions < 1:
		return opts, fmt.Errorf("--max-sessions %d: must be at least 1", c.MaxSessions)
	case c.MaxPerAddr < 0 || c.MaxSaved < 0 || c.Idle < 0:
		return opts, errors.New("--max-per-addr, --max-saved and --idle must not be negative")
	}
	for _, f := range []struct {
		name  string
		value *string
		parse func(string) (string, error)
	}{
		{"listen", &opts.listen, parseListener}, {"listen-game", &opts.listenGame, parseListener},
		{"server-proxy", &opts.serverProxy, parseServer}, {"name", &c.Name, parseName},
	} {
		if set.Changed(f.name) {
			*f.value, err = f.parse(*f.value)
			if err != nil {
				return opts, fmt.Errorf("--%s: %w", f.name, err)
			}
		}
	}
	if c.Name == "" {
		c.Name, err = os.Hostname()
		if err != nil {
			return opts, fmt.Errorf("%w (give --name)", err)
		}
	}
	if c.Data == "" {
		c.Data, err = defaultData()
		if err != nil {
			return opts, fmt.Errorf("%w (give --data)", err)
		}
	}
	c.Log, err = newLogger(*logFormat, *verbose)
	return opts, err
}

func parseListener(addr string) (string, error) {
	if !strings.Contains(addr, ":") {
		addr = ":" + addr
	}
	_, port, _ := net.SplitHostPort(addr) // an error leaves port empty
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", errors.New("want PORT, HOST:PORT, [IPV6]:PORT or :PORT, with a port up to 65535")
	}
	return addr, nil
}

func parseServer(addr string) (string, error) { return link.ParseAddress([]string{addr}) }

func parseName(name string) (string, error) {
	if _, err := netip.ParseAddr(name); err != nil && !hostName.MatchString(name) {
		return "", fmt.Errorf("%.60q is not a host's name or address, with no port", name)
	}
	return name, nil
}

func defaultData() (string, error) {
	if dirs := filepath.SplitList(os.Getenv("STATE_DIRECTORY")); len(dirs) > 0 { // systemd's
		return dirs[0], nil
	}
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "netsnake-ssh"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "netsnake-ssh"), err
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

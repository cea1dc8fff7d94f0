package daemon

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"netsnake/client/internal/link"
	"netsnake/epollsrv"
)

// Options are what the flags of every such program settle.
type Options struct {
	Text string // help or the version, to print in place of serving

	Listen, ListenGame string
	ServerProxy        string // empty for a server of the program's own

	// The program adds the flags for these two, in its own words.
	Data       string
	MaxPerAddr int

	Log *slog.Logger
}

// NewFlagSet starts a program's flags. What it takes on the address listen is named by takes.
func (o *Options) NewFlagSet(program, listen, takes string) *pflag.FlagSet {
	set := pflag.NewFlagSet(program, pflag.ContinueOnError)
	set.SortFlags = false
	set.StringVar(&o.Listen, "listen", listen, "take "+takes+" on `ADDR`")
	set.StringVar(&o.ServerProxy, "server-proxy", "", "play on the netsnaked that has --listen-proxy `ADDR`, and tell it each player's address (default: run a server, on Linux)")
	set.StringVar(&o.ListenGame, "listen-game", "", "let netsnake and C clients join this program's own server on `ADDR` (default: off)")
	return set
}

// Parse adds the last flags to a set from NewFlagSet, and parses args. If that sets Text, the rest is unchecked.
func (o *Options) Parse(set *pflag.FlagSet, usage, verboseHelp string, args []string) (err error) {
	logFormat := set.String("log-format", "text", "log to standard error in this `FORMAT`: text or json")
	verbose := set.BoolP("verbose", "v", false, verboseHelp)
	version := set.Bool("version", false, "print the version")
	help := set.BoolP("help", "h", false, "print this help")

	switch err := set.Parse(args); {
	case err != nil:
		return fmt.Errorf("%w (see --help)", err)
	case *help:
		o.Text = usage + set.FlagUsagesWrapped(80)
		return nil
	case *version:
		o.Text = fmt.Sprintln(set.Name(), epollsrv.Version())
		return nil
	case set.NArg() > 0:
		return fmt.Errorf("unexpected argument %.60q (for a port, use --listen)", set.Arg(0))
	case set.Changed("listen-game") && set.Changed("server-proxy"):
		return errors.New("--listen-game is for a server of this program's own, so it cannot go with --server-proxy")
	}
	for _, f := range []struct {
		name  string
		value *string
		parse func(string) (string, error)
	}{
		{"listen", &o.Listen, parseListener}, {"listen-game", &o.ListenGame, parseListener}, {"server-proxy", &o.ServerProxy, parseServer},
	} {
		if set.Changed(f.name) {
			*f.value, err = f.parse(*f.value)
			if err != nil {
				return fmt.Errorf("--%s: %w", f.name, err)
			}
		}
	}
	if o.Data == "" {
		o.Data, err = defaultData(set.Name())
		if err != nil {
			return fmt.Errorf("%w (give --data)", err)
		}
	}
	o.Log, err = newLogger(*logFormat, *verbose)
	return err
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

func defaultData(program string) (string, error) {
	if dirs := filepath.SplitList(os.Getenv("STATE_DIRECTORY")); len(dirs) > 0 { // systemd's
		return dirs[0], nil
	}
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, program), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", program), err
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

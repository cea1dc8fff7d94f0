package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

const usage = `Usage: netsnake [HOST[:PORT] | HOST PORT] [flags]

Play Snake. Arrows or WASD steer, r plays again and q quits.

Examples:
  netsnake                          play on this machine
  netsnake --rows 12 --cols 16      the same, on a smaller board
  netsnake example.org              join netsnaked on port 7625
  netsnake 192.0.2.7 9000           join netsnaked or the original C server
  netsnake 192.0.2.7 9000 --probe   print that server's dialect

netsnake works out a server's board by itself, and sends w, a, s and d.
The dialect flags override that.

Flags:
`

type options struct {
	text   string // help or the version, to print in place of playing
	addr   string // empty for a local game
	probe  bool
	stated dialectflag.Choice
}

func parseFlags(args []string) (opts options, err error) {
	set := pflag.NewFlagSet("netsnake", pflag.ContinueOnError)
	set.SortFlags = false
	set.BoolVar(&opts.probe, "probe", false, "print the server's dialect as netsnaked flags, and exit")
	dialect := dialectflag.AddClient(set)
	version := set.Bool("version", false, "print the version")
	help := set.BoolP("help", "h", false, "print this help")

	switch err := set.Parse(args); {
	case err != nil:
		return opts, fmt.Errorf("%w (see --help)", err)
	case *help:
		return options{text: usage + set.FlagUsagesWrapped(80)}, nil
	case *version:
		info, _ := debug.ReadBuildInfo() // every build of a module has it
		return options{text: fmt.Sprintln("netsnake", info.Main.Version)}, nil
	case opts.probe && set.NArg() == 0:
		return opts, errors.New("--probe needs a server's address")
	}

	if set.NArg() > 0 {
		if opts.addr, err = parseAddr(set.Args()); err != nil {
			return opts, err
		}
	}
	opts.stated, err = dialect.Resolve()
	return opts, err
}

// parseAddr turns HOST, HOST:PORT or HOST PORT into an address to dial. An IPv6
// host needs brackets only in the second form.
func parseAddr(args []string) (string, error) {
	host, port, err := net.SplitHostPort(args[0])
	hasPort := err == nil
	if !hasPort {
		host, port = strings.TrimSuffix(strings.TrimPrefix(args[0], "["), "]"), strconv.Itoa(wire.DefaultPort)
	}
	rest := args[1:]
	if !hasPort && len(rest) > 0 {
		port, rest = rest[0], rest[1:]
	}

	_, notIP := netip.ParseAddr(host)
	_, notNumber := strconv.Atoi(host)
	switch number, err := strconv.ParseUint(port, 10, 16); {
	case len(rest) > 0:
		return "", fmt.Errorf("unexpected argument %q: give HOST, HOST:PORT or HOST PORT", rest[0])
	case notNumber == nil:
		return "", fmt.Errorf("%s needs a host before it (try: netsnake localhost %[1]s)", host)
	case notIP != nil && strings.ContainsAny(host+port, ":/ "):
		return "", fmt.Errorf("%q is not an address: give HOST, HOST:PORT or HOST PORT", strings.Join(args, " "))
	case err != nil || number == 0:
		return "", fmt.Errorf("%q is not a port from 1 to 65535", port)
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), port), nil
}

package main

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"regexp"
	"time"

	"netsnake/client/internal/daemon"
	"netsnake/client/internal/gateway"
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
	daemon.Options
	gateway gateway.Config
}

func parseFlags(args []string) (opts options, err error) {
	c := &opts.gateway
	set := opts.NewFlagSet(program, ":2222", "SSH connections")
	set.StringVar(&c.Name, "name", "", "show `HOST` as what people should ssh to (default: this machine's name)")
	set.StringVar(&opts.Data, "data", "", "keep the host keys, players' progress and an own server's scores in `DIR` (default: $STATE_DIRECTORY, else $XDG_STATE_HOME/netsnake-ssh, else ~/.local/state/netsnake-ssh)")
	set.IntVar(&c.MaxSessions, "max-sessions", 600, "allow `N` sessions; beyond that an idle one gives way, or the newcomer is refused")
	set.IntVar(&opts.MaxPerAddr, "max-per-addr", 32, "allow `N` sessions, and as many connections a second, from one IPv4 address or IPv6 /64; 0 for no limit")
	set.IntVar(&c.MaxSaved, "max-saved", 10_000, "keep options and progress for `N` keys, in up to 32 KiB each")
	set.DurationVar(&c.Idle, "idle", 30*time.Minute, "end a session that presses no key for `TIME`; 0 for never")
	set.String("server", "", "") // only so that the refusal can name the cure
	set.Lookup("server").Hidden = true
	err = opts.Parse(set, usage, "also log failed handshakes, and an own server's key presses", args)
	c.Data, c.MaxPerAddr, c.Log, c.Server = opts.Data, opts.MaxPerAddr, opts.Log, opts.ServerProxy
	switch {
	case err != nil || opts.Text != "":
		return opts, err
	case set.Changed("server"):
		return opts, errors.New("--server would hide each player's address from the server's bans and limits (start netsnaked with --listen-proxy ADDR, and give that address as --server-proxy)")
	case c.MaxSessions < 1:
		return opts, fmt.Errorf("--max-sessions %d: must be at least 1", c.MaxSessions)
	case c.MaxPerAddr < 0 || c.MaxSaved < 0 || c.Idle < 0:
		return opts, errors.New("--max-per-addr, --max-saved and --idle must not be negative")
	case set.Changed("name") && !isHost(c.Name):
		return opts, fmt.Errorf("--name: %.60q is not a host's name or address, with no port", c.Name)
	}
	if c.Name == "" {
		c.Name, err = os.Hostname()
		if err != nil {
			return opts, fmt.Errorf("%w (give --name)", err)
		}
	}
	return opts, nil
}

func isHost(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil || hostName.MatchString(name)
}

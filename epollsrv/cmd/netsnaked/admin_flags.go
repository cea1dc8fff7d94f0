package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"netsnake/epollsrv/internal/admin"
	"netsnake/epollsrv/internal/cluster"
)

const adminUsage = `Usage: netsnaked admin [--data DIR] COMMAND

Commands for a running server:
  players                  list who is here
  kick WHO                 send a player away for 5 minutes
  say TEXT                 show a line to everybody who plays with netsnake
  upgrade                  become the program that is now installed, and keep every game
  stop                     let the games finish, and wait until it has exited

Commands that also work while it is stopped:
  ban WHO [--for TIME]     keep somebody off the server
  unban WHO                lift a ban
  bans                     list them
  remove NAME...           delete the scores and ratings of some names
  release NAME             let another key own a name
  backup FILE              write the scores, names and bans to a new file
  restore FILE             replace them with those of a backup

WHO is a name, a key, an address or a network such as 192.0.2.0/24.

Flags:
`

// serviceDataDir is that of the packaged unit.
const serviceDataDir = "/var/lib/netsnake"

// adminArguments has what each command takes.
var adminArguments = map[string]string{
	"players": "", "kick": "WHO", "say": "TEXT", "upgrade": "", "stop": "",
	"ban": "WHO", "unban": "WHO", "bans": "", "remove": "NAME...", "release": "NAME", "backup": "FILE", "restore": "FILE",
}

type adminOptions struct {
	help    string // to print in place of running a command
	data    dataDir
	valkey  *cluster.Valkey // nil unless the command is to go straight there
	json    bool
	request admin.Request
}

func parseAdminFlags(args []string) (opts adminOptions, err error) {
	opts.data = defaultDataDir()
	if _, err := os.Stat(serviceDataDir); err == nil && os.Geteuid() == 0 && !opts.data.exists() {
		opts.data.path = serviceDataDir
	}
	set := pflag.NewFlagSet("netsnaked admin", pflag.ContinueOnError)
	set.SortFlags = false
	set.StringVar(&opts.data.path, "data", opts.data.path, "the server's data is in `DIR`")
	valkey := addValkeyFlags(set, "work on the store in the Valkey at `URL`, with no server")
	length := set.String("for", "", "a ban lasts for `TIME`, such as 30m, 12h or 7d (default: for ever)")
	set.BoolVar(&opts.json, "json", false, "print a list as JSON")
	help := set.BoolP("help", "h", false, "print this help")
	if err := set.Parse(args); err != nil {
		return opts, fmt.Errorf("%w (see admin --help)", err)
	}
	if *help {
		return adminOptions{help: adminUsage + set.FlagUsagesWrapped(80)}, nil
	}

	opts.valkey, err = valkey.resolve()
	if err != nil {
		return opts, err
	}
	command, rest := set.Arg(0), set.Args()[min(set.NArg(), 1):]
	opts.request, opts.data.chosen = admin.Request{Command: command, Argument: strings.Join(rest, " ")}, true
	switch takes, known := adminArguments[command]; {
	case !known:
		return opts, fmt.Errorf("there is no command %.20q (see admin --help)", command)
	case takes == "" && len(rest) > 0:
		return opts, fmt.Errorf("%s takes no argument", command)
	case takes != "" && opts.request.Argument == "":
		return opts, fmt.Errorf("%s needs %s", command, takes)
	case takes != "TEXT" && takes != "NAME..." && len(rest) > 1:
		return opts, fmt.Errorf("%s takes one %s: quote one that has a space (see admin --help)", command, takes)
	case opts.valkey != nil && admin.NeedsServer(command):
		return opts, fmt.Errorf("%s is for one node, so give its --data in place of --valkey", command)
	case set.Changed("for") && command != "ban":
		return opts, fmt.Errorf("%s takes no --for", command)
	case command == "remove":
		opts.request.Names = rest
	case set.Changed("for"):
		opts.request.For, err = parseBanLength(*length)
	}
	return opts, err
}

// parseBanLength also takes days, which time.ParseDuration does not.
func parseBanLength(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if number, ok := strings.CutSuffix(text, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length <= 0 {
		return 0, fmt.Errorf("--for %.20q: give a time such as 30m, 12h or 7d", text)
	}
	return length, nil
}

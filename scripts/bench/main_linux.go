// Bench runs netsnaked and other servers turn about under the same load, and
// compares their cost and timing. Run it with --help for its flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

const usage = `Usage: go run ./scripts/bench [flags] [-- netsnaked's flags]

Run netsnaked and other servers turn about under the same load, on loopback, and
print medians and ratios. The floor needs cc. The original C server needs
$NETSNAKE_ORIGINAL too. A server that is not available is left out. The status
is 1 if the first server fails, loses a game, or skips a tick of a world.

More servers run only if --servers names them:
  live             netsnaked, with the same players on the live stream
  encrypted        as live, on encrypted links
  arena            netsnaked, with the same players in rooms of 5
  world            netsnaked, with the same players live in one world
  encrypted-world  as world, on encrypted links
  previous         another build of netsnaked, from the folder $NETSNAKE_PREVIOUS

Examples:
  go run ./scripts/bench
  go run ./scripts/bench --games 19000 --delay 300ms --time 60s --servers netsnaked,floor
  go run ./scripts/bench --servers live,netsnaked,floor
  go run ./scripts/bench --servers encrypted,live
  go run ./scripts/bench --delay 150ms --servers arena,netsnaked,floor
  go run ./scripts/bench --delay 150ms --servers world --games 2500 --rounds 1
  go run ./scripts/bench --servers netsnaked,previous,floor
  go run ./scripts/bench --churn 5s --time 10m --rounds 1 --servers netsnaked
  go run ./scripts/bench --servers netsnaked -- --loops 1

Flags:
`

type options struct {
	games, rounds        int
	delay, length, churn time.Duration
	yield                bool
	servers              []string
	serverFlags          []string // for every build of netsnaked
}

func main() {
	runtime.LockOSThread()  // Pdeathsig kills a server when the thread that started it ends
	debug.SetGCPercent(800) // the collector would not give way to the server, as the load does
	opts, err := parseFlags(os.Args[1:])
	status := 2
	if err == nil {
		status, err = 1, compare(opts)
	}
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(status)
	}
}

func parseFlags(args []string) (o options, err error) {
	set := pflag.NewFlagSet("bench", pflag.ContinueOnError)
	set.SortFlags = false
	set.Usage = func() { fmt.Print(usage, set.FlagUsagesWrapped(80)) }
	set.IntVar(&o.games, "games", 5000, "play `N` games at once")
	set.DurationVar(&o.delay, "delay", 100*time.Millisecond, "`TIME` between moves")
	set.DurationVar(&o.length, "time", 15*time.Second, "measure each run for this `TIME`")
	set.IntVar(&o.rounds, "rounds", 5, "run each server `N` times")
	set.DurationVar(&o.churn, "churn", 0, "end each game after about this `TIME`, and start another")
	set.BoolVar(&o.yield, "yield", true, "run the load only on a processor that is free; turn it off on a busy machine")
	set.StringSliceVar(&o.servers, "servers", defaultServers, "run these `SERVERS`, and compare the first with the rest")
	dialectflag.ReadDecimal(set)

	switch err := set.Parse(args); {
	case err != nil:
		return o, fmt.Errorf("%w (see --help)", err)
	case set.NArg() > 0 && set.ArgsLenAtDash() != 0:
		return o, fmt.Errorf("unexpected argument %q (see --help)", set.Arg(0))
	case o.rounds < 1 || o.length <= 0:
		return o, errors.New("--rounds and --time must be above zero")
	case o.churn != 0 && slices.ContainsFunc(o.servers, func(name string) bool { return !slices.Contains(churningServers, name) }):
		return o, errors.New("--churn needs --servers netsnaked, live, encrypted or previous: the others do not end their games")
	case o.delay < time.Millisecond || o.delay > wire.MaxDelay || o.delay%time.Millisecond != 0:
		return o, fmt.Errorf("--delay %v: must be whole milliseconds, from 1ms to %v", o.delay, wire.MaxDelay)
	}
	for _, name := range o.servers {
		if !slices.Contains(serverNames, name) {
			return o, fmt.Errorf("--servers: there is no %q, only %s", name, strings.Join(serverNames, ", "))
		}
	}
	o.serverFlags = set.Args()
	return o, o.loadConfig().Validate()
}

func compare(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "netsnake-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	if err := shareFileLimit(); err != nil {
		return err
	}
	servers, err := buildAll(ctx, dir, o)
	if err != nil {
		return err
	}
	table := make([]row, len(servers))
	for round := range o.rounds {
		for turn := range servers {
			i := (round + turn) % len(servers) // so that none always follows the same one
			s, row := servers[i], &table[i]
			row.name = s.name
			if row.failure != nil {
				continue
			}
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round+1, o.rounds, s.name)
			r, err := measure(ctx, s, o)
			if err != nil && (i == 0 || ctx.Err() != nil) {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			row.runs, row.failure = append(row.runs, r), err
		}
	}
	fmt.Printf("\n%d games at %v; medians of %d runs of %v, and their worst error and totals\n\n", o.games, o.delay, o.rounds, o.length)
	err = printTable(os.Stdout, table)
	for _, r := range table[0].runs {
		if err == nil && r.Err() != nil {
			err = fmt.Errorf("%s: %w", table[0].name, r.Err())
		}
	}
	return err
}

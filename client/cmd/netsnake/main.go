// Netsnake plays Snake in a console: by itself, on netsnaked, or on the
// original C server. Run it with --help for its flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"unicode"

	"netsnake/client/internal/app"
	"netsnake/client/internal/audio"
	"netsnake/client/internal/link"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term"
	"netsnake/client/internal/term/screen"
	"netsnake/epollsrv"
	"netsnake/game/i18n"
	"netsnake/wire/discovery"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	opts, err := parseFlags(os.Args[1:])
	if err != nil {
		opts.warn(err)
		os.Exit(exitUsage)
	}
	if err := run(opts); err != nil {
		opts.warn(err)
		os.Exit(exitFailed)
	}
}

// warn prints err as one line on standard error. It drops control characters,
// which a server, a file name or an argument may have put in it.
func (o options) warn(err error) {
	words := strings.FieldsFunc(o.language().Explain(err), func(r rune) bool { return !unicode.IsPrint(r) })
	fmt.Fprintln(os.Stderr, "netsnake:", strings.Join(words, " "))
}

func run(opts options) error {
	if opts.text != "" {
		fmt.Print(opts.text)
		return nil
	}
	if opts.replay != "" {
		return runReplay(opts)
	}
	if opts.record != "" {
		if err := opts.record.CheckWritable(); err != nil {
			return i18n.Errorf("cannot record to %s: %w", opts.record, err)
		}
	}
	setup := opts.setup
	if !opts.probe && !opts.scores && !opts.rooms && (!setup.Request.Bot || term.Attached()) {
		return runInConsole(opts, opts.dial)
	}
	for _, warning := range setup.Request.Stated.Warnings {
		opts.warn(errors.New(warning))
	}
	switch {
	case opts.probe:
		return app.Probe(context.Background(), opts.dial, setup.Addr, setup.Request.Stated, os.Stdout, os.Stderr)
	case opts.rooms:
		return app.PrintRooms(context.Background(), opts.dial, setup.Addr, setup.Request, os.Stdout, opts.warn)
	case opts.scores:
		return app.PrintScores(headlessContext(), opts.dial, setup.Addr, setup.Request, os.Stdout)
	default:
		dial, request := opts.firstGame()
		if file, err := saved.DefaultFile(); err == nil && request.Name != "" { // a bot is never ranked, so it needs no new key
			request.Identity, err = file.KeyFile().Load()
			if err != nil {
				opts.warn(err)
			}
		}
		return app.Autoplay(headlessContext(), dial, setup.Addr, request, opts.record, os.Stdout)
	}
}

// traits returns what the console can show, and the flags allow.
func (o options) traits() screen.Traits {
	traits := term.Traits()
	if o.ascii {
		traits.ASCII, traits.Wide = true, false
	}
	if o.noColor {
		traits.Depth = screen.NoColor
	}
	return traits
}

// runInConsole gives an app this process's console, signals, speakers and state file.
func runInConsole(opts options, dial link.Dialer) error {
	var store saved.Store
	var warnings []error
	for _, warning := range opts.setup.Request.Stated.Warnings {
		warnings = append(warnings, errors.New(warning))
	}
	if file, err := saved.DefaultFile(); err != nil {
		warnings = append(warnings, err)
	} else {
		store = file
		opts.setup.Request.Identity, err = file.KeyFile().LoadOrCreate()
		if err != nil {
			opts.setup.Warning, warnings = err, append(warnings, err)
		}
	}
	if folder := levelFolder(); folder != "" {
		opts.setup.OwnLevels = folder.Read
	}
	opts.setup.Language, opts.setup.CanSuspend = opts.languageChoice(), term.CanSuspend
	if addrs := discovery.LocalAddrs(); len(addrs) > 0 {
		opts.setup.LANHost = addrs[0].String()
	}

	ctx, killed := catchSignals()
	catcher := panics.NewCatcher()
	player := audio.Start(audio.Devices(), catcher)
	defer player.Close()
	return app.Run(ctx, app.Config{
		Setup:     opts.setup,
		Terminal:  term.NewConsole(opts.traits(), killed, catcher),
		Dial:      dial,
		DialLevel: opts.dialLevel,
		Store:     store,
		Replays:   replayStore(),
		RecordTo:  opts.record,
		Audio:     player,
		Panics:    catcher,
		Warnings:  warnings,
		Warn:      opts.warn,
	})
}

// dial is a link.Dialer whose local games have the dialect that the flags give.
func (o options) dial(ctx context.Context, addr string) (net.Conn, error) {
	if addr != "" {
		return link.DialTCP(ctx, addr)
	}
	config := epollsrv.DefaultConfig()
	config.Dialect = o.setup.Request.Stated.Dialect
	return epollsrv.Local(config)
}

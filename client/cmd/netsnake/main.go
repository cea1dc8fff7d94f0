// Netsnake plays Snake in a console: by itself, on netsnaked, or on the
// original C server. Run it with --help for its flags.
package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"unicode"

	"netsnake/client/internal/app"
	"netsnake/client/internal/link"
	"netsnake/client/internal/probe"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/screen"
	"netsnake/client/internal/terminal"
	"netsnake/epollsrv"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	opts, err := parseFlags(os.Args[1:])
	if err != nil {
		say(err.Error())
		os.Exit(exitUsage)
	}
	if err := run(opts); err != nil {
		say(err.Error())
		os.Exit(exitFailed)
	}
}

// say prints one line, whatever a server, a file name or an argument has put in it.
func say(text string) {
	fmt.Fprintln(os.Stderr, "netsnake:", strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
}

func run(opts options) error {
	if opts.text != "" {
		fmt.Print(opts.text)
		return nil
	}
	setup := opts.setup
	for _, warning := range setup.Request.Stated.Warnings {
		say(warning)
	}
	switch {
	case opts.probe:
		return probe.Run(opts.server(setup.Addr), setup.Request.Stated, os.Stdout, os.Stderr)
	case opts.scores:
		return app.PrintScores(opts.server(setup.Addr), setup.Request, os.Stdout)
	case setup.Request.Bot && !terminal.Attached():
		return app.Headless(opts.server(setup.Addr), setup.Request, os.Stdout)
	}

	traits := terminal.Traits()
	if opts.ascii {
		traits.ASCII, traits.Wide = true, false
	}
	if opts.noColor {
		traits.Depth = screen.NoColor
	}
	file, err := saved.DefaultFile()
	if err != nil {
		say(err.Error())
	}
	setup.CanSuspend = terminal.CanSuspend
	return app.Run(app.Config{Setup: setup, Traits: traits, Server: opts.server, File: file, Warn: say})
}

func (o options) server(addr string) link.Server {
	if addr != "" {
		return link.Remote(addr)
	}
	config := epollsrv.DefaultConfig()
	config.Dialect = o.setup.Request.Stated.Dialect
	return link.Server{Name: "the local server", Dial: func(context.Context) (net.Conn, error) { return epollsrv.Local(config) }}
}

// Netsnake plays Snake in a console: by itself, on netsnaked, or on the
// original C server. Run it with --help for its flags.
package main

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"netsnake/client/internal/app"
	"netsnake/client/internal/link"
	"netsnake/client/internal/probe"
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

// say prints one line, whatever a file name or an argument has put in it.
func say(text string) {
	fmt.Fprintln(os.Stderr, "netsnake:", strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
}

func run(opts options) error {
	if opts.text != "" {
		fmt.Print(opts.text)
		return nil
	}
	for _, warning := range opts.stated.Warnings {
		say(warning)
	}
	if !opts.probe {
		return app.Run(opts.connect, opts.stated)
	}
	l, err := opts.connect()
	if err != nil {
		return err
	}
	defer l.Leave()
	return probe.Run(l, opts.stated, os.Stdout, os.Stderr)
}

func (o options) connect() (*link.Link, error) {
	if o.addr != "" {
		return link.Dial(o.addr)
	}
	config := epollsrv.DefaultConfig()
	config.Dialect = o.stated.Dialect
	conn, err := epollsrv.Local(config)
	if err != nil {
		return nil, fmt.Errorf("start a local game: %w", err)
	}
	return link.Open(conn, "the local server")
}

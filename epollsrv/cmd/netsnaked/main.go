// Netsnaked serves Snake to netsnake and to the original C client.
// Run it with --help for its flags.
package main

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"netsnake/epollsrv/internal/handover"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	args, run := os.Args[1:], serve
	if len(args) > 0 && args[0] == "admin" {
		adminMain(args[1:])
		return
	}
	if len(args) > 0 && args[0] == handover.TrialFlag {
		args, run = args[1:], tryState
	}
	opts, err := parseFlags(args)
	if err != nil {
		exit(exitUsage, err)
	}
	if opts.text != "" {
		fmt.Print(opts.text)
	} else if err := run(opts); err != nil {
		exit(exitFailed, err)
	}
}

func adminMain(args []string) {
	opts, err := parseAdminFlags(args)
	if err != nil {
		exit(exitUsage, err)
	}
	if opts.help != "" {
		fmt.Print(opts.help)
	} else if err := runAdmin(opts); err != nil {
		exit(exitFailed, err)
	}
}

// exit prints err as one line, whatever a file name or an argument has put in it.
func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, "netsnaked:", strings.Join(strings.FieldsFunc(err.Error(), unicode.IsControl), " "))
	os.Exit(status)
}

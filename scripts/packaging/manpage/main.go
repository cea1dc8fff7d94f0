// Manpage makes a man page from a command's --help, which pflag writes from the
// flags' definitions, so that the page cannot go stale.
//
//	netsnake --help | manpage TEMPLATE VERSION DATE
//
// The template has the sections that the help lacks, and takes .Help, .Version and .Date.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"text/template"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "manpage:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 3 {
		return errors.New("usage: COMMAND --help | manpage TEMPLATE VERSION DATE")
	}
	page, err := template.ParseFiles(args[0])
	if err != nil {
		return err
	}
	help, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	sections, err := toRoff(string(help))
	if err != nil {
		return err
	}
	return page.Execute(os.Stdout, struct{ Help, Version, Date string }{sections, args[1], args[2]})
}

package main

import (
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"netsnake/client/internal/link"
	"netsnake/wire"
)

// runFaulty is the client, with a bug in its main goroutine or in another.
func runFaulty(where string) {
	var opts options
	opts.Request.Addr = "anywhere"
	if where != "main" { // there, the greeting needs a dialect and panics without one
		opts.Request.Stated.Dialect = wire.DefaultDialect()
	}
	opts.Dial = func(context.Context, link.Target) (net.Conn, error) { panic("a planted bug") }
	_ = runInConsole(opts)
}

func TestPanicRestoresTheTerminal(t *testing.T) {
	if where := os.Getenv("PANIC_IN"); where != "" {
		runFaulty(where)
		return
	}
	for where, cause := range map[string]string{"main": "runtime error", "another goroutine": "a planted bug"} {
		window, tty, err := pty.Open()
		if err != nil {
			t.Skip(err)
		}
		defer window.Close()
		before, _ := unix.IoctlGetTermios(int(tty.Fd()), unix.TCGETS)

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		cmd := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "PANIC_IN="+where, "TERM=xterm", "XDG_CONFIG_HOME="+t.TempDir())
		cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
		shown := make(chan string)
		go func() {
			output, _ := io.ReadAll(window)
			shown <- string(output)
		}()
		_ = cmd.Run()
		after, _ := unix.IoctlGetTermios(int(tty.Fd()), unix.TCGETS)
		tty.Close()

		const hideCursor, showCursor, usualScreen = "\x1b[?25l", "\x1b[?25h", "\x1b[?1049l"
		rest := <-shown
		for _, want := range []string{hideCursor, showCursor, usualScreen, "panic: " + cause, "runFaulty"} {
			_, next, found := strings.Cut(rest, want)
			if !found {
				t.Fatalf("in %s: no %q in %q", where, want, rest)
			}
			rest = next
		}
		if *before != *after || cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("in %s: %v, and the modes went from %+v to %+v", where, cmd.ProcessState, before, after)
		}
	}
}

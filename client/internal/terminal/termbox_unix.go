//go:build unix

package terminal

import (
	"fmt"
	"os"

	"github.com/nsf/termbox-go"
	"golang.org/x/sys/unix"
)

func initTermbox() error {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return fmt.Errorf("no terminal to play in: %w (over ssh, add -t)", err)
	}
	defer tty.Close()

	// A serial line reports no size, and termbox would then draw nothing.
	fd := int(tty.Fd())
	if size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ); err == nil && size.Row == 0 && size.Col == 0 {
		_ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}) // if not, q still quits
	}

	// termbox refuses a TERM that has no terminfo file, but any terminal in use
	// understands what little it sends to xterm.
	if termbox.Init() == nil {
		return nil
	}
	if err = os.Setenv("TERM", "xterm"); err == nil {
		err = termbox.Init()
	}
	if err != nil {
		return fmt.Errorf("cannot use this terminal: %w", err)
	}
	return nil
}

type keyboard struct {
	decoder decoder
	raw     [128]byte
}

// poll waits for an event, and reports the keys in it.
func (k *keyboard) poll(report func(Key)) termbox.Event {
	e := termbox.PollRawEvent(k.raw[:])
	if e.Type == termbox.EventRaw {
		for _, b := range k.raw[:e.N] {
			if key := k.decoder.feed(b); key != None {
				report(key)
			}
		}
	}
	return e
}

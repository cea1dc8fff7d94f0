//go:build unix

package term

import (
	"errors"
	"os"
	"os/signal"
	"time"

	"github.com/nsf/termbox-go"
	"golang.org/x/sys/unix"

	"netsnake/client/internal/app"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/term/vt"
	"netsnake/game/i18n"
)

// Attached reports whether standard output is a terminal.
func Attached() bool {
	_, err := unix.IoctlGetWinsize(unix.Stdout, unix.TIOCGWINSZ)
	return err == nil
}

func (r *rawMode) enter(catcher *panics.Catcher) error {
	fd, err := unix.Open("/dev/tty", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return i18n.Errorf("no terminal to play in: %w (over ssh, add -t)", err)
	}
	tty := os.NewFile(uintptr(fd), "the terminal")

	// A serial line reports no size, and termbox would then draw nothing.
	if size, err := unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ); err == nil && size.Row == 0 && size.Col == 0 {
		_ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}) // if not, q still quits
	}
	if err := initTermbox(); err != nil {
		tty.Close()
		return i18n.Errorf("cannot use this terminal: %w", err)
	}

	// termbox reads keys on SIGIO, and panics or spins once the terminal has
	// vanished. Without that signal it only draws.
	signal.Ignore(unix.SIGIO)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT)
	catcher.Go(func() { r.forwardSignals(signals) })
	catcher.Go(func() { r.read(tty) })
	r.write = func(sequence string) { _, _ = tty.WriteString(sequence) } // the next Flush or read reports a failure
	r.write(vt.MarkPastes)
	r.restore = func() {
		signal.Stop(signals)
		r.write(vt.UnmarkPastes)
		tty.Close()
		termbox.Close()
	}
	return nil
}

// showCaret has the next Flush put the cursor at the caret, or hide it.
func (*rawMode) showCaret(caret screen.Caret) {
	if caret.Shown {
		termbox.SetCursor(caret.X, caret.Y)
	} else {
		termbox.HideCursor()
	}
}

// initTermbox makes termbox use its built-in table for xterm, whatever TERM is: any
// terminal in use understands, or ignores, what little that sends. termbox misreads
// terminfo files. It rings the bell for an absent capability, and prints padding as text.
func initTermbox() error {
	defer setenv("TERM", "xterm")()
	defer setenv("TERMINFO", os.DevNull)()
	return termbox.Init()
}

// setenv sets an environment variable, which cannot fail for a valid name and value.
func setenv(name, value string) (undo func()) {
	old, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	return func() {
		if wasSet {
			_ = os.Setenv(name, old)
		} else {
			_ = os.Unsetenv(name)
		}
	}
}

func (r *rawMode) forwardSignals(signals <-chan os.Signal) {
	for {
		select {
		case s := <-signals:
			r.post(app.Event{Continued: s == unix.SIGCONT})
		case <-r.closing:
			return
		}
	}
}

func (r *rawMode) read(tty *os.File) {
	d := vt.Decoder{Post: r.post}
	var input [readAhead]byte
	for {
		n, err := tty.Read(input[:])
		for _, b := range input[:n] {
			d.Feed(b)
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			d.Expire()
		} else if err != nil {
			r.post(app.Event{Err: i18n.Errorf("the terminal has gone: %w", err)})
			return
		}
		var deadline time.Time
		if wait := d.Timeout(); wait > 0 {
			deadline = time.Now().Add(wait)
		}
		_ = tty.SetReadDeadline(deadline)
	}
}

// Traits returns what the environment says that the console can show.
func Traits() screen.Traits { return vt.Environment(os.Getenv).Traits() }

//go:build unix

package term

import (
	"errors"
	"os"
	"os/signal"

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

// ClosesOnExit reports false, since a terminal outlasts the programs that run in it.
func ClosesOnExit() bool { return false }

func (r *rawMode) enter(catcher *panics.Catcher) error {
	keys, err := openKeyboard()
	if err != nil {
		return i18n.Errorf("no terminal to play in: %w (over ssh, add -t)", err)
	}
	tty, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err != nil {
		return i18n.Errorf("cannot use this terminal: %w", err)
	}

	// A serial line reports no size, and termbox would then draw nothing.
	if size, err := unix.IoctlGetWinsize(keys.tty, unix.TIOCGWINSZ); err == nil && size.Row == 0 && size.Col == 0 {
		_ = unix.IoctlSetWinsize(keys.tty, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}) // if not, q still quits
	}
	if err := initTermbox(); err != nil {
		tty.Close()
		return i18n.Errorf("cannot use this terminal: %w", err)
	}

	// termbox reads keys on SIGIO, and panics or spins once the terminal has
	// vanished. Without that signal it only draws. Go drops a SIGIO that nobody
	// wants, whereas one that arrives during signal.Ignore can kill the process.
	signal.Reset(unix.SIGIO)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, unix.SIGWINCH, unix.SIGCONT)
	catcher.Go(func() { r.forwardSignals(signals) })
	readerDone := make(chan struct{})
	catcher.Go(func() {
		defer close(readerDone)
		r.read(keys)
	})
	write := func(sequence string) { _, _ = tty.WriteString(sequence) } // the next Flush or read reports a failure
	write(vt.MarkPastes)
	r.painter = &termboxPainter{write: write}
	r.restore = func() {
		signal.Stop(signals)
		keys.interrupt()
		<-readerDone // or it could take what is typed for the shell
		write(vt.UnmarkPastes)
		tty.Close()
		termbox.Close()
	}
	return nil
}

// showCaret has the next Flush put the cursor at the caret, or hide it.
func showCaret(caret screen.Caret) {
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

func (r *rawMode) read(keys keyboard) {
	d := vt.Decoder{Post: r.post}
	var input [readAhead]byte
	for {
		n, err := keys.read(input[:], d.Timeout())
		for _, b := range input[:n] {
			d.Feed(b)
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			d.Expire()
		} else if err != nil {
			r.post(app.Event{Err: i18n.Errorf("the terminal has gone: %w", err)})
			return
		}
		select {
		case <-r.closing:
			return
		default:
		}
	}
}

// Traits returns what the environment says that the console can show.
func Traits() screen.Traits { return vt.Environment(os.Getenv).Traits() }

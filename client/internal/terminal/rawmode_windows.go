package terminal

import (
	"cmp"

	"github.com/nsf/termbox-go"
	"golang.org/x/sys/windows"

	"netsnake/client/internal/app"
	"netsnake/client/internal/key"
	"netsnake/client/internal/panics"
	"netsnake/game/i18n"
)

// Attached reports whether standard output is a console.
func Attached() bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Stdout, &mode) == nil
}

func (r *rawMode) enter(catcher *panics.Catcher) error {
	if err := termbox.Init(); err != nil {
		return i18n.Errorf("no terminal to play in: %w (in Git Bash or mintty, run winpty netsnake)", err)
	}
	catcher.Go(r.poll)
	r.restore = func() {
		termbox.Close()
		termbox.Interrupt()
	}
	return nil
}

var specialKeys = map[termbox.Key]key.Key{
	termbox.KeyArrowUp:    key.Up,
	termbox.KeyArrowLeft:  key.Left,
	termbox.KeyArrowDown:  key.Down,
	termbox.KeyArrowRight: key.Right,
}

// poll goes on until termbox has closed, since Close deadlocks on a held key if nobody polls.
func (r *rawMode) poll() {
	for {
		switch e := termbox.PollEvent(); e.Type {
		case termbox.EventInterrupt:
			return
		case termbox.EventResize:
			r.post(app.Event{})
		case termbox.EventError:
			r.post(app.Event{Err: i18n.Errorf("read the terminal: %w", e.Err)})
		case termbox.EventKey:
			k := specialKeys[e.Key]
			if e.Key <= termbox.KeyBackspace2 { // these are their own characters
				k = key.For(cmp.Or(e.Ch, rune(e.Key)))
			}
			if k != key.None {
				r.post(app.Event{Key: k})
			}
		}
	}
}

package terminal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nsf/termbox-go"
	"golang.org/x/sys/windows"

	"netsnake/client/internal/app"
	"netsnake/client/internal/key"
	"netsnake/client/internal/panics"
	"netsnake/client/internal/screen"
)

// Attached reports whether standard output is a console.
func Attached() bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Stdout, &mode) == nil
}

// Under the code pages of Japan, China and Korea, lines and blocks are two columns wide.
// Under any other, a wide letter would shift the rest of its line.
var wideCodePages = []uint32{932, 936, 949, 950, 51932}

// Traits returns what the console can show.
func Traits() screen.Traits {
	page, err := windows.GetConsoleOutputCP()
	wide := err == nil && slices.Contains(wideCodePages, page)
	wine := windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil // it shows a wide letter twice
	return screen.Traits{Depth: screen.Colors16, ASCII: err != nil || wide, Wide: wide && !wine}
}

func (r *rawMode) enter(catcher *panics.Catcher) error {
	if err := termbox.Init(); err != nil {
		return fmt.Errorf("no terminal to play in: %w (in Git Bash or mintty, run winpty netsnake)", err)
	}
	catcher.Go(r.poll)
	r.repaint = func() error {
		// termbox.Sync does nothing on Windows. After blanks of a colour that no screen
		// fills a line with, every line differs, and so is written again.
		return cmp.Or(termbox.Clear(termbox.ColorBlack, termbox.ColorDefault), termbox.Flush())
	}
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
			r.post(app.Event{Err: fmt.Errorf("read the terminal: %w", e.Err)})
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

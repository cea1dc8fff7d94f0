package terminal

import (
	"cmp"
	"fmt"

	"github.com/nsf/termbox-go"
)

func initTermbox() error {
	if err := termbox.Init(); err != nil {
		return fmt.Errorf("no terminal to play in: %w (in Git Bash or mintty, run winpty netsnake)", err)
	}
	return nil
}

var specialKeys = map[termbox.Key]Key{
	termbox.KeyArrowUp:    Up,
	termbox.KeyArrowLeft:  Left,
	termbox.KeyArrowDown:  Down,
	termbox.KeyArrowRight: Right,
	ctrlC:                 Quit,
}

type keyboard struct{}

// poll waits for an event, and reports the key in it.
func (keyboard) poll(report func(Key)) termbox.Event {
	e := termbox.PollEvent()
	if key := cmp.Or(keyFor(e.Ch), specialKeys[e.Key]); e.Type == termbox.EventKey && key != None {
		report(key)
	}
	return e
}

// Package terminal owns the console, through termbox: it shows screens, reports
// keys, and puts everything back as it was.
//
// It knows nothing of the game.
package terminal

import (
	"fmt"

	"github.com/nsf/termbox-go"

	"netsnake/client/internal/key"
	"netsnake/client/internal/screen"
)

// An Event is something that has happened at the console. The zero Event says
// that its size has changed.
type Event struct {
	Key    key.Key
	Pasted bool // and not typed
	Err    error

	// Continued says that the process was stopped from outside, and that others
	// may have used the console meanwhile. It should be closed and opened again.
	Continued bool
}

// A Terminal is the console in raw mode. There can be only one, and since
// termbox has no locks, only one goroutine may use it.
type Terminal struct {
	events  chan Event
	closing chan struct{}
	restore func()
	screen  screen.Screen
}

// Open takes the console over, to show no more than traits allow. The Terminal
// must be closed.
func Open(traits screen.Traits) (*Terminal, error) {
	t := &Terminal{events: make(chan Event), closing: make(chan struct{}), screen: screen.Screen{Format: screen.Format{Traits: traits}}}
	if err := t.open(); err != nil {
		return nil, err
	}
	mode := termbox.OutputNormal
	if traits.Depth == screen.Colors256 {
		mode = termbox.Output256
	}
	termbox.SetOutputMode(mode)
	return t, nil
}

// Events delivers what happens at the console.
func (t *Terminal) Events() <-chan Event { return t.events }

func (t *Terminal) post(e Event) {
	select {
	case t.events <- e:
	case <-t.closing:
	}
}

// Show lets draw fill a blank screen, and shows it. Only the cells that have
// changed are written, so nothing flickers.
func (t *Terminal) Show(draw func(*screen.Screen)) error {
	// Clear touches only termbox's buffer, and is where it notices a new size.
	if err := termbox.Clear(termbox.ColorDefault, termbox.ColorDefault); err != nil {
		return fmt.Errorf("draw on the terminal: %w", err)
	}
	s := &t.screen
	width, height := termbox.Size()
	s.Reset(screen.Format{Traits: s.Traits, Width: width, Height: height})
	draw(s)
	for i, c := range s.Cells {
		fg, bg := t.attribute(c.Fg), t.attribute(c.Bg)
		if c.Bold {
			fg |= termbox.AttrBold
		}
		if c.Bg.Basic == screen.BrightYellow && s.Depth == screen.Colors16 {
			bg |= termbox.AttrBold // termbox's table for Windows has this one dull
		}
		termbox.SetCell(i%s.Width, i/s.Width, c.Char, fg, bg)
	}
	if err := termbox.Flush(); err != nil {
		return fmt.Errorf("draw on the terminal: %w", err)
	}
	return nil
}

// attribute relies on termbox, too, counting colours from 1 in the order of ANSI.
func (t *Terminal) attribute(c screen.Color) termbox.Attribute {
	switch {
	case c.Basic == screen.Default || t.screen.Depth == screen.NoColor:
		return termbox.ColorDefault
	case t.screen.Depth == screen.Colors256:
		return termbox.Attribute(c.Index) + 1
	}
	return termbox.Attribute(c.Basic)
}

// Close restores the console, unless that has been done.
func (t *Terminal) Close() {
	select {
	case <-t.closing:
	default:
		close(t.closing)
		t.restore()
	}
}

// Package terminal owns the console, through termbox: it shows screens, reports
// keys, and puts everything back as it was.
//
// It knows nothing of the game but which keys play it.
package terminal

import (
	"fmt"

	"github.com/nsf/termbox-go"

	"netsnake/client/internal/screen"
)

// An Event is a key or a failure. The zero Event says that the size has changed.
type Event struct {
	Key Key
	Err error
}

// A Terminal is the console in raw mode. There can be only one, and since
// termbox has no locks, only one goroutine may use it.
type Terminal struct {
	events  chan Event
	closing chan struct{}
	screen  screen.Screen
}

// Open takes the console over. The Terminal must be closed, exactly once.
func Open() (*Terminal, error) {
	if err := initTermbox(); err != nil {
		return nil, err
	}
	t := &Terminal{events: make(chan Event), closing: make(chan struct{})}
	go t.pump()
	return t, nil
}

// Events delivers what happens at the console.
func (t *Terminal) Events() <-chan Event { return t.events }

// pump keeps polling until termbox has closed. On Windows, Close deadlocks on a
// held key if nobody does.
func (t *Terminal) pump() {
	var keys keyboard
	for {
		e := keys.poll(func(k Key) { t.post(Event{Key: k}) })
		switch e.Type {
		case termbox.EventInterrupt:
			return
		case termbox.EventResize:
			t.post(Event{})
		case termbox.EventError:
			t.post(Event{Err: fmt.Errorf("read the terminal: %w", e.Err)})
		}
	}
}

func (t *Terminal) post(e Event) {
	select {
	case t.events <- e:
	case <-t.closing:
	}
}

var colors = [...]termbox.Attribute{
	screen.Default:     termbox.ColorDefault,
	screen.Black:       termbox.ColorBlack,
	screen.Gray:        termbox.ColorDarkGray,
	screen.Green:       termbox.ColorGreen,
	screen.BrightGreen: termbox.ColorLightGreen,
	screen.BrightRed:   termbox.ColorLightRed,
}

// Show lets draw fill a blank screen, and shows it. Only the cells that have
// changed are written, so nothing flickers.
func (t *Terminal) Show(draw func(*screen.Screen)) error {
	// Clear touches only termbox's buffer, and is where it notices a new size.
	if err := termbox.Clear(termbox.ColorDefault, termbox.ColorDefault); err != nil {
		return fmt.Errorf("draw on the terminal: %w", err)
	}
	s := &t.screen
	s.Reset(termbox.Size())
	draw(s)
	for i, c := range s.Cells {
		fg := colors[c.Fg]
		if c.Bold {
			fg |= termbox.AttrBold
		}
		termbox.SetCell(i%s.Width, i/s.Width, c.Char, fg, colors[c.Bg])
	}
	if err := termbox.Flush(); err != nil {
		return fmt.Errorf("draw on the terminal: %w", err)
	}
	return nil
}

// Close restores the console.
func (t *Terminal) Close() {
	close(t.closing)
	termbox.Close()
	termbox.Interrupt()
}

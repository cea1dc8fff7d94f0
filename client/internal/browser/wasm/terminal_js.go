package main

import (
	"fmt"
	"slices"
	"syscall/js"

	"netsnake/client/internal/app"
	"netsnake/client/internal/browser"
	"netsnake/client/internal/term/screen"
)

// maxEvents has room for all the text of the field, which each edit sends again.
const maxEvents = 256

// A terminal is the page, as an app.Terminal and an app.Zoomer. Goroutines and event handlers take turns, so it needs no lock.
type terminal struct {
	touch      bool
	events     chan app.Event
	field, bar js.Value

	upright bool
	grid    browser.Grid
	frame   *browser.Frame

	// These are the frame, as JavaScript reads it. The pixels are those of the picture.
	picture, pixels, glyphs js.Value

	// These are of the screen that is showing.
	controls   screen.Controls
	caret      screen.Caret
	background screen.Color

	composing bool // an input method is at work in the field
}

func newTerminal(touch bool) *terminal {
	t := &terminal{touch: touch, events: make(chan app.Event, maxEvents), field: element("field"), bar: element("buttons")}
	t.bar.Set("hidden", !touch)
	t.listenToKeys()
	t.listenToField()
	t.listenToFingers()
	listen(window.Get("visualViewport"), "resize", func(js.Value) { t.post(app.Event{}) })
	listen(document, "visibilitychange", func(js.Value) { t.post(app.Event{}) })
	return t
}

func (t *terminal) post(e app.Event) {
	select {
	case t.events <- e:
	default:
	}
}

func (*terminal) Open() error                { return nil }
func (*terminal) Close()                     {}
func (*terminal) Repaint()                   {}
func (*terminal) Suspend()                   {}
func (t *terminal) Events() <-chan app.Event { return t.events }

func (t *terminal) Zoom(pageNeed func(upright bool) screen.Need) {
	room := page.Call("room")
	width, height, density := room.Index(0).Float(), room.Index(1).Float(), room.Index(2).Float()
	t.upright = t.touch && height > width
	need := browser.ConsoleNeed(int(width), int(height))
	if t.touch {
		need = pageNeed(t.upright)
	}
	if g := browser.Fit(int(width*density), int(height*density), need); g != t.grid {
		t.setGrid(g)
	}
}

func (t *terminal) setGrid(g browser.Grid) {
	t.grid, t.frame = g, browser.NewFrame(g)
	t.picture = window.Get("ImageData").New(g.Columns, 2*g.Lines)
	t.pixels = t.picture.Get("data")
	t.glyphs = uint8Array.New(g.Columns * g.Lines * browser.GlyphSize)
	page.Call("layout", g.Columns, g.Lines, g.ColumnWidth, g.LineHeight)
}

func (t *terminal) Format() (screen.Format, error) {
	hidden := document.Get("hidden").Bool()
	return screen.Format{Traits: traits, Width: t.grid.Columns, Height: t.grid.Lines, Upright: t.upright, Hidden: hidden}, nil
}

func (t *terminal) Show(s *screen.Screen) error {
	t.frame.Update(s)
	js.CopyBytesToJS(t.pixels, t.frame.Pixels)
	js.CopyBytesToJS(t.glyphs, t.frame.Glyphs)
	page.Call("paint", t.picture, t.glyphs, len(t.frame.Glyphs))
	if background := s.Cells[0].Bg; background != t.background {
		t.background = background
		document.Get("body").Get("style").Set("background", fmt.Sprintf("#%06x", browser.RGB(background)))
	}
	if !slices.Equal(s.Controls.Buttons, t.controls.Buttons) {
		t.showButtons(s.Controls.Buttons)
	}
	if s.Caret.Shown || t.caret.Shown {
		t.showField(s.Caret, s.Controls.Typed)
	}
	t.controls, t.caret = s.Controls, s.Caret
	return nil
}

func (t *terminal) showButtons(buttons []screen.Button) {
	t.bar.Call("replaceChildren")
	for _, b := range buttons {
		button := document.Call("createElement", "button")
		button.Set("value", b.Key)
		button.Set("textContent", b.Label)
		t.bar.Call("append", button)
	}
}

// showField lays an unseen text field over the page's own. It brings up a phone's keyboard, and gives an input method its place.
// It is never of the type "password", in which nobody can type Hangul.
func (t *terminal) showField(caret screen.Caret, typed string) {
	t.field.Set("hidden", !caret.Shown)
	t.field.Get("style").Set("top", fmt.Sprint(100*(float64(caret.Y)+0.5)/float64(t.grid.Lines), "%"))
	t.field.Get("style").Set("height", fmt.Sprint(100/float64(t.grid.Lines), "%"))
	if caret.Shown != t.caret.Shown || caret.Y != t.caret.Y {
		t.composing = false
	}
	if !t.composing && len(t.events) == 0 && t.field.Get("value").String() != typed {
		t.field.Set("value", typed)
	}
	if !caret.Shown {
		t.field.Call("blur")
	} else if !t.caret.Shown {
		t.field.Call("focus")
	}
}

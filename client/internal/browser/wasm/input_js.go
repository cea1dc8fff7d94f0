package main

import (
	"syscall/js"

	"netsnake/client/internal/app"
	"netsnake/client/internal/browser"
	"netsnake/client/internal/term/key"
)

func (t *terminal) listenToKeys() {
	listen(document, "keydown", func(e js.Value) {
		k := browser.KeyNamed(e.Get("key").String())
		isShortcut := e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy() || e.Get("altKey").Truthy()
		isEdit := e.Get("target").Equal(t.field) && (k > key.None || k == key.Backspace)
		switch {
		case e.Get("ctrlKey").Truthy() && k == 'u' && t.caret.Shown:
			k = key.Clear
		case k == key.None || isShortcut || isEdit || e.Get("isComposing").Truthy():
			return
		}
		e.Call("preventDefault")
		t.post(app.Event{Key: k})
	})
}

// listenToField types all the text afresh after each edit, since a phone's keyboard may have rewritten any of it.
func (t *terminal) listenToField() {
	listen(t.field, "input", func(e js.Value) {
		t.composing = e.Get("isComposing").Truthy()
		t.post(app.Event{Key: key.Clear})
		for _, char := range t.field.Get("value").String() {
			t.post(app.Event{Key: key.For(char), Pasted: true})
		}
	})
	listen(t.field, "compositionend", func(js.Value) { t.composing = false })
}

// A finger is one that is on the screen.
type finger struct {
	browser.Stroke
	onButton bool // it began there, so a tap comes as that button's click
}

func (t *terminal) listenToFingers() {
	fingers := map[int]*finger{} // one finger may dash while another steers
	swiped := false              // the last finger to lift made a swipe, so its click is no tap
	touch := func(keys ...key.Key) {
		for _, k := range keys {
			if k != key.None {
				t.post(app.Event{Key: k, Touched: true})
			}
		}
	}
	isButton := func(e js.Value) bool { return e.Get("target").Get("tagName").String() == "BUTTON" }

	listen(document, "pointerdown", func(e js.Value) {
		if t.touch || e.Get("pointerType").String() != "mouse" {
			stroke := browser.Stroke{X: e.Get("clientX").Float(), Y: e.Get("clientY").Float()}
			fingers[e.Get("pointerId").Int()] = &finger{stroke, isButton(e)}
		}
	})
	listen(document, "pointermove", func(e js.Value) {
		if f := fingers[e.Get("pointerId").Int()]; f != nil {
			touch(f.Move(e.Get("clientX").Float(), e.Get("clientY").Float()))
		}
	})
	listen(document, "pointerup", func(e js.Value) {
		id := e.Get("pointerId").Int()
		f := fingers[id]
		swiped = f != nil && !f.IsTap()
		if f != nil && f.IsTap() && !f.onButton {
			x, y := t.cellAt(f.X, f.Y)
			touch(browser.Tap(t.controls.Rows, x, y)...)
		}
		delete(fingers, id)
	})
	listen(document, "pointercancel", func(e js.Value) { delete(fingers, e.Get("pointerId").Int()) })
	listen(document, "click", func(e js.Value) {
		switch {
		case swiped:
		case isButton(e):
			t.composing = false
			touch(browser.KeyNamed(e.Get("target").Get("value").String()))
		case t.caret.Shown: // an iPhone shows its keyboard only in answer to a tap
			t.field.Call("focus")
		}
	})
}

// cellAt returns the column and the line at a point of the window.
func (t *terminal) cellAt(x, y float64) (column, line int) {
	box := element("cells").Call("getBoundingClientRect")
	column = int((x - box.Get("left").Float()) / box.Get("width").Float() * float64(t.grid.Columns))
	line = int((y - box.Get("top").Float()) / box.Get("height").Float() * float64(t.grid.Lines))
	return column, line
}

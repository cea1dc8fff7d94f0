package view

import (
	"slices"

	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
)

// forTouch has what a touch screen says in place of the messages that name keys. None of its own takes arguments.
var forTouch = map[text.Message]text.Message{
	"arrows":      "swipe",
	"left, right": "swipe sideways",
	"up, down":    "swipe up, down",
	"Space":       "tap",

	"Space dashes. Cut a rival off to score.":                "A tap dashes. Cut a rival off to score.",
	"It is full. Enter watches it.":                          "It is full. A tap watches it.",
	"%s also switches it, at any time.":                      "Music and effects.",
	"Type another, or press Enter to have none.":             "Type another, or select it to have none.",
	"Press Enter on a setting first, to apply your changes.": "Select a setting first, to apply your changes.",
	"Meant to steer? See Controls, under Options.":           "The game is paused.",
	"Enter applies your changes.":                            "Select applies your changes.",
}

// T is text.Language.T, in the words for the player's kind of screen.
func (t Translator) T(m text.Message, args ...any) string {
	if t.Touch && forTouch[m] != "" {
		return t.Language.T(forTouch[m])
	}
	return t.Language.T(m, args...)
}

// A control is what a span is to a finger: a button, which takes no columns, or a row, or a field.
type control struct {
	button screen.Button
	rows   []screen.Row // their X counts from the start of the span
	typed  string
}

// touchKeys is Keys for a touch screen. It leaves out a key that has no name.
func (t Translator) touchKeys(pairs []text.Message) (l Line) {
	var gestures []string
	for pair := range slices.Chunk(pairs, 2) {
		switch name, does := pair[0], pair[1]; {
		case forTouch[name] != "":
			gestures = append(gestures, t.T(name), t.T(does))
		case name != "":
			l = append(l, span{control: &control{button: screen.Button{Key: string(name), Label: t.T(does)}}})
		}
	}
	if gestures == nil {
		return l
	}
	return append(l, paired(Strong, Dim, gestures)...)
}

// RowText is Text that a tap selects. It gives the row its place and its width.
func RowText(role Role, text string, row screen.Row) Line {
	row.Width = screen.Width(text)
	return Line{{text, role, &control{rows: []screen.Row{row}}}}
}

// WithArrows returns l, where a tap near one of two columns steps back or on through the choices of a row.
func (l Line) WithArrows(below, back, on int) Line {
	const reach = 2 // an arrow is narrower than a finger
	arrows := []screen.Row{
		{X: back - reach, Width: 2*reach + 1, Below: below, Steps: -1},
		{X: on - reach, Width: 2*reach + 1, Below: below, Steps: 1},
	}
	return append(Line{{control: &control{rows: arrows}}}, l...)
}

func (s span) isButton() bool { return s.control != nil && s.control.button.Key != "" }

func (l Line) buttons() (buttons Line) {
	for _, s := range l {
		if s.isButton() {
			buttons = append(buttons, s)
		}
	}
	return buttons
}

// ThenCaret returns l with the end of a field, in which all of typed has been typed.
func (l Line) ThenCaret(text, typed string) Line {
	return append(slices.Clip(l), span{text, Caret, &control{typed: typed}})
}

// A controlList gathers the controls of a whole screen, even from a Region of it.
type controlList struct{ controls *screen.Controls }

// Offer adds the buttons of a line to the screen, even if that line is cut short, or is not drawn.
func (c controlList) Offer(l Line) {
	for _, s := range l.buttons() {
		if !slices.ContainsFunc(c.controls.Buttons, func(b screen.Button) bool { return b.Key == s.control.button.Key }) {
			c.controls.Buttons = append(c.controls.Buttons, s.control.button)
		}
	}
}

// noteControl records a row or a field that has been written at column x of line y. Neither is ever in a Region of a touch screen.
func (c controlList) noteControl(x, y int, s span) {
	if s.role == Caret {
		c.controls.Typed = s.control.typed
	}
	for _, row := range s.control.rows {
		row.X, row.Y = x+row.X, y
		c.controls.Rows = append(c.controls.Rows, row)
	}
}

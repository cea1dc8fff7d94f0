package view

import (
	"slices"
	"strings"

	"netsnake/client/internal/term/screen"
)

// A Role is what a piece of text is for, which decides its style.
type Role uint8

// The roles.
const (
	Plain Role = iota
	Dim
	Strong
	Accent
	Alert
	Selected
	Caret // Selected, and the screen's caret is on its first column
)

type span struct {
	text string
	role Role
}

// A Line is a line of text in several roles.
type Line []span

// Text returns a line in one role.
func Text(role Role, text string) Line { return Line{{text, role}} }

// Then returns l with more text.
func (l Line) Then(role Role, text string) Line { return append(slices.Clip(l), span{text, role}) }

// Width returns the columns that l takes.
func (l Line) Width() (width int) {
	for _, s := range l {
		width += screen.Width(s.text)
	}
	return width
}

// Stats returns a line from pairs of a label and a value.
func Stats(pairs ...string) Line { return paired(Dim, Strong, pairs) }

const pairGap = "   "

func paired(first, second Role, pairs []string) Line {
	l := make(Line, 0, len(pairs)/2*3)
	for i := 0; i < len(pairs); i += 2 {
		l = append(l, span{pairGap, Plain}, span{pairs[i] + " ", first}, span{pairs[i+1], second})
	}
	return l[1:]
}

// Fit shortens or pads text to so many columns.
func Fit(text string, width int) string { return Pad(Shorten(text, width), width) }

// Pad adds spaces after text, up to so many columns. The widths of package fmt count characters instead.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-screen.Width(text), 0))
}

// PadLeft is Pad with the spaces first.
func PadLeft(text string, width int) string { return Pad("", width-screen.Width(text)) + text }

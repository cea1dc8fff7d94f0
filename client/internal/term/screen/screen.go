// Package screen owns a grid of coloured characters.
//
// It knows nothing of terminals or of the game, so that what a page draws can
// be compared with a text file.
package screen

import (
	"slices"
	"strings"
)

// A Depth is how many colours a screen has.
type Depth uint8

// The depths.
const (
	NoColor Depth = iota
	Colors16
	Colors256
)

// Traits say what a screen can show.
type Traits struct {
	Depth Depth
	ASCII bool // and no other character of one column
	Wide  bool // Hangul, kana and Han, in two columns each
}

// A Basic is one of the 16 colours that every console has, or the console's own.
type Basic uint8

// The basic colours, in the order of ANSI.
const (
	Default Basic = iota
	Black
	Red
	Green
	Yellow
	Blue
	Magenta
	Cyan
	Silver
	Gray
	BrightRed
	BrightGreen
	BrightYellow
	BrightBlue
	BrightMagenta
	BrightCyan
	White
)

// A Color is given for both depths. The zero Color is the console's own.
type Color struct {
	Index uint8 // in xterm's palette of 256
	Basic Basic
}

// A Style is how a character is shown.
type Style struct {
	Fg, Bg Color
	Bold   bool
}

// A Cell is one column of one line.
type Cell struct {
	Char rune
	Style
}

// A Format is a screen's size, and what it can show.
type Format struct {
	Traits
	Width, Height int

	// Busy reports that the terminal has lately been sent more than its budget of bytes.
	Busy bool

	// Upright says that it is a touch screen which is taller than it is wide.
	Upright bool

	// Hidden says that the player cannot see it, as when a phone is locked.
	Hidden bool
}

// A Caret is where typed text will go. A terminal puts its cursor there, since an input method composes at the cursor.
type Caret struct {
	X, Y  int  // on the screen, from 0
	Shown bool // false unless a field is being typed in
}

// A Screen is a terminal's worth of cells, line by line.
type Screen struct {
	Format
	Cells    []Cell
	Caret    Caret
	Controls Controls
}

// Reset gives s a format, and blanks it.
func (s *Screen) Reset(f Format) {
	n := f.Width * f.Height
	s.Format, s.Cells = f, slices.Grow(s.Cells[:0], n)[:n]
	s.Clear(Style{})
}

// Clear fills s with spaces in a style, and removes the caret and the controls.
func (s *Screen) Clear(style Style) {
	s.Caret, s.Controls = Caret{}, Controls{}
	for n := copy(s.Cells, []Cell{{' ', style}}); n < len(s.Cells); n *= 2 { // a copy is many times quicker than a loop
		copy(s.Cells[n:], s.Cells[:n])
	}
}

// String returns the characters, without spaces at the ends of lines.
func (s *Screen) String() string {
	var out strings.Builder
	line := make([]rune, s.Width)
	for y := range s.Height {
		for x := range line {
			line[x] = s.Cells[y*s.Width+x].Char
		}
		out.WriteString(strings.TrimRight(strings.ReplaceAll(string(line), string(rune(covered)), ""), " ") + "\n")
	}
	return out.String()
}

// Package screen owns a grid of coloured characters.
//
// It knows nothing of terminals or of the game, so that what a scene draws can
// be compared with a text file.
package screen

import "strings"

// A Color is one of the 16 that every console has, or the console's own.
type Color uint8

// The colours in use.
const (
	Default Color = iota
	Black
	Gray
	Green
	BrightGreen
	BrightRed
)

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

// A Screen is a terminal's worth of cells, line by line.
type Screen struct {
	Width, Height int
	Cells         []Cell
}

// Reset gives s a size, and blanks it.
func (s *Screen) Reset(width, height int) {
	s.Width, s.Height, s.Cells = width, height, s.Cells[:0]
	for range width * height {
		s.Cells = append(s.Cells, Cell{Char: ' '})
	}
}

// Text writes text from column x of line y, as far as it is on the screen.
//
// Anything but printable ASCII becomes '?'. Consoles disagree on the width of
// other characters, and a control character could command the terminal.
func (s *Screen) Text(x, y int, text string, style Style) {
	for _, char := range text {
		if char < ' ' || char > '~' {
			char = '?'
		}
		if x >= 0 && x < s.Width && y >= 0 && y < s.Height {
			s.Cells[y*s.Width+x] = Cell{char, style}
		}
		x++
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
		out.WriteString(strings.TrimRight(string(line), " ") + "\n")
	}
	return out.String()
}

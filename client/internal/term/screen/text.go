package screen

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// asciiFallbacks has the drawing characters beyond ASCII that a screen shows, each with
// the one that replaces it in ASCII. Console fonts on Windows have them all.
var asciiFallbacks = map[rune]rune{
	'─': '-', '│': '|', '┌': '+', '┐': '+', '└': '+', '┘': '+',
	'▀': '#', '▄': '#', '█': '#', '·': '.', '«': '<', '»': '>',
}

// These are the letters on whose width all consoles agree, given the right Traits.
var (
	narrowLetters = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: 0x00c0, Hi: 0x024f, Stride: 1}, // Latin
		{Lo: 0x0386, Hi: 0x0481, Stride: 1}, // Greek and Cyrillic
		{Lo: 0x048a, Hi: 0x04ff, Stride: 1},
		{Lo: 0x1e00, Hi: 0x1eff, Stride: 1}, // Latin, as for Vietnamese
	}}
	wideLetters = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: 0x3041, Hi: 0x3096, Stride: 1}, // Hiragana
		{Lo: 0x30a1, Hi: 0x30fe, Stride: 1}, // Katakana
		{Lo: 0x3131, Hi: 0x3163, Stride: 1}, // Hangul letters
		{Lo: 0x4e00, Hi: 0x9fa5, Stride: 1}, // Han
		{Lo: 0xac00, Hi: 0xd7a3, Stride: 1}, // Hangul syllables
	}}
)

func isWide(char rune) bool { return char >= firstWide && unicode.Is(wideLetters, char) }

// firstWide spares most characters a search of wideLetters.
const firstWide = 0x3041

// covered is the Char of a cell under the right half of a wide letter.
const covered = 0

// compose joins the parts of each letter, since a cell holds one character. Paths must stay
// as the system gives them, so they can be composed only here.
func compose(text string) string {
	const firstMark, firstBoxDrawing, lastBlock = 0x0300, 0x2500, 0x259f
	for _, char := range text {
		if char >= firstMark && (char < firstBoxDrawing || char > lastBlock) {
			return norm.NFC.String(text)
		}
	}
	return text // as most is
}

// Width returns the columns that text takes, on any screen.
func Width(text string) (columns int) {
	for _, char := range compose(text) {
		columns++
		if isWide(char) {
			columns++
		}
	}
	return columns
}

// Cut composes text, and splits it after as much as fits in so many columns.
func Cut(text string, columns int) (fits, rest string) {
	text = compose(text)
	for i, char := range text {
		columns--
		if isWide(char) {
			columns--
		}
		if columns < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Text writes text from column x of line y, as far as it is on the screen.
//
// A character that the screen cannot show becomes a '?' in each of its columns.
// Consoles disagree on the width of many, and a control character could command the terminal.
func (s *Screen) Text(x, y int, text string, style Style) {
	for _, char := range compose(text) {
		if char > unicode.MaxASCII && unicode.Is(unicode.Zs, char) { // such as the no-break space in text from a web page
			char = ' '
		}
		cell := Cell{s.narrow(char), style}
		if char == '█' {
			cell.Bg = cell.Fg // some fonts leave a gap round it
		}
		s.put(x, y, cell)
		x++
		if isWide(char) {
			s.put(x, y, cell)
			if s.Wide && s.holds(x-1, y) && s.holds(x, y) {
				s.Cells[y*s.Width+x-1].Char, s.Cells[y*s.Width+x].Char = char, covered
			}
			x++
		}
	}
}

// SetCaret shows the caret at column x of line y, if that is on the screen.
func (s *Screen) SetCaret(x, y int) {
	if s.holds(x, y) {
		s.Caret = Caret{X: x, Y: y, Shown: true}
	}
}

// EraseWord blanks the word or number that has column x of line y, if it is written on a background.
func (s *Screen) EraseWord(x, y int, background Color) {
	if !s.holds(x, y) {
		return
	}
	cell := &s.Cells[y*s.Width+x]
	inWord := cell.Char == covered || cell.Char == '/' || cell.Char == '.' || unicode.In(cell.Char, unicode.Letter, unicode.Digit) // as in "3.3 cells/s"
	if inWord && cell.Bg == background {
		cell.Char = ' '
		s.EraseWord(x-1, y, background)
		s.EraseWord(x+1, y, background)
	}
}

// PutLine is Text for cells with styles of their own. Each has printable ASCII or a half block.
func (s *Screen) PutLine(x, y int, cells []Cell) {
	first, end := max(-x, 0), min(len(cells), s.Width-x)
	if first >= end || !s.holds(x+first, y) {
		return
	}
	s.put(x+first, y, cells[first]) // only the ends can cut a wide letter in half
	s.put(x+end-1, y, cells[end-1])
	line := s.Cells[y*s.Width+x+first:][:end-first]
	copy(line, cells[first:])
	for i := 0; s.ASCII && i < len(line); i++ {
		line[i].Char = s.narrow(line[i].Char)
	}
}

// Shows reports whether Text would write every character of text, and none as a '?'.
func (t Traits) Shows(text string) bool {
	return !strings.ContainsFunc(compose(text), func(char rune) bool {
		return char != '?' && t.narrow(char) == '?' && (!t.Wide || !isWide(char))
	})
}

// narrow returns what one column shows for char.
func (t Traits) narrow(char rune) rune {
	if char >= ' ' && char <= '~' {
		return char
	}
	if !t.ASCII && (char == '─' || char == '│' || char == '█') { // the commonest need no look-up
		return char
	}
	switch fallback, drawing := asciiFallbacks[char]; {
	case drawing && t.ASCII:
		return fallback
	case drawing || !t.ASCII && unicode.Is(narrowLetters, char) && unicode.IsLetter(char):
		return char
	}
	return '?'
}

func (s *Screen) holds(x, y int) bool { return x >= 0 && x < s.Width && y >= 0 && y < s.Height }

// put also blanks the other half of a wide letter that it writes over, and hides a caret that it does.
func (s *Screen) put(x, y int, c Cell) {
	if !s.holds(x, y) {
		return
	}
	if s.Caret.X == x && s.Caret.Y == y {
		s.Caret = Caret{}
	}
	line := s.Cells[y*s.Width:][:s.Width]
	if x > 0 && line[x].Char == covered {
		line[x-1].Char = ' '
	}
	if x+1 < s.Width && line[x+1].Char == covered {
		line[x+1].Char = ' '
	}
	line[x] = c
}

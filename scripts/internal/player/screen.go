package player

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const width, height = 80, 24

// A screen is as much of a terminal as the client needs: text, and moving the cursor.
// It takes every character for one column wide.
type screen struct {
	cells      [height][width]rune
	line, col  int
	unfinished []byte // the start of a character or an escape sequence
}

func (s *screen) write(b []byte) {
	b = slices.Concat(s.unfinished, b)
	for n := s.consume(b); n > 0; n = s.consume(b) {
		b = b[n:]
	}
	s.unfinished = b
}

// consume acts on the first character or escape sequence. It returns its length, or 0 if there is no whole one.
func (s *screen) consume(b []byte) int {
	switch {
	case !utf8.FullRune(b):
		return 0
	case b[0] != '\x1b':
		char, n := utf8.DecodeRune(b)
		if char >= ' ' && s.line < height && s.col < width {
			s.cells[s.line][s.col] = char
			s.col++
		}
		return n
	case len(b) < 3:
		return 0
	case b[1] == '(': // a character set
		return 3
	case b[1] != '[':
		return 2
	}
	n := bytes.IndexFunc(b[2:], func(r rune) bool { return r >= '@' })
	if n < 0 {
		return 0
	}
	switch parameters := b[2:][:n]; b[2+n] {
	case 'H':
		line, col := 1, 1
		_, _ = fmt.Sscanf(string(parameters), "%d;%d", &line, &col) // either may be left out
		s.line, s.col = line-1, col-1
	case 'C':
		columns := 1
		_, _ = fmt.Sscanf(string(parameters), "%d", &columns)
		s.col += columns
	case 'J':
		s.cells = [height][width]rune{}
	}
	return n + 3
}

func (s *screen) String() string {
	var text strings.Builder
	text.Grow(2 * width * height)
	for _, line := range &s.cells {
		for _, char := range line {
			text.WriteRune(max(char, ' '))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

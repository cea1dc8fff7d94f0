package view

import (
	"strings"
	"unicode"

	"netsnake/client/internal/term/screen"
)

// bannerFont has five rows for each character, with a slash between them.
var bannerFont = map[rune]string{
	'A': ".#./#.#/###/#.#/#.#", 'B': "##./#.#/##./#.#/##.", 'C': ".##/#../#../#../.##", 'D': "##./#.#/#.#/#.#/##.",
	'E': "###/#../##./#../###", 'F': "###/#../##./#../#..", 'G': ".###/#.../#.##/#..#/.##.", 'H': "#.#/#.#/###/#.#/#.#",
	'I': "###/.#./.#./.#./###", 'J': "..#/..#/..#/#.#/.#.", 'K': "#..#/#.#./##../#.#./#..#", 'L': "#../#../#../#../###",
	'M': "#...#/##.##/#.#.#/#...#/#...#", 'N': "#..#/##.#/#.##/#..#/#..#", 'O': ".##./#..#/#..#/#..#/.##.", 'P': "##./#.#/##./#../#..",
	'Q': ".##./#..#/#..#/#.#./.#.#", 'R': "##./#.#/##./#.#/#.#", 'S': ".##/#../.#./..#/##.", 'T': "###/.#./.#./.#./.#.",
	'U': "#.#/#.#/#.#/#.#/###", 'V': "#.#/#.#/#.#/#.#/.#.", 'W': "#...#/#...#/#.#.#/##.##/#...#", 'X': "#.#/#.#/.#./#.#/#.#",
	'Y': "#.#/#.#/.#./.#./.#.", 'Z': "###/..#/.#./#../###",
	'0': "###/#.#/#.#/#.#/###", '1': ".#./##./.#./.#./###", '2': "###/..#/###/#../###", '3': "###/..#/.##/..#/###",
	'4': "#.#/#.#/###/..#/..#", '5': "###/#../###/..#/###", '6': "###/#../###/#.#/###", '7': "###/..#/.#./.#./.#.",
	'8': "###/#.#/###/#.#/###", '9': "###/#.#/###/..#/###",
	' ': "../../../../..", '.': "././././#", ':': "./#/./#/.", '-': "../../##/../..", '_': ".../.../.../.../###",
	'[': "##/#./#./#./##", ']': "##/.#/.#/.#/##", '/': "..#/..#/.#./#../#..", '!': "#/#/#/./#", '\'': "#/#/././.",
}

// A TextSize is how large a banner is written. Its value is the lines that it takes.
type TextSize int

// The sizes.
const (
	Small  TextSize = 1 // ordinary text
	Medium TextSize = 3 // a dot is half a character
	Large  TextSize = 5 // a dot is two
)

// bannerRows returns text as rows of dots. It is not ok if the font lacks a character.
func bannerRows(text string) (rows [5]string, ok bool) {
	for _, char := range text {
		glyph, has := bannerFont[unicode.ToUpper(char)]
		if !has {
			return rows, false
		}
		for i, row := range strings.Split(glyph, "/") {
			rows[i] += row + "."
		}
	}
	return rows, true
}

// bannerWidth returns the columns that text takes at a size that BannerSize has allowed.
func bannerWidth(text string, size TextSize) int {
	if size == Small {
		return screen.Width(text)
	}
	rows, _ := bannerRows(text)
	if size == Large {
		return 2 * (len(rows[0]) - 1)
	}
	return len(rows[0]) - 1
}

// BannerSize returns the largest size, up to most, at which text fits in so many columns.
func (c Canvas) BannerSize(text string, width int, most TextSize) TextSize {
	switch _, ok := bannerRows(text); {
	case !ok:
	case most >= Large && bannerWidth(text, Large) <= width:
		return Large
	case most >= Medium && bannerWidth(text, Medium) <= width && !c.ASCII:
		return Medium
	}
	return Small
}

// Banner writes text across the middle of the screen from line y, as large as fits, and returns the line after it.
func (c Canvas) Banner(y int, role Role, text string, most TextSize) int {
	text = Shorten(text, c.Width)
	size := c.BannerSize(text, c.Width-2, most)
	c.banner(max((c.Width-bannerWidth(text, size))/2, 0), y, text, size, c.style(role))
	return y + int(size)
}

func (c Canvas) banner(x, y int, text string, size TextSize, style screen.Style) {
	if size == Small {
		c.Text(x, y, text, style)
		return
	}
	rows, _ := bannerRows(text)
	style.Bold = false // some terminals would brighten the half blocks, and not the whole ones
	dot := func(row, col int) bool { return row < len(rows) && rows[row][col] == '#' }
	for col := range len(rows[0]) {
		for line := range int(size) {
			switch upper, lower := dot(2*line, col), dot(2*line+1, col); {
			case size == Large:
				if dot(line, col) {
					c.Text(x+2*col, y+line, "██", style)
				}
			case upper && lower:
				c.Text(x+col, y+line, "█", style)
			case upper:
				c.Text(x+col, y+line, "▀", style)
			case lower:
				c.Text(x+col, y+line, "▄", style)
			}
		}
	}
}

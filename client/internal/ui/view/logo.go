package view

import (
	"netsnake/client/internal/term/screen"
	"netsnake/game"
)

const fontHeight = 5

var font = map[rune][fontHeight]string{
	'1': {" #  ", "##  ", " #  ", " #  ", "### "},
	'2': {"### ", "   #", " ## ", "#   ", "####"},
	'3': {"### ", "   #", " ## ", "   #", "### "},
	'A': {"###", "# #", "###", "# #", "# #"},
	'E': {"###", "#  ", "## ", "#  ", "###"},
	'K': {"#  #", "# # ", "##  ", "# # ", "#  #"},
	'N': {"#  #", "## #", "# ##", "#  #", "#  #"},
	'S': {"###", "#  ", "###", "  #", "###"},
	'T': {"###", " # ", " # ", " # ", " # "},
}

// LogoSize is the room that Logo takes.
var LogoSize = Size{68, fontHeight}

// Logo draws the game's name in the snake's colours, from line top.
func (c Canvas) Logo(top int) {
	left, col := (c.Width-LogoSize.Width)/2, 0
	for _, letter := range "NETSNAKE" {
		for row, line := range font[letter] {
			for i, dot := range line {
				if dot != ' ' {
					c.Text(left+2*(col+i), top+row, "██", screen.Style{Fg: c.theme.shade(row * len(c.theme.body) / 7)})
				}
			}
		}
		col += len(font[letter][0]) + 1
	}
}

// Sample draws a snake on its way to a meal, in the middle of line y.
func (c Canvas) Sample(y int) {
	const body, gap = 8, 2
	t := c.theme
	var tiles []tile
	for place := range body {
		tiles = append(tiles, t.bodyTile(place))
	}
	tiles = append(tiles, t.headTile(game.Right))
	for range gap {
		tiles = append(tiles, marked("  ", " ", t.text, t.page))
	}
	tiles = append(tiles, t.foodTile())
	for i, t := range tiles {
		c.Text(c.Width/2-len(tiles)+2*i, y, t.wide, t.style)
	}
}

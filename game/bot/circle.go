package bot

import "netsnake/game"

// circleSide is the side of the square that a snake goes round, in cells. It gives a turn on
// every third move, about as often as a quick player makes one, and room for nine meals.
const circleSide = 4

// Circle keeps a lone snake going clockwise round the middle of an empty board, for a steady
// load. It goes by position, so a late turn only makes one lap wider.
func Circle(_ Board, v View) game.Direction {
	row, col := v.Own.Head.Row-(v.Rows-circleSide)/2, v.Own.Head.Col-(v.Cols-circleSide)/2
	atCorner := [...]bool{game.Up: row <= 0, game.Left: col <= 0, game.Down: row >= circleSide-1, game.Right: col >= circleSide-1}
	if atCorner[v.Own.Heading] {
		return (v.Own.Heading + 3) % game.Directions // they are numbered anticlockwise
	}
	return v.Own.Heading
}

package shape

import "netsnake/wire"

// A Tile is what a cell of the board shows.
type Tile uint8

// The tiles.
const (
	Empty Tile = iota
	Food
	Body // or anything else that is solid
	Head
)

// A Board is the rows of tiles inside the walls, from the top of the screen down.
type Board [][]Tile

// Board returns the latest frame, under the likeliest layout.
func (d *Detector) Board() Board {
	dialect, f := d.layout(d.grids[0]), d.latest
	ring := 0
	if dialect.Walled {
		ring = 1
	}
	height, width := dialect.Orient(dialect.Rows-2*ring, dialect.Cols-2*ring)

	board := make(Board, height)
	for row := range board {
		board[row] = make([]Tile, width)
		for col := range board[row] {
			x, y := dialect.Orient(row+ring, col+ring)
			switch value := f.Cells[x*dialect.Cols+y]; {
			case x == int(f.HeadX) && y == int(f.HeadY):
				board[row][col] = Head
			case value == wire.Food:
				board[row][col] = Food
			case wire.IsSolid(value):
				board[row][col] = Body
			}
		}
	}
	return board
}

package shape

import (
	"netsnake/game"
	"netsnake/wire"
)

// A Tile is what a cell of the board shows.
type Tile uint8

// The tiles.
const (
	Empty Tile = iota
	Food
	Body // or anything else that is solid
	Head
	Rival // only in a shared game, and only for a greeted client
	RivalHead
	Wall // anywhere off the board
)

// Snake reports whether t is a piece of a snake, the player's or a rival's.
func (t Tile) Snake() bool { return t >= Body && t <= RivalHead }

// A Board is what lies inside the walls, as the player sees it.
type Board struct {
	Rows, Cols int
	Tiles      []Tile // row by row, from the top of the screen down
	Head       game.Point
	Length     int     // how many tiles are Body or Head
	Snakes     []uint8 // in a shared game, whose each solid tile is
}

// At returns the tile at p, on the board or not.
func (b Board) At(p game.Point) Tile {
	if p.Row < 0 || p.Row >= b.Rows || p.Col < 0 || p.Col >= b.Cols {
		return Wall
	}
	return b.Tiles[b.Index(p)]
}

// Index returns the place in Tiles of a point on the board.
func (b Board) Index(p game.Point) int { return p.Row*b.Cols + p.Col }

// Owner returns the number of the snake that lies on p, in a shared game.
func (b Board) Owner(p game.Point) int { return int(b.Snakes[b.Index(p)]) }

// Point returns the point at a place in Tiles.
func (b Board) Point(index int) game.Point {
	return game.Point{Row: index / b.Cols, Col: index % b.Cols}
}

// Wrap brings a point that is just off the board back by the opposite edge.
func (b Board) Wrap(p game.Point) game.Point {
	return game.Point{Row: (p.Row + b.Rows) % b.Rows, Col: (p.Col + b.Cols) % b.Cols}
}

// Free reports whether a snake could enter p.
func (b Board) Free(p game.Point) bool { return b.At(p) <= Food }

// ring returns how thick the wall is that lies within the map.
func ring(d wire.Dialect) int {
	if d.Walled {
		return 1
	}
	return 0
}

// inside returns the size of the board as it is seen, within any ring.
func inside(d wire.Dialect) (height, width int) {
	return d.Orient(d.Rows-2*ring(d), d.Cols-2*ring(d))
}

// Board returns the latest frame, under the likeliest layout.
func (d *Detector) Board() Board {
	dialect, f := d.layout(d.grids[0]), d.latest
	var b Board
	b.Rows, b.Cols = inside(dialect)
	b.Tiles = make([]Tile, b.Rows*b.Cols)
	if d.shared {
		b.Snakes = make([]uint8, len(b.Tiles))
	}
	b.Head.Row, b.Head.Col = dialect.Orient(int(f.HeadX)-ring(dialect), int(f.HeadY)-ring(dialect))

	corner := ring(dialect) * (dialect.Cols + 1)
	down, across := dialect.Orient(dialect.Cols, 1) // in the frame's cells
	for row := range b.Rows {
		tiles := b.Tiles[row*b.Cols:][:b.Cols]
		for col := range tiles {
			switch value := f.Cells[corner+row*down+col*across]; value {
			case wire.Empty:
			case wire.Food:
				tiles[col] = Food
			default:
				tiles[col] = Body
				if d.shared {
					tiles[col], b.Snakes[row*b.Cols+col] = d.whose(value)
				}
				if tiles[col] == Body {
					b.Length++
				}
			}
		}
	}
	if b.At(b.Head) != Wall {
		b.Tiles[b.Index(b.Head)] = Head
	}
	return b
}

// Share says that each snake has cell values of its own, and which is the player's.
func (d *Detector) Share(own int) { d.shared, d.own = true, own }

// whose takes a value that is no snake's for the nearest one that is.
func (d *Detector) whose(value int32) (Tile, uint8) {
	offset := min(max(value, wire.SnakeCell(0)), wire.SnakeCell(game.ArenaSnakes)-1) - wire.SnakeCell(0)
	if int(offset/2) == d.own {
		return Body, uint8(offset / 2)
	}
	return Rival + Tile(offset%2), uint8(offset / 2)
}

package model

import "netsnake/game"

// A Tile is what a cell of the board shows.
type Tile uint8

// The tiles.
const (
	Empty Tile = iota
	Food
	Body // of the player's snake, or anything solid that is not known to be a rival
	Head
	Rival // only in a shared game
	RivalHead
	Wall // anywhere off the board
)

// Snake reports whether t is a piece of a snake, the player's or a rival's.
func (t Tile) Snake() bool { return t >= Body && t <= RivalHead }

// A Board is what lies inside the walls, as the player sees it.
type Board struct {
	Rows, Cols int
	Tiles      []Tile  // row by row, from the top of the screen down
	Owners     []uint8 // for each tile of a snake, that snake's number
}

// At returns the tile at p, on the board or not.
func (b Board) At(p game.Point) Tile {
	if p.Row < 0 || p.Row >= b.Rows || p.Col < 0 || p.Col >= b.Cols {
		return Wall
	}
	return b.Tiles[b.Index(p)]
}

// Index returns the index in Tiles of a point on the board.
func (b Board) Index(p game.Point) int { return p.Row*b.Cols + p.Col }

// Owner returns the number of the snake that lies on p.
func (b Board) Owner(p game.Point) int { return int(b.Owners[b.Index(p)]) }

// Point returns the point at an index in Tiles.
func (b Board) Point(index int) game.Point {
	return game.Point{Row: index / b.Cols, Col: index % b.Cols}
}

// Wrap brings a point that is just off the board back by the opposite edge.
func (b Board) Wrap(p game.Point) game.Point {
	return game.Point{Row: (p.Row + b.Rows) % b.Rows, Col: (p.Col + b.Cols) % b.Cols}
}

// Free reports whether a snake could enter p.
func (b Board) Free(p game.Point) bool { return b.At(p) <= Food }

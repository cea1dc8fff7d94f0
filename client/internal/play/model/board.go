package model

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"netsnake/game"
)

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
	Wall  // of a level, and anywhere off the board
	Bonus // a food that runs out
	Trace // a rival's tail has probably left it by now, but the server has yet to say so
)

// Snake reports whether t is a piece of a snake, the player's or a rival's.
func (t Tile) Snake() bool { return t >= Body && t <= RivalHead }

// A Board is what lies inside the walls, as the player sees it. Of a world it is only
// a window, whose points are the world's.
type Board struct {
	Rows, Cols int
	Corner     game.Point // its top left
	Tiles      []Tile     // row by row, from the top of the screen down
	Owners     []uint16   // for each tile of a snake, that snake's number, or in a world its ID
	Order      []int32    // for each tile of a snake, a count that rises by at most 1 to the next tile towards the head
	Guessed    []bool     // for each tile of a rival, that it is there only if it has gone straight on

	HasLevel bool // so it may have tiles of Wall
	Wraps    bool // that level's edges are known to wrap round, wherever they are open

	Terrain *game.Terrain // that level's, if the server has sent it
}

// NewBoard returns an empty board.
func NewBoard(rows, cols int) Board {
	n := rows * cols
	return Board{Rows: rows, Cols: cols, Tiles: make([]Tile, n), Owners: make([]uint16, n), Order: make([]int32, n), Guessed: make([]bool, n)}
}

// BoardOf returns the board of a game with its food, walls and bonus, and no snakes.
func BoardOf(g *game.Game) Board {
	b := NewBoard(g.Size())
	for at := range g.Food() {
		b.Tiles[b.Index(at)] = Food
	}
	b.Terrain = g.Terrain()
	if b.Terrain == nil {
		return b
	}
	b.HasLevel, b.Wraps = true, true
	for i := range b.Tiles {
		if b.Terrain.Wall(b.Point(i)) {
			b.Tiles[i] = Wall
		}
	}
	if at, ticks := g.Bonus(); ticks > 0 {
		b.Tiles[b.Index(at)] = Bonus
	}
	return b
}

// Holds reports whether p is on the board.
func (b *Board) Holds(p game.Point) bool {
	row, col := p.Row-b.Corner.Row, p.Col-b.Corner.Col
	return row >= 0 && row < b.Rows && col >= 0 && col < b.Cols
}

// Lay puts as much of a snake on the board as lies there. Its cells run from the tail to the head.
func (b Board) Lay(cells []game.Point, owner int, body, head Tile) {
	for n, at := range cells {
		if !b.Holds(at) {
			continue
		}
		i := b.Index(at)
		b.Tiles[i], b.Owners[i], b.Order[i], b.Guessed[i] = body, uint16(owner), int32(n), false
		if n == len(cells)-1 {
			b.Tiles[i] = head
		}
	}
}

// LayRival is Lay for a rival that is known to have lain on some cells, and is guessed to lie on others by now.
func (b Board) LayRival(known, guess []game.Point, owner int) {
	for _, at := range known {
		if b.At(at) == Empty {
			b.Tiles[b.Index(at)], b.Owners[b.Index(at)] = Trace, uint16(owner)
		}
	}
	b.Lay(guess, owner, Rival, RivalHead)
	for _, at := range guess[slices.Index(guess, known[len(known)-1])+1:] {
		if b.Holds(at) {
			b.Guessed[b.Index(at)] = true
		}
	}
}

// Joined reports whether two neighbouring cells follow each other in one snake.
func (b *Board) Joined(p, q game.Point) bool {
	if !b.At(p).Snake() || !b.At(q).Snake() || b.Owner(p) != b.Owner(q) {
		return false
	}
	gap := b.Order[b.Index(p)] - b.Order[b.Index(q)]
	return gap >= -1 && gap <= 1
}

// inferOrder fills in the Order of a frame, which does not say how its snakes lie. The
// cells that a snake has gained since the frame before come after all its others.
func (b Board) inferOrder(before Board) {
	if len(before.Tiles) != len(b.Tiles) {
		return
	}
	latest := map[uint16]int32{}
	for i, tile := range before.Tiles {
		if tile.Snake() {
			latest[before.Owners[i]] = max(latest[before.Owners[i]], before.Order[i])
		}
	}
	for i, tile := range b.Tiles {
		was := before.Tiles[i]
		switch {
		case !tile.Snake():
		case was.Snake() && before.Owners[i] == b.Owners[i] && (was == tile || tile == Body || tile == Rival):
			b.Order[i] = before.Order[i]
		default:
			b.Order[i] = latest[b.Owners[i]] + 1
		}
	}
}

// At returns the tile at p, on the board or not.
func (b *Board) At(p game.Point) Tile {
	if !b.Holds(p) {
		return Wall
	}
	return b.Tiles[b.Index(p)]
}

// Index returns the index in Tiles of a point on the board.
func (b *Board) Index(p game.Point) int { return (p.Row-b.Corner.Row)*b.Cols + p.Col - b.Corner.Col }

// Owner returns the number of the snake that lies on p.
func (b *Board) Owner(p game.Point) int { return int(b.Owners[b.Index(p)]) }

// Point returns the point at an index in Tiles.
func (b *Board) Point(index int) game.Point {
	return game.Point{Row: b.Corner.Row + index/b.Cols, Col: b.Corner.Col + index%b.Cols}
}

// Wrap brings a point that is just off the board back by the opposite edge.
func (b Board) Wrap(p game.Point) game.Point {
	return game.Point{Row: (p.Row + b.Rows) % b.Rows, Col: (p.Col + b.Cols) % b.Cols}
}

// Next returns the cell that a snake enters from p. It is off the board unless an open edge leads back onto it.
func (b Board) Next(p game.Point, d game.Direction) game.Point {
	if to := p.Step(d); !b.Wraps || b.At(b.Wrap(to)) == Wall {
		return to
	}
	return b.Wrap(p.Step(d))
}

// Free reports whether a snake could enter p.
func (b *Board) Free(p game.Point) bool { return b.At(p) <= Food || b.At(p) == Bonus }

// WallDigest identifies the walls of the board's level, and is empty if it has none. Best scores
// are stored under it. Frames do not give a level's start or size, so their walls get another digest.
func (b *Board) WallDigest() string {
	switch {
	case b.Terrain != nil:
		return b.Terrain.Digest()
	case !b.HasLevel:
		return ""
	}
	walls := make([]byte, len(b.Tiles))
	for i, tile := range b.Tiles {
		if tile == Wall {
			walls[i] = 1
		}
	}
	sum := sha256.Sum256(walls)
	return hex.EncodeToString(sum[:8])
}

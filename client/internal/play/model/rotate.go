package model

import "netsnake/game"

// Rotated returns a copy of g, for drawing, that is turned a quarter clockwise. It is not for a world.
func (g *Game) Rotated() *Game {
	b, r := &g.Board, *g
	r.Board = b.Rotated()
	r.Own = b.rotateSnake(g.Own)
	for k, s := range g.Room.Snakes {
		r.Room.Snakes[k] = b.rotateSnake(s)
	}
	r.Outcome.Site = b.RotatePoint(g.Outcome.Site)
	r.Room.Remains = map[game.Point]Remnant{}
	for at, remnant := range g.Room.Remains {
		r.Room.Remains[b.RotatePoint(at)] = remnant
	}
	r.Trail.Marks = map[game.Point]Mark{}
	for i, tile := range b.Tiles {
		if tile == Body {
			r.Trail.Marks[b.RotatePoint(b.Point(i))] = g.Trail.Marks[b.Point(i)]
		}
	}
	return &r
}

// Rotated is Game.Rotated for a board. The copy has no Terrain, and no Corner.
func (b *Board) Rotated() Board {
	r := NewBoard(b.Cols, b.Rows)
	r.HasLevel, r.Wraps = b.HasLevel, b.Wraps
	for from, tile := range b.Tiles {
		if tile == Empty {
			continue
		}
		to := r.Index(b.RotatePoint(game.Point{Row: from / b.Cols, Col: from % b.Cols}))
		r.Tiles[to] = tile
		r.Owners[to] = b.Owners[from]
		r.Order[to] = b.Order[from]
		r.Guessed[to] = b.Guessed[from]
	}
	return r
}

// RotatePoint returns where p is on the Rotated board. It may be off the board.
func (b *Board) RotatePoint(p game.Point) game.Point {
	return game.Point{Row: p.Col, Col: b.Rows - 1 - p.Row}
}

func (b *Board) rotateSnake(s Snake) Snake {
	s.Head = b.RotatePoint(s.Head)
	s.Heading = (s.Heading + 3) % 4 // directions are numbered anticlockwise
	return s
}

// Unrotate returns the direction in a game that is shown as d when it is Rotated.
func Unrotate(d game.Direction) game.Direction { return (d + 1) % 4 }

package classic

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// readFrame returns what a frame shows, if every solid cell is the player's snake.
// The frame must be of the dialect's size. It shows no heading: see headingBetween.
func readFrame(d wire.Dialect, f wire.Frame) model.Update {
	return readCells(d, f, func(int32) (model.Tile, uint16) { return model.Body, 0 })
}

func readCells(d wire.Dialect, f wire.Frame, solid func(value int32) (tile model.Tile, owner uint16)) model.Update {
	rows, cols, ring := d.Board()
	b := model.NewBoard(rows, cols)
	var own model.Snake
	own.Head.Row, own.Head.Col = d.Orient(int(f.HeadX)-ring, int(f.HeadY)-ring)

	corner := ring * (d.Cols + 1)
	down, across := d.Orient(d.Cols, 1) // how far one step on the screen is in f.Cells
	for row := range rows {
		tiles := b.Tiles[row*cols:][:cols]
		for col := range tiles {
			switch value := f.Cells[corner+row*down+col*across]; value {
			case wire.Empty:
			case wire.Food:
				tiles[col] = model.Food
			default:
				tiles[col], b.Owners[row*cols+col] = solid(value)
				if tiles[col] == model.Body {
					own.Length++
				}
			}
		}
	}
	if b.At(own.Head) != model.Wall {
		b.Tiles[b.Index(own.Head)] = model.Head
	}
	return model.Update{Board: b, Own: own, Score: int(f.Score), Delay: time.Duration(max(f.Delay, 0)) * time.Millisecond, Ate: f.Ate}
}

// headingBetween returns the way that the head moved between two frames. Unless it
// moved exactly one cell, the old heading stands.
func headingBetween(d wire.Dialect, before, after wire.Frame, old game.Direction) game.Direction {
	rows, cols, _ := d.Board()
	down, across := d.Orient(int(after.HeadX)-int(before.HeadX), int(after.HeadY)-int(before.HeadY))
	step := game.Point{Row: unwrap(down, rows), Col: unwrap(across, cols)}
	for direction := game.Up; direction <= game.Right; direction++ {
		if (game.Point{}).Step(direction) == step {
			return direction
		}
	}
	return old
}

// unwrap turns a jump from one edge to the other into one step through the edge.
func unwrap(jump, side int) int {
	if jump == side-1 || jump == 1-side {
		return -jump / (side - 1)
	}
	return jump
}

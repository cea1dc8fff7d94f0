package classic

import (
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// ApplyRecorded applies a frame from a replay in which frames follow a welcome, as
// release 1.1.0 recorded local games. The welcome gives the dialect, and in a shared
// game each snake has cell values of its own. So nothing has to be guessed.
// before is the frame that came before f, if any did. Both must be of the dialect's size.
func ApplyRecorded(g *model.Game, d wire.Dialect, before, f wire.Frame) {
	u := readFrame(d, f)
	if g.Shared {
		u = readShared(d, f, g.Joined.Snake)
		u.Snakes = findSnakes(u.Board, g.Room.Snakes)
	}
	switch {
	case g.Shared && u.Board.At(u.Own.Head) == model.Head:
		u.Own.Heading = u.Snakes[u.Board.Owner(u.Own.Head)].Heading
	case g.Started:
		u.Own.Heading = headingBetween(d, before, f, g.Own.Heading)
	default:
		u.Own.Heading = g.Own.Heading
	}
	g.Apply(u)
}

// readShared is readFrame for a frame in which each snake has cell values of its own.
// own is the number of the player's snake.
func readShared(d wire.Dialect, f wire.Frame, own int) model.Update {
	return readCells(d, f, func(value int32) (model.Tile, uint16) {
		// A value that belongs to no snake is clamped to the nearest one that does.
		offset := min(max(value, wire.SnakeCell(0)), wire.SnakeCell(game.ArenaSnakes)-1) - wire.SnakeCell(0)
		if int(offset/2) == own {
			return model.Body, uint16(offset / 2)
		}
		return model.Rival + model.Tile(offset%2), uint16(offset / 2)
	})
}

// findSnakes measures each snake on a shared board, given how they lay before.
func findSnakes(b model.Board, before [game.ArenaSnakes]model.Snake) [game.ArenaSnakes]model.Snake {
	snakes := before
	for k := range snakes {
		snakes[k].Length = 0
	}
	for i, tile := range b.Tiles {
		if s := &snakes[b.Owners[i]]; tile.Snake() {
			s.Length++
			if tile == model.Head || tile == model.RivalHead {
				s.Head = b.Point(i)
			}
		}
	}
	for k := range snakes {
		snakes[k].Heading = heading(b, k, before[k], snakes[k].Head)
	}
	return snakes
}

// heading returns the direction of snake k's last move. A snake that has just
// entered has made none, and heads away from its body.
func heading(b model.Board, k int, before model.Snake, head game.Point) game.Direction {
	if before.Length > 0 && before.Head == head {
		return before.Heading
	}
	found := before.Heading
	for d := game.Up; d <= game.Right; d++ {
		switch neck := head.Step((d + 2) % 4); {
		case before.Length > 0 && before.Head == neck:
			return d
		case b.At(neck).Snake() && b.Owner(neck) == k:
			found = d
		}
	}
	return found
}

package greeted

import (
	"netsnake/client/internal/frames"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// read returns what a frame shows, with the headings that follow from the frame before.
func (p *Protocol) read(f wire.Frame) (u model.Update) {
	g := p.game
	if g.Shared {
		u = frames.ReadShared(p.dialect, f, g.Joined.Snake)
		u.Snakes = findSnakes(u.Board, g.Room.Snakes)
	} else {
		u = frames.Read(p.dialect, f)
	}
	if g.Shared && u.Board.At(u.Own.Head) == model.Head {
		u.Own.Heading = u.Snakes[u.Board.Owner(u.Own.Head)].Heading
	} else {
		u.Own.Heading = frames.Heading(p.dialect, p.lastFrame, f, g.Own.Heading)
	}
	return u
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

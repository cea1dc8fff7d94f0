// Package bot owns the autopilot: a board goes in, and a direction comes out.
//
// It knows nothing of protocols. It remembers no earlier board, so a skipped tick
// does not mislead it.
package bot

import (
	"netsnake/client/internal/model"
	"netsnake/game"
)

// A Pilot follows a closed tour of the board. A snake that lies in the tour's
// order can never shut itself in, so the Pilot takes only those short cuts that
// keep that order, and leave room to grow. The zero value is ready for use.
type Pilot struct {
	rows, cols int
	place      []int // of each cell in the tour
	length     int   // of the tour
}

// Steer returns the way to go from b. A snake with no way out keeps its heading.
func (p *Pilot) Steer(b model.Board, s model.Snake) game.Direction {
	if b.At(s.Head) != model.Head {
		return s.Heading
	}
	if p.rows != b.Rows || p.cols != b.Cols {
		p.rows, p.cols = b.Rows, b.Cols
		p.place, p.length = newTour(b.Rows, b.Cols)
	}
	from := p.place[b.Index(s.Head)]
	ahead := func(cell int) int {
		if steps := p.place[cell] - from; steps > 0 {
			return steps
		}
		return p.place[cell] - from + p.length
	}
	food, tail := p.length, p.length
	for cell, tile := range b.Tiles {
		switch tile {
		case model.Food:
			food = min(food, ahead(cell))
		case model.Body:
			tail = min(tail, ahead(cell))
		}
	}

	// The cells that a short cut skips come free only when the tail has passed
	// them. Until then, the snake may eat into the room that is left ahead.
	room := tail - s.Length/2 - 3
	best, longest := s.Heading, 0
	for d := game.Up; d <= game.Right; d++ {
		to := s.Head.Step(d)
		if b.At(to) == model.Wall {
			continue
		}
		steps := ahead(b.Index(to))
		eats := b.At(to) == model.Food
		onTour := steps == 1 && (b.Free(to) || d != (s.Heading+2)%4) // if that is the tail, it is leaving
		shortCut := b.Free(to) && steps <= room && (steps < food || eats)
		if (onTour || shortCut) && (steps > longest || steps == longest && eats) {
			best, longest = d, steps
		}
	}
	if longest > 0 {
		return best
	}
	return escape(b, s)
}

// escape is for a snake that lies against the tour, as it may at the start. It
// returns the way to the most room.
func escape(b model.Board, s model.Snake) game.Direction {
	best, most := s.Heading, 0
	for d := game.Up; d <= game.Right; d++ {
		if n := reachable(b, s.Head.Step(d)); n > most {
			best, most = d, n
		}
	}
	return best
}

// reachable counts the free cells that can be reached from p.
func reachable(b model.Board, p game.Point) int { return flood(b, p, make([]bool, len(b.Tiles))) }

func flood(b model.Board, p game.Point, seen []bool) int {
	if !b.Free(p) || seen[b.Index(p)] {
		return 0
	}
	seen[b.Index(p)] = true
	n := 1
	for d := game.Up; d <= game.Right; d++ {
		n += flood(b, p.Step(d), seen)
	}
	return n
}

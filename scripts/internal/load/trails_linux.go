package load

import (
	"math"
	"sync/atomic"

	"netsnake/game"
	"netsnake/wire/live"
)

const (
	// trailSide is more than that of a world of 10,000, or else some cells only seem to be taken.
	trailSide, tileSide = 2048, 4

	// An extra dashes at food that is at least dashFrom cells straight ahead, if so many are clear, and it is so long.
	dashFrom, dashClear, dashLength = 3, 14, 8
)

// trails has, for each cell of a world, the tick until which a player of the load lies there. All the workers share it.
// It goes by square tiles, each of which is one cache line.
type trails [trailSide / tileSide][trailSide / tileSide][tileSide][tileSide]atomic.Int32

func (t *trails) cell(p game.Point) *atomic.Int32 {
	row, col := uint(p.Row)%trailSide, uint(p.Col)%trailSide
	return &t[row/tileSide][col/tileSide][row%tileSide][col%tileSide]
}

// mark is for a cell that a snake of some length takes on a tick. It allows for a few meals.
func (t *trails) mark(p game.Point, tick, length int) { t.cell(p).Store(int32(tick + length + 3)) }

// clearAhead counts the free cells from p on, up to a limit.
func (p *extra) clearAhead(from game.Point, d game.Direction, limit int) (n int) {
	for at := from.Step(d); n < limit; at = at.Step(d) {
		outside := at.Row < 0 || at.Row >= p.geometry.Rows || at.Col < 0 || at.Col >= p.geometry.Cols
		if outside || int(p.trails.cell(at).Load()) > p.tick {
			break
		}
		n++
	}
	return n
}

// steer returns a turn or a dash for the tick after the coming one, if it wants either.
func (p *extra) steer() (_ live.Command, ok bool) {
	own := p.own
	if own.Length == 0 || own.Frozen > 1 || own.Dashing() {
		p.course = own.Heading
		return live.Command{}, false
	}
	from := own.Head
	if own.Standing > 0 {
		p.course = own.Heading
	} else {
		from = from.Step(p.course)
	}
	food := p.nearestFood(from)
	best, most := p.course, math.MinInt
	for turn := range game.Directions {
		const wantedRoom, cellOfRoom = 3, 10
		d := (p.course + turn) % game.Directions
		if worth := cellOfRoom*p.clearAhead(from, d, wantedRoom) - from.Step(d).Distance(food); d != p.course.Opposite() && worth > most {
			best, most = d, worth
		}
	}
	defer p.trails.mark(from.Step(best), p.tick, own.Length)
	if best != p.course {
		p.course = best
		return live.Turn{Tick: p.tick + 2, Direction: best, Answer: own.Standing > 0}.Command(), true
	}
	inLine := food.Row == from.Row || food.Col == from.Col
	if own.Dash > 0 || own.Length < dashLength || !inLine || from.Distance(food) < dashFrom || p.clearAhead(from, best, dashClear) < dashClear {
		return live.Command{}, false
	}
	for range dashClear {
		from = from.Step(best)
		p.trails.mark(from, p.tick+dashClear/2, own.Length)
	}
	p.stats.Dashes++
	return live.Command{Op: live.OpDash, Value: p.tick + 1}, true
}

func (p *extra) nearestFood(from game.Point) (nearest game.Point) {
	least := math.MaxInt
	for _, food := range p.food {
		if distance := food.point().Distance(from); distance > 0 && distance < least {
			nearest, least = food.point(), distance
		}
	}
	return nearest
}

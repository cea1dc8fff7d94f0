package load

import (
	"errors"
	"math"
	"time"

	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire/live"
)

// resetFlag is the bit of a window update's first byte that has the client forget what it had.
const resetFlag = 1

// countTicks counts those of a world that an update confirms and skips.
func (s *session) countTicks(from, to int, delay time.Duration, reset bool) {
	if reset && s.playing {
		s.stats.Resets++
	}
	if ticks := to - from; !s.playing { // it comes on joining, between the world's ticks
		s.timing.due = s.arrived.Add(delay)
	} else if ticks > 0 {
		s.stats.Moves++
		s.stats.Missed += ticks - 1
		s.newestTick = to
		s.timing.due = s.timing.due.Add(time.Duration(ticks-1) * delay)
		s.timing.addMove(delay)
	}
}

// checkWindow follows an update that the client has had.
func (p *livePlayer) checkWindow(u live.Update) error {
	w, _ := p.client.World()
	if w == nil || len(u.Window) == 0 {
		return errors.New("an update has no window of a world")
	}
	p.countTicks(p.tick, w.Tick, w.Delay, u.Window[0]&resetFlag != 0)
	p.tick = w.Tick
	if own := w.Find(w.Focus); own != nil && p.client.Seat() >= 0 {
		p.turns.confirm(w.Tick, own.Head(), own.Heading, &p.stats)
		if p.trails != nil {
			p.trails.mark(own.Head(), w.Tick, len(own.Body))
		}
	}
	if p.config.OnWindow != nil {
		p.config.OnWindow(w)
	}
	return p.client.Status().Err
}

// lookAtWorld is lookAtGame for a world. It gives no lengths, so that the snake keeps away from every head.
func (p *livePlayer) lookAtWorld() (b bot.Board, tick int) {
	w, own := p.client.World()
	if len(own.Body) == 0 || w.Tick+own.Lead == p.steeredAt {
		return nil, 0
	}
	v, head := &p.view, own.Head()
	v.Own = game.Snake{Head: head, Heading: own.Heading}
	if !w.Food[p.food] || p.food == head {
		p.food = nearestFood(w, head)
	}
	v.Food, v.Rivals = append(v.Food[:0], p.food), v.Rivals[:0]
	p.patch = patch{corner: game.Point{Row: head.Row - patchSide/2, Col: head.Col - patchSide/2}, rows: w.Rows, cols: w.Cols}
	p.patch.mark(own.Body)
	for i := range w.Snakes {
		if rival := &w.Snakes[i]; rival.ID != own.ID {
			p.patch.mark(rival.Body)
			v.Rivals = append(v.Rivals, game.Snake{Head: rival.Head()})
		}
	}
	return &p.patch, w.Tick + own.Lead
}

func nearestFood(w *live.Window, head game.Point) (nearest game.Point) {
	least := math.MaxInt
	for food := range w.Food {
		if distance := food.Distance(head); distance > 0 && distance < least {
			nearest, least = food, distance
		}
	}
	return nearest
}

// patchSide covers all that a bot.Casual looks at.
const patchSide = 64

// A patch is a bot.Board of the cells round one head in a world. It must be
// cheap: thousands are made on the cores of the server that is being measured.
type patch struct {
	corner     game.Point
	rows, cols int // of the world
	taken      [patchSide]uint64
}

func (b *patch) mark(body []game.Point) {
	for _, p := range body {
		if row, col := uint(p.Row-b.corner.Row), uint(p.Col-b.corner.Col); row < patchSide && col < patchSide {
			b.taken[row] |= 1 << col
		}
	}
}

func (b *patch) Blocked(p game.Point) bool {
	outside := p.Row < 0 || p.Row >= b.rows || p.Col < 0 || p.Col >= b.cols
	return outside || b.taken[p.Row-b.corner.Row]>>(p.Col-b.corner.Col)&1 != 0
}

package load

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// An extra pings as a distant live.Client does: with a turn if it has not done so just now, and with its lag.
const pingWithTurnAfter, lagEvery = 240 * time.Millisecond, 750 * time.Millisecond

// An extra makes up a crowd in a world, at a tenth of a livePlayer's cost. It reads every update, but follows only its own
// snake and the food. It steers two ticks ahead, as a distant player does, and learns where others are from their trails.
type extra struct {
	*session
	geometry live.Geometry
	tick     int
	ids      []int32        // of the snakes in its window, in order
	food     []foodCell     // in its window
	own      game.Snake     // with no Length while it has none
	course   game.Direction // that it takes on the coming tick

	pingedAt, reportedAt time.Time
	ping                 uint16

	// ids and food start out here, which saves two cache misses on every tick.
	usualIDs  [48]int32
	usualFood [96]foodCell
}

func newExtra(s *session) *extra {
	p := &extra{session: s}
	p.ids, p.food = p.usualIDs[:0], p.usualFood[:0]
	return p
}

// A foodCell is a game.Point in a quarter of the memory.
type foodCell struct{ row, col int16 }

func (f foodCell) point() game.Point { return game.Point{Row: int(f.row), Col: int(f.col)} }

func (p *extra) receiveMessage(message wire.Message, _ time.Time) error {
	_, welcomed := message.(wire.Welcome)
	switch m := message.(type) {
	case wire.Welcome, wire.Handshake:
		if welcomed != p.config.Encrypted {
			request := p.config.request(p.number)
			request.Live = true
			p.send(wire.AppendMessage(nil, request))
		}
	case wire.Goodbye:
		return fmt.Errorf("the server said goodbye: %s", m.Text)
	case wire.Result:
		p.stats.Crashes++
		p.send(wire.AppendMessage(nil, wire.Ready{}))
	}
	return nil
}

func (p *extra) receiveBoard(body []byte, now time.Time) error {
	update, err := live.ParseUpdate(body)
	if err != nil {
		return err
	}
	u := &p.update
	if err := u.Parse(update.Window, p.geometry.WindowCols); err != nil {
		return err
	}
	if u.Geometry != nil {
		p.geometry = *u.Geometry
	}
	if u.Reset {
		p.ids, p.food = p.ids[:0], p.food[:0]
	}
	if len(u.Moves) != len(p.ids) {
		return errors.New("an update moves other snakes than its client has")
	}
	p.countTicks(p.tick, u.Tick, p.geometry.Delay, u.Reset)
	stepped := u.Tick != p.tick
	p.tick = u.Tick
	p.followSnakes(u)
	p.followFood(u)
	if stepped {
		p.play(now)
	}
	return nil
}

func (p *extra) followSnakes(u *live.WindowUpdate) {
	kept, own := p.ids[:0], &p.own
	for i, id := range p.ids {
		move := u.Moves[i]
		if move.Action != live.Gone {
			kept = append(kept, id)
		}
		switch {
		case int(id) != u.Focus || own.Length == 0:
		case move.Action == live.Gone:
			own.Length = 0
		case move.Action != live.Stood:
			own.Head, own.Heading = own.Head.Step(move.Heading), move.Heading
			if move.Action == live.Grew {
				own.Length++
			}
		}
	}
	for _, s := range u.Entered {
		at, _ := slices.BinarySearch(kept, int32(s.ID))
		kept = slices.Insert(kept, at, int32(s.ID))
		if s.ID == u.Focus {
			*own, p.course = game.Snake{Head: s.Head(), Heading: s.Heading, Length: len(s.Body)}, s.Heading
		}
	}
	p.ids, own.Dash, own.Frozen, own.Standing = kept, 0, u.Frozen, u.Standing
	for _, dash := range u.Dashes {
		if dash.ID == u.Focus {
			own.Dash, own.Length = dash.Left, dash.Length
			if dash.MovedTwice {
				own.Head = own.Head.Step(own.Heading)
			}
		}
	}
	if u.Focus == live.NoSnake {
		own.Length = 0
	}
}

func (p *extra) followFood(u *live.WindowUpdate) {
	window := live.Window{Geometry: p.geometry, Corner: u.Corner}
	p.food = slices.DeleteFunc(p.food, func(f foodCell) bool { return !window.Holds(f.point()) })
	for _, changed := range u.Food {
		f := foodCell{int16(changed.Row), int16(changed.Col)}
		if i := slices.Index(p.food, f); i >= 0 {
			p.food = slices.Delete(p.food, i, i+1)
		} else {
			p.food = append(p.food, f)
		}
	}
}

// play sends what a client would on a tick, in as many packets.
func (p *extra) play(now time.Time) {
	if now.Sub(p.reportedAt) >= lagEvery {
		p.reportedAt, p.pingedAt = now, time.Time{}
		p.command(live.Command{Op: live.OpSeen, Value: p.tick}, now)
	}
	if command, ok := p.steer(); ok {
		p.command(command, now)
	}
}

func (p *extra) command(c live.Command, now time.Time) {
	b := c.Append(p.words[:0])
	if now.Sub(p.pingedAt) >= pingWithTurnAfter {
		p.pingedAt = now
		p.ping++
		b = live.Command{Op: live.OpPing, Value: int(p.ping)}.Append(b)
	}
	p.send(b)
}

func (*extra) act(time.Time) (next time.Time, err error) { return next, nil }

func (p *extra) leave() { p.send(wire.AppendMessage(nil, wire.Leave{})) }

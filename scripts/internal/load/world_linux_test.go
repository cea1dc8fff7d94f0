package load

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

const worldDelay = 100 * time.Millisecond

var worldGeometry = live.Geometry{Rows: 40, Cols: 64, WindowRows: 40, WindowCols: 64, Delay: worldDelay}

func TestWhatAWorldSkipsIsCounted(t *testing.T) {
	s, sent := startSession(Config{World: true})
	own, sum := &s.stats, new(stats)
	tell := func(m wire.Message) { check(t, s.consume(wire.AppendMessage(nil, m), epoch, epoch)) }
	update := func(tick int, late time.Duration, reset bool) {
		window := live.WindowUpdate{Tick: tick, Reset: reset, Geometry: &worldGeometry, Focus: live.NoSnake}
		arrived := epoch.Add(time.Duration(tick)*worldDelay + late)
		check(t, s.consume((&live.Update{Window: window.Append(nil, worldGeometry.WindowCols)}).Append(nil), arrived, arrived))
	}
	tell(wire.Welcome{Dialect: dialect, Live: live.Version})
	tell(wire.Joined{Mode: wire.World, Token: "t", Stay: true})
	update(1, 0, true)
	update(2, 0, false)
	update(3, 0, false)
	tell(wire.Result{})
	tell(wire.Joined{Mode: wire.World, Token: "t", Stay: true, Snake: -1})
	update(3, 0, false)
	if own.Err() != nil || own.Crashes != 1 || !bytes.Contains(slices.Concat(*sent...), wire.AppendMessage(nil, wire.Ready{})) {
		t.Errorf("after a crash: %v; %v; and it sent %q", own.Report, own.Err(), *sent)
	}

	update(6, 0, true)
	update(7, 250*time.Millisecond, false)
	sum.add(own)
	const want = "players missed 2 ticks, and had 1 resets; the world fell 2 ticks behind the clock"
	if err := sum.Err(); err == nil || err.Error() != want || sum.WorldTicks != 4 || sum.Behind != 250*time.Millisecond {
		t.Errorf("got %v; %v", sum.Report, err)
	}
}

func TestSteeringInAWorld(t *testing.T) {
	at := func(row, col int) game.Point { return game.Point{Row: row, Col: col} }
	for name, c := range map[string]struct {
		head, food game.Point // it is going right
		rival      []game.Point
		want       game.Direction
	}{
		"to food":             {at(9, 9), at(3, 9), nil, game.Up},
		"out of a corner":     {at(0, 63), at(0, 50), nil, game.Down},
		"away from a head":    {at(39, 9), at(39, 10), []game.Point{at(39, 12), at(39, 11)}, game.Up},
		"not into a dead end": {at(0, 9), at(0, 10), []game.Point{at(1, 10), at(1, 11), at(1, 12), at(0, 12), at(0, 13)}, game.Down},
	} {
		window := live.WindowUpdate{Tick: 1, Reset: true, Geometry: &worldGeometry, Food: []game.Point{c.food}}
		window.Entered = []live.Snake{{Body: []game.Point{c.head.Step(game.Left), c.head}, Heading: game.Right}}
		if c.rival != nil {
			window.Entered = append(window.Entered, live.Snake{ID: 1, Body: c.rival})
		}
		b := wire.AppendMessage(nil, wire.Welcome{Dialect: dialect, Live: live.Version})
		b = wire.AppendMessage(b, wire.Joined{Mode: wire.World, Token: "t", Stay: true})
		b = (&live.Update{Window: window.Append(nil, worldGeometry.WindowCols)}).Append(b)
		s, sent := startSession(Config{World: true})
		check(t, s.consume(b, epoch, epoch))
		_, err := s.player.act(epoch)
		check(t, err)
		if got, isTurn := live.ParseCommand(word((*sent)[len(*sent)-1])).Turn(0); !isTurn || got.Direction != c.want {
			t.Errorf("%s: it sent %q", name, *sent)
		}
	}
}

func TestAWaitIsTimedOnlyForTheLastUpdateOfARead(t *testing.T) {
	s, _ := startSession(Config{World: true})
	read := func(late time.Duration, b []byte, ticks ...int) {
		for _, tick := range ticks {
			window := live.WindowUpdate{Tick: tick, Reset: tick == 1, Geometry: &worldGeometry, Focus: live.NoSnake}
			b = (&live.Update{Window: window.Append(nil, worldGeometry.WindowCols)}).Append(b)
		}
		arrived := epoch.Add(time.Duration(ticks[len(ticks)-1])*worldDelay + late)
		check(t, s.consume(b, arrived, arrived))
	}
	opening := wire.AppendMessage(nil, wire.Welcome{Dialect: dialect, Live: live.Version})
	read(0, wire.AppendMessage(opening, wire.Joined{Mode: wire.World, Token: "t", Stay: true}), 1)
	read(5*time.Millisecond, nil, 2)
	read(35*time.Millisecond, nil, 3, 4, 5)
	var want [len(s.stats.waits)]int
	want[0], want[30] = 1, 1
	if s.stats.waits != want {
		t.Errorf("the longest wait is %v", percentile(s.stats.waits[:], time.Millisecond, 100))
	}
}

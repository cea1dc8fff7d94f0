package shard

import (
	"testing"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

func TestADashIsPredictedLikeATurn(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	p := n.joinWorld("ann", route{roundTrip: 200 * ms})
	shown, dashed := map[int]game.Point{}, 0
	p.steer = func(p *livePlayer) game.Direction {
		s := p.screen()
		shown[p.seen] = s.Own.Head
		if w, _ := p.World(); min(s.Own.Head.Row, s.Own.Head.Col, w.Rows-s.Own.Head.Row, w.Cols-s.Own.Head.Col) > 11 {
			p.Dash(n.clock())
		}
		return n.byScript(s)
	}
	n.afterTick = func(s *session.Session) {
		head, looked := shown[s.Seat().Room().Board.Tick()] // a player does not look at every tick
		if snake := s.Snake(); looked && snake.Dashing() && snake.Fate == game.Playing {
			dashed++
			equal(t, "the head that was shown", head, snake.Head)
		}
	}
	n.run(time.Minute)
	if dashed < 3*game.DashTicks {
		t.Errorf("it dashed on only %d ticks", dashed)
	}
}

func TestAClientOfFramesDashesWithASpace(t *testing.T) {
	for mode, want := range map[wire.Mode]int{wire.World: 2, wire.Arena: 1} {
		h := newFixture(t)
		c := h.classic(mode).send(words('x'))
		for c.Snake().Length < game.StartLength+game.DashCost {
			h.run(delay)
			c.send(words(int32("wasd"[towardsFood(c.Session)])))
		}
		h.run(delay)
		before := c.Snake().Head
		c.send(words(' '))
		h.run(delay)
		equal(t, "the cells moved in the "+string(mode), c.Snake().Head.Distance(before), want)
		f := c.last()
		equal(t, "the cell at the frame's head", f.Cells[int(f.HeadX)*h.config.Dialect.Cols+int(f.HeadY)], h.config.Dialect.Head)
	}
}

func towardsFood(s *session.Session) game.Direction {
	if w, ok := s.Seat().Room().Board.(*world.World); ok {
		d, _ := room.MoveInWorld(w, int(s.Seat().SnakeID), bot.Player{})
		return d
	}
	g := s.Seat().Room().Board.(*game.Game)
	return bot.Casual{}.Steer(g, bot.ViewOf(g, int(s.Seat().SnakeID)))
}

func TestAResultTellsTheStoryOfALife(t *testing.T) {
	n := newNetwork(t, 3)
	ann := n.joinWorld("ann", near)
	ann.steer = chaseFood
	n.run(20 * time.Second)
	ann.steer = nil
	n.runUntil("ann has crashed", ann.waiting)
	if r := ann.result; r.Meals < 5 || r.Meals != r.Length-game.StartLength || r.BestRank != 1 {
		t.Errorf("got %+v", r)
	}
	n.run(time.Second)
	equal(t, "its table", n.scores[0].Table.Level, wire.DashLevel)
}

func TestAWorldShrinksBackWithinMinutesOfACrowdsLeaving(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1, bots(4))
	ann := n.joinWorld("ann", near)
	ann.checksBoard = false
	n.run(time.Second)
	w := ann.pipe.session.Seat().Room().Board.(*world.World)
	usual := w.Rows * w.Cols
	var crowd []int
	for range 1000 {
		crowd = append(crowd, w.Add(live.Label{Name: "one of a crowd"}))
	}
	n.run(2 * time.Minute) // the bots spread out
	for _, id := range crowd {
		w.Free(id)
	}
	n.run(3 * time.Minute)
	if cells := w.Rows * w.Cols; cells > 2*usual {
		t.Errorf("it has %d cells, and had %d", cells, usual)
	}
}

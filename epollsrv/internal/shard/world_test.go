package shard

import (
	"fmt"
	"testing"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/store"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

var near = route{roundTrip: 2 * time.Millisecond}

func (n *network) joinWorld(name string, r route) *livePlayer {
	return n.join(wire.Join{Mode: wire.World, Name: name, Stay: true}, r)
}

func (p *livePlayer) waiting() bool { return p.joined.Snake < 0 }

// The network compares each window that arrives with the server's board.
func TestEveryClientOfAWorldHasWhatIsInItsWindow(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1, bots(3))
	projector := n.join(wire.Watch{Stay: true}, route{downUntil: time.Second})
	sizes, lives := map[int]bool{}, 0
	for second := range 40 {
		for i := 0; second < 6 && i < 6; i++ {
			p := n.joinWorld(fmt.Sprint("p", second, i), route{roundTrip: time.Duration(i) * 60 * time.Millisecond, loss: 0.01})
			p.checksBoard = i%3 == 0
			if i > 1 {
				p.steer = func(p *livePlayer) game.Direction {
					p.Dash(n.clock())
					return hugWalls(p)
				}
			}
		}
		n.run(time.Second)
		for _, p := range n.players[1:] {
			switch {
			case p.Client == nil || p.closed():
			case second > 20 && len(n.players[1:]) > 2 && p != n.players[1] && n.IntN(3) == 0:
				p.Leave()
			case n.IntN(40) == 0:
				p.reset()
			case p.waiting():
				lives++
				p.Ready(wire.Ready{})
			}
		}
		if second%7 == 0 {
			n.restart()
		}
		if window, _ := n.players[1].World(); window != nil {
			sizes[window.Rows] = true
		}
	}
	window, _ := projector.World()
	if len(sizes) < 3 || lives < 20 || window == nil || window.WindowRows != window.Rows || len(window.Crashes) == 0 {
		t.Errorf("the world had the heights %v and %d new lives, and the spectator saw %+v", sizes, lives, window)
	}
}

func TestAfterACrashInAWorldOneWatchesOnUntilReady(t *testing.T) {
	var n *network
	var ann, bob *livePlayer
	var own live.Prediction
	for seed := uint64(0); seed < 1000 && (ann == nil || ann.result.Cause != wire.HitRival); seed++ {
		n = newNetwork(t, seed)
		ann, bob = n.joinWorld("ann", near), n.joinWorld("bob", near)
		bob.steer = hugWalls
		n.run(time.Second)
		_, own = ann.World()
		n.runUntil("ann has crashed", ann.waiting)
	}
	window, _ := ann.World()
	equal(t, "who was in the way", ann.result.Killer.Name, "bob")
	equal(t, "the crash's line", window.Crashes[0].Victim.Name, "ann")
	equal(t, "focus at the crash", window.Focus, live.NoSnake)

	n.run(3 * time.Second)
	equal(t, "whom ann follows", window.Find(window.Focus).Name, "bob")
	equal(t, "still waiting", ann.waiting() && !ann.closed(), true)

	ann.Ready(wire.Ready{})
	n.run(400 * time.Millisecond)
	_, again := ann.World()
	equal(t, "ID, which gives the colour", again.ID, own.ID)
	equal(t, "length", len(again.Body), 3)
	equal(t, "countdown", ann.Status().Countdown, 3)
}

// chaseFood goes for the nearest food of a world.
func chaseFood(p *livePlayer) game.Direction {
	window, _ := p.World()
	s := p.snake()
	best, nearest := s.Heading, 1000
	for d := range game.Direction(4) {
		for food := range window.Food {
			if to := s.Head.Step(d); !p.unsafe(to) && to.Distance(food) < nearest {
				best, nearest = d, to.Distance(food)
			}
		}
	}
	return best
}

func TestEachLifeInThePublicWorldIsRanked(t *testing.T) {
	for room, ranked := range map[string]bool{"": true, "den": false} {
		n := newNetwork(t, 4)
		p := n.join(wire.Join{Mode: wire.World, Name: "ann", Room: room, Stay: true}, near)
		var got, want []int
		for life := range 2 {
			p.steer = chaseFood
			n.runUntil("she has eaten", func() bool { return p.Client != nil && !p.waiting() && p.seen > 0 && p.snake().Length > 4 })
			p.steer = nil
			n.runUntil("she has crashed", p.waiting)
			n.run(time.Second)
			if ranked {
				want = append(want, p.result.Score)
				for s := range n.Sessions() {
					n.Rank(s, life, store.Outcome{Rank: 99}) // for the life before
				}
				n.run(time.Second)
				equal(t, "rank", p.result.Rank, life+1)
			}
			p.Ready(wire.Ready{})
		}
		for _, game := range n.scores {
			got = append(got, game.Points)
		}
		equal(t, "scores", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestACrashWithTheLinkDownIsToldOnResuming(t *testing.T) {
	n := newNetwork(t, 3)
	p := n.joinWorld("ann", near)
	n.runUntil("she is near a wall", func() bool {
		return p.Client != nil && p.bytes > 1000 && min(p.snake().Head.Col, 63-p.snake().Head.Col) < 15 && p.snake().Length > 0 && n.now > 5*time.Second
	})
	p.downUntil = n.now + 6*time.Second
	p.vanish()
	n.run(10 * time.Second)
	if p.result == nil || p.result.Cause != wire.LostLink || !p.waiting() || p.closed() {
		t.Errorf("got %+v, in the seat %d", p.result, p.joined.Snake)
	}
}

func TestBotsMakeUpTheNumbersOfASmallWorld(t *testing.T) {
	n := newNetwork(t, 5, bots(2))
	first := n.joinWorld("", near)
	first.steer = hugWalls
	n.run(2 * time.Second)
	window, _ := first.World()
	equal(t, "snakes", window.Overview.Snakes, 8)
	n.run(20 * time.Second)
	if leader := window.Overview.Leaders[0]; !leader.Bot || leader.Length < 8 {
		t.Errorf("after 20 s the leader is %+v", leader)
	}
}

func TestASpectatorOfAWorldChoosesWhomToFollow(t *testing.T) {
	n := newNetwork(t, 5, bots(2))
	n.joinWorld("ann", near).steer = hugWalls
	n.run(10 * time.Second)
	p := n.join(wire.Watch{}, near)
	n.run(time.Second)
	window, _ := p.World()
	equal(t, "focus", window.Focus, window.Overview.Leaders[0].ID)
	third := window.Overview.Leaders[2].ID
	p.Follow(third, n.clock())
	n.run(400 * time.Millisecond)
	equal(t, "focus", window.Focus, third)
	p.Follow(1<<20, n.clock())
	n.run(400 * time.Millisecond)
	equal(t, "focus, after asking for no such snake", window.Focus, window.Overview.Leaders[0].ID)
}

// Release 1.0.0 takes the heading from a head that has moved by one cell, and otherwise keeps it.
func TestAClientOfFramesSeesAWorldThroughAWindow(t *testing.T) {
	h := newFixture(t)
	rival := h.ask(wire.Join{Mode: wire.World, Name: "rival"})
	c := h.classic(wire.World).send(words('x'))
	h.run(2 * time.Second)
	equal(t, "seat", rival.joined, wire.Joined{Mode: wire.World, Speed: wire.Normal})
	equal(t, "roster", rival.names(), "rival")

	heading, scrolled := c.Snake().Heading, 0
	head := func() game.Point { return game.Point{Row: int(c.last().HeadX), Col: int(c.last().HeadY)} }
	for tick := 0; tick < 400 && !c.ended; tick++ {
		s, w := c.Snake(), c.Seat().Room().Board.(*world.World)
		if left := (s.Heading + 1) % 4; tick%9 == 8 || tick%31 == 0 || w.Blocked(s.Head.Step(s.Heading)) {
			c.send(words(int32("wasd"[left])))
		}
		before := head()
		h.run(delay)
		if c.ended {
			break
		}
		for d := range game.Direction(4) {
			if before.Step(d) == head() {
				heading = d
			}
		}
		if head() == before {
			scrolled++
		}
		equal(t, "the heading that the frames show", heading, c.Snake().Heading)
		equal(t, "the cell at the head", c.last().Cells[head().Row*h.config.Dialect.Cols+head().Col], h.config.Dialect.Head)
	}
	if scrolled < 50 {
		t.Errorf("the window scrolled on %d ticks", scrolled)
	}
	h.run(time.Minute)
	c.want("6")
}

func TestAFullWorldSaysSoAndCanBeWatched(t *testing.T) {
	h := newFixture(t)
	for range room.MaxWorldPlayers {
		c := h.classic(wire.World)
		c.stalled = true
		c.send(words('x'))
	}
	h.join(wire.World, "late").want(brief(wire.Goodbye{Reason: wire.Full, Text: "the world is full"}), "6")
	equal(t, "seat", h.ask(wire.Watch{Mode: wire.World}).joined.Snake, -1)
	h.ask(wire.Watch{}).want(brief(wire.Goodbye{Reason: wire.Refused, Text: "nobody is playing in a public duel or arena"}), "6")
}

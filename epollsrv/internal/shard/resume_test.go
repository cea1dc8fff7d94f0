package shard

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// circling keeps a snake alive for ever, on a square of four cells a side.
func circling(p *livePlayer) game.Direction {
	if s := p.snake(); p.Predicted().Tick()%3 == 0 {
		return (s.Heading + 1) % 4
	}
	return p.snake().Heading
}

// playing returns a solo player who has had a meal, and is on the move.
func playing(t *testing.T) (*network, *livePlayer) {
	n := newNetwork(t, 1)
	p := n.join(wire.Join{Mode: wire.Solo}, route{roundTrip: 200 * ms})
	p.steer = func(p *livePlayer) game.Direction {
		s := p.snake()
		for food := range p.Predicted().Food() {
			for d := range game.Direction(4) {
				if to := s.Head.Step(d); to.Distance(food) < s.Head.Distance(food) && !p.Predicted().Blocked(to) {
					return d
				}
			}
		}
		return hugWalls(p)
	}
	for n.run(time.Second); p.snake().Score == 0; {
		n.run(100 * ms)
	}
	p.steer = hugWalls
	n.run(time.Second)
	return n, p
}

// runUntil returns how long it took for a condition to hold.
func (n *network) runUntil(what string, done func() bool) time.Duration {
	n.t.Helper()
	began := n.now
	for !done() {
		n.run(10 * ms)
		if n.now-began > time.Hour {
			n.t.Fatalf("gave up waiting for %s", what)
		}
	}
	return n.now - began
}

func (p *livePlayer) is(c live.Connection) func() bool {
	return func() bool { return p.Status().Connection == c }
}

func TestSoloGameGoesOnWhereItWasSeenAndIsRanked(t *testing.T) {
	for name, fault := range map[string]func(*network, *livePlayer){
		"a reset":             func(_ *network, p *livePlayer) { p.reset() },
		"a change of address": func(_ *network, p *livePlayer) { p.vanish() },
		"an outage of 20 s":   func(n *network, p *livePlayer) { p.downUntil = n.now + 20*time.Second },
		"an outage of 110 s":  func(n *network, p *livePlayer) { p.downUntil = n.now + 110*time.Second },
	} {
		n, p := playing(t)
		fault(n, p)
		if took := n.runUntil("the client to notice", p.is(live.Reconnecting)); took > 3*time.Second {
			t.Errorf("%s was noticed after %v", name, took)
		}
		seen, tick := p.snake(), p.Predicted().Tick()
		n.runUntil("a countdown", func() bool { return p.Status().Countdown == 3 })
		equal(t, name, fmt.Sprint(p.Confirmed().Tick(), p.Confirmed().Snake(0)), fmt.Sprint(tick, seen))

		p.seen = -1 // so that the player looks again
		n.run(5 * time.Second)
		p.steer = nil
		n.runUntil("the end", p.closed)
		if r := p.result; r == nil || r.Rank != 1 || r.TooSlow || p.Confirmed().Tick() < tick+20 || len(n.scores) != 1 {
			t.Errorf("after %s: %+v on tick %d, with the scores %v", name, r, p.Confirmed().Tick(), n.scores)
		}
	}
}

func TestHowLongASessionWaits(t *testing.T) {
	for name, test := range map[string]struct {
		request wire.Join
		paused  bool
		want    time.Duration
	}{
		"solo":   {wire.Join{Mode: wire.Wrap}, false, live.DeadLink + live.SoloWait},
		"paused": {wire.Join{Mode: wire.Wrap}, true, wire.MaxPause - time.Second},
		"shared": {wire.Join{Mode: wire.Duel, Room: "den"}, false, live.DeadLink + live.SharedWait},
	} {
		n := newNetwork(t, 1)
		p := n.join(test.request, route{})
		n.run(2 * time.Second)
		p.SetPaused(test.paused, n.clock())
		n.run(time.Second)
		p.vanish()
		n.players = nil
		if took := n.runUntil("the session to go", func() bool { return n.sessions.Len() == 0 }); (test.want - took).Abs() > time.Second {
			t.Errorf("%s waited %v, want %v", name, took, test.want)
		}
	}
}

func TestClientGivesUpWithTheCause(t *testing.T) {
	n, p := playing(t)
	p.downUntil = n.now + time.Hour
	p.reset()
	n.runUntil("the end", p.closed)
	equal(t, "the error", fmt.Sprint(p.Status().Err), "could not reconnect within 120 s: connection reset")
	equal(t, "scores", len(n.scores), 1)
}

func TestPauseStopsTheSnakeWhereItIsSeen(t *testing.T) {
	n, p := playing(t)
	p.steer = nil
	n.runUntil("the last cell before a wall", func() bool { s := p.snake(); return p.Predicted().Blocked(s.Head.Step(s.Heading)) })
	seen := p.snake()
	p.SetPaused(true, n.clock())
	equal(t, "at once", p.Status().Pause, live.Pausing)
	n.run(9 * time.Minute)
	equal(t, "later", fmt.Sprint(p.Status().Pause == live.Paused, p.connections, p.Confirmed().Snake(0)), fmt.Sprint(true, 1, seen))
	p.vanish()
	n.run(10 * time.Second)
	equal(t, "after a lost link", fmt.Sprint(p.Status().Pause == live.Paused, p.connections), "true 2")
	p.SetPaused(false, n.clock())
	n.runUntil("the end", p.closed)
	equal(t, "the result", fmt.Sprint(p.result.Rank, p.result.TooSlow), "1 false")
}

func TestResultThatWasLostIsSentAgain(t *testing.T) {
	n, p := playing(t)
	p.steer = nil
	n.runUntil("the score", func() bool { return len(n.scores) > 0 })
	p.vanish()
	n.runUntil("the end", p.closed)
	equal(t, "the result", fmt.Sprint(p.result.Cause, p.result.Rank, len(n.scores)), fmt.Sprint(wire.HitWall, 1, 1))
}

func TestDuelLostToTheLink(t *testing.T) {
	n := newNetwork(t, 1)
	ann, bo := n.join(wire.Join{Mode: wire.Duel, Name: "ann"}, route{roundTrip: 80 * ms}), n.join(wire.Join{Mode: wire.Duel, Name: "bo"}, route{roundTrip: 90 * ms})
	ann.steer, bo.steer = circling, circling
	n.run(5 * time.Second)
	ann.reset()
	n.run(5 * time.Second)
	equal(t, "over after a reset", ann.closed() || bo.closed(), false)
	ann.downUntil = n.now + 6*time.Second
	n.runUntil("the link to look poor", ann.is(live.Poor))
	n.runUntil("the end", ann.closed)
	want := wire.Verdict{Winner: wire.Player{Snake: 1, Name: "bo"}, Cause: wire.LostLink}
	equal(t, "the results", fmt.Sprint(ann.result.Cause, ann.result.Duel, bo.result.Duel), fmt.Sprint(wire.LostLink, want, want))
}

func TestTokens(t *testing.T) {
	h := newFixture(t)
	resume := func(token string) (heard, next string) {
		c := h.classic(wire.Duel)
		c.input(wire.AppendMessage(words(wire.Greeting), wire.Resume{Token: token}), h.now, nil)
		if resumed := h.FindResumable(c.Session); resumed != nil {
			h.Resume(resumed, c.Session, h.now)
			c.Session = resumed
		}
		for d := live.NewDecoder(bytes.NewReader(c.output())); ; {
			switch p, _ := d.Receive(); m := p.Message.(type) {
			case wire.Joined:
				return "joined", m.Token
			case wire.Goodbye:
				return string(m.Reason), ""
			}
		}
	}
	owner := h.classic(wire.Duel)
	owner.input(wire.AppendMessage(words(wire.Greeting), wire.Join{Mode: wire.Solo, Live: true}), 0, nil)
	first := "0.0.0." + owner.Live.Secret.Text()
	for _, wrong := range []string{"", "0.0.0.", "0.0.0", "0.1." + first[4:], "0.0.1." + first[6:], "0.0.-1.x", "0.0.99999999999.x", first[:len(first)-1], first + "A", "0.0.0." + session.Secret{}.Text()} {
		heard, _ := resume(wrong)
		equal(t, wrong, heard, "expired")
	}
	_, second := resume(first)
	_, again := resume(first) // since the first answer may not have arrived
	equal(t, "a new token, the same both times", second != first && again == second, true)
	owner.input(live.Command{Op: live.OpPing}.Append(nil), 0, nil)
	spent, _ := resume(first)
	fresh, _ := resume(second)
	equal(t, "once the client has been heard", spent+" "+fresh, "expired joined")
}

func TestDamagedUpdateIsMended(t *testing.T) {
	for name, damage := range map[string]func([]byte){
		"an unknown event": func(b []byte) { b[len(b)-1] = 0x7f },
		"a missing step":   func(b []byte) { b[len(b)-1] = 0 },
	} {
		n := newNetwork(t, 1, bots(0))
		p := n.join(wire.Join{Mode: wire.Arena}, route{roundTrip: 80 * ms})
		eye := n.join(wire.Watch{}, route{roundTrip: 200 * ms})
		p.steer = circling
		n.run(3 * time.Second)
		eye.checksBoard, eye.damage = false, func(b []byte) []byte {
			damage(b)
			eye.damage = nil
			return b
		}
		n.run(7 * time.Second)
		eye.checksBoard = true
		n.run(time.Second)
		equal(t, name, fmt.Sprint(eye.closed(), eye.connections), "false 1")
	}
}

func TestStreamThatStaysDamagedEndsTheGame(t *testing.T) {
	n, p := playing(t)
	p.checksBoard, p.damage = false, func([]byte) []byte { return slices.Concat(words(1), []byte{0xff}) }
	n.runUntil("the end", p.closed)
	equal(t, "the error", fmt.Sprint(p.Status().Err), "the server's updates keep disagreeing with its own board")
}

func TestChecksumFindsDamageThatNoEventShows(t *testing.T) {
	n := newNetwork(t, 1)
	p := n.join(wire.Join{Mode: wire.Wrap}, route{roundTrip: 80 * ms})
	n.run(3 * time.Second)
	p.checksBoard, p.damage = false, func(b []byte) []byte {
		b[len(b)-1], p.damage = 0, nil // a step, on a straight run
		return b
	}
	n.run(10 * time.Second)
	p.checksBoard = true
	n.run(2 * time.Second)
	equal(t, "over, and connections", fmt.Sprint(p.closed(), p.connections), "false 1")
}

func TestCrashInAStallIsPutDownToTheLink(t *testing.T) {
	for stall, want := range map[time.Duration]wire.Cause{0: wire.HitWall, 2 * time.Second: wire.LostLink} {
		n := newNetwork(t, 1)
		ann, bo := n.join(wire.Join{Mode: wire.Duel}, route{roundTrip: 80 * ms}), n.join(wire.Join{Mode: wire.Duel}, route{roundTrip: 200 * ms})
		bo.steer = circling
		n.run(time.Second)
		n.runUntil("the wall to be near", func() bool { return ann.snake().Head.Col == 23 })
		ann.downUntil = n.now + stall
		n.runUntil("the end", func() bool { return ann.closed() && bo.closed() })
		equal(t, "the causes", fmt.Sprint(ann.result.Cause, " ", bo.result.Duel.Cause, ann.connections), fmt.Sprint(want, " ", want, 1))
	}
}

func TestBadChecksumAmongTurnsIsMended(t *testing.T) {
	n, p := playing(t)
	p.steer, p.checksBoard = hugWalls, false
	p.damage = func(b []byte) []byte {
		if u, err := live.ParseUpdate(b[4:]); err == nil && u.HasChecksum {
			u.Checksum, p.damage = u.Checksum+1, nil
			return u.Append(nil)
		}
		return b
	}
	n.runUntil("a checksum", func() bool { return p.damage == nil })
	n.run(3 * time.Second)
	p.checksBoard = true
	n.run(2 * time.Second)
	equal(t, "over", p.closed(), false)
}

func TestResultIsKeptForALimitedTime(t *testing.T) {
	s := newStamper(t, wire.Solo)
	s.send(turn(game.Up, 1), commit(11))
	s.wait(2 * time.Second)
	var kept []bool
	for ; len(kept) < 4; s.now += 4 * time.Second {
		kept = append(kept, s.shard.Detach(s.Session, s.now))
		back := newPeer(s.shard, wire.Duel, s.now)
		back.input(wire.AppendMessage(words(wire.Greeting), wire.Resume{Token: "0.0.0." + s.Live.Secret.Text()}), s.now, nil)
		if resumed := s.shard.FindResumable(back.Session); resumed != nil {
			s.shard.Resume(resumed, back.Session, s.now)
		}
	}
	equal(t, "kept after 0, 4, 8 and 12 s", fmt.Sprint(kept), "[true true true false]")
}

func TestResultThatIsAcknowledgedIsNotKept(t *testing.T) {
	n, p := playing(t)
	p.steer = nil
	n.runUntil("the end", p.closed)
	n.run(time.Second)
	equal(t, "sessions", n.sessions.Len(), 0)
}

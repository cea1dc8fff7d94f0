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

// A stamper is a live client that sends whatever a test says, on a clock of its own.
type stamper struct {
	*lone
	now time.Duration
}

func newStamper(t *testing.T, mode wire.Mode) *stamper {
	c := config()
	c.Ranked, c.Dialect.Cols = true, 128
	s := &stamper{lone: startIn(t, c, wire.Duel)}
	s.input(wire.AppendMessage(words(wire.Greeting), wire.Join{Mode: mode, Live: true}), 0, nil)
	if s.State == session.Seeking {
		s.shard.Enter(s.Session, 0, 0)
	}
	s.wait(wire.CountdownFrom * wire.CountdownStep)
	return s
}

func commit(tick int) live.Command { return live.Command{Op: live.OpCommit, Value: tick} }

func turn(d game.Direction, tick int) live.Command {
	return live.Command{Op: live.OpTurn + live.Op(d), Value: tick}
}

func (s *stamper) send(commands ...live.Command) {
	for _, c := range commands {
		s.input(c.Append(nil), s.now, nil)
	}
}

// wait lets time pass, with heartbeats.
func (s *stamper) wait(d time.Duration) {
	for end := s.now + d; ; s.now = min(s.now+10*ms, end) {
		s.send(live.Command{Op: live.OpPing})
		for when, ok := s.shard.Deadline(); ok && when <= s.now; when, ok = s.shard.Deadline() {
			s.shard.Tick(s.now)
		}
		s.output()
		if s.now == end {
			return
		}
	}
}

func (s *stamper) tick() int { return s.Seat().Room().Board.(*game.Game).Tick() }

func TestSoloTickWaitsForItsCommitAndItsTime(t *testing.T) {
	s := newStamper(t, wire.Wrap)
	s.wait(time.Second)
	equal(t, "with no commit", s.tick(), 0)
	s.send(commit(100))
	s.wait(0)
	equal(t, "a second after the first was due", s.tick(), 11)
	s.wait(time.Minute)
	equal(t, "in the end", s.tick(), 100)
	s.wait(wire.MaxPause)
	equal(t, "with no more", s.Ending.Goodbye.Text, "the snake did not move for 10 minutes")
}

func TestImpossibleStamps(t *testing.T) {
	const backwards, ahead = "a stamp is for a tick that was committed already", "a stamp is over 10 s ahead of the clock"
	for name, test := range map[string]struct {
		mode     wire.Mode
		commands []live.Command
		want     string
	}{
		"the same commit twice":      {wire.Solo, []live.Command{commit(5), commit(5)}, ""},
		"a commit that goes back":    {wire.Solo, []live.Command{commit(5), commit(4)}, backwards},
		"a turn in a committed tick": {wire.Solo, []live.Command{commit(5), turn(game.Up, 5)}, backwards},
		"the far past":               {wire.Solo, []live.Command{commit(-1 << 20)}, backwards},
		"the far future":             {wire.Solo, []live.Command{commit(102)}, ahead},
		"an unknown op, and a key":   {wire.Solo, []live.Command{{Op: 0x7f}, {Value: 'w'}}, ""},
		"shared: the far future":     {wire.Arena, []live.Command{turn(game.Up, 1<<20)}, ahead},
		"shared: a commit":           {wire.Arena, []live.Command{commit(1 << 20)}, ""},
		"shared: stamps going back":  {wire.Arena, []live.Command{turn(game.Up, 20), turn(game.Left, 3)}, ""},
		"shared: a flood":            {wire.Arena, slices.Repeat([]live.Command{turn(game.Up, 50)}, 1025), "over 1024 turns are waiting for their ticks"},
	} {
		s, got := newStamper(t, test.mode), ""
		s.send(test.commands...)
		if s.Ending != nil {
			got = s.Ending.Goodbye.Text
			equal(t, name, s.Ending.Goodbye.Reason, wire.Invalid)
		}
		equal(t, name, got, test.want)
	}
}

func TestLateSharedTurnsTakeTheNextTicks(t *testing.T) {
	s := newStamper(t, wire.Arena)
	before := s.Snake()
	s.send(turn(game.Up, -5000), turn(before.Heading, 0))
	s.wait(2 * delay)
	equal(t, "the head", s.Snake().Head, before.Head.Step(game.Up).Step(before.Heading))
}

func TestNoStampUndoesADeath(t *testing.T) {
	s := newStamper(t, wire.Solo)
	s.send(turn(game.Up, 1), commit(11))
	s.wait(2 * time.Second)
	s.send(turn(game.Left, 11), turn(game.Left, 12))
	s.wait(time.Second)
	equal(t, "the snake", fmt.Sprint(s.Snake().Fate, s.tick(), s.Ending.Goodbye == wire.Goodbye{}), "hit a wall 11 true")
}

func TestSlowMotionEarnsNoRank(t *testing.T) {
	for pace, want := range map[time.Duration]bool{delay: true, delay * 104 / 100: true, delay * 12 / 10: false} {
		s := newStamper(t, wire.Wrap)
		for tick := 1; tick < 2000; tick++ {
			d := game.Right
			for food := range s.Seat().Room().Board.(*game.Game).Food() {
				if food.Row != s.Snake().Head.Row && s.Snake().Score == 0 {
					d = game.Down
				}
			}
			s.send(turn(d, tick))
			s.wait(pace)
		}
		s.end(wire.Left, "")
		_, ranked := s.takeGame()
		equal(t, fmt.Sprint("ranked at ", pace), fmt.Sprint(ranked, s.Snake().Score > 0), fmt.Sprint(want, true))
	}
}

func TestStalledLiveClientGetsASnapshotInPlaceOfABacklog(t *testing.T) {
	s := newStamper(t, wire.Wrap)
	for tick := 1; tick < 6000; tick++ {
		s.now += delay
		s.send(commit(tick))
		s.shard.Tick(s.now)
	}
	u, err := live.ParseUpdate(s.output()[4:])
	if err != nil || len(u.Events) > 0 || !bytes.Equal(u.Snapshot, s.Seat().Room().Board.(*game.Game).AppendReplica(nil)) {
		t.Errorf("got %+v and %v", u, err)
	}
}

func TestSteadyLiveGameAllocatesNothing(t *testing.T) {
	s, input := newStamper(t, wire.Wrap), make([]byte, 0, 8)
	allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			s.now += 4 * delay
			tick := s.tick() + 4
			s.input(live.Command{Op: live.OpPing}.Append(turn(game.Direction(tick/4%4+3)%4, tick).Append(input)), s.now, nil)
			for range 4 {
				s.shard.Tick(s.now)
			}
			s.output()
		}
	})
	equal(t, "allocations and ticks", fmt.Sprint(allocations, s.tick()), "0 800")
}

// FuzzLiveInput has a live client send any bytes. Nothing may panic, or move a snake faster than the clock.
func FuzzLiveInput(f *testing.F) {
	f.Add(turn(game.Up, 3).Append(commit(2).Append(nil)), uint8(0))
	f.Add(wire.AppendMessage(wire.AppendMessage(commit(90).Append(nil), wire.Pause{Paused: true}), wire.Pause{}), uint8(1))
	f.Add(wire.AppendMessage(live.Command{Op: live.OpSnapshot}.Append(nil), wire.Resume{Token: "0.0.A"}), uint8(2))
	f.Add(wire.AppendMessage(turn(game.Down, 1<<23).Append(nil), wire.Leave{}), uint8(3))
	f.Fuzz(func(t *testing.T, stream []byte, mode uint8) {
		s := newStamper(t, wire.Modes()[mode%4])
		for piece := range slices.Chunk(stream[:min(len(stream), 400)], 12) {
			s.input(piece, s.now, nil)
			s.now += 70 * ms
			for when, ok := s.shard.Deadline(); ok && when <= s.now; when, ok = s.shard.Deadline() {
				s.shard.Tick(s.now)
			}
			s.output()
			if s.Ending != nil && s.Ending.Panic != "" || s.tick() > int(s.now/delay) {
				t.Fatalf("at %v the game is at tick %d, with %+v", s.now, s.tick(), s.Ending)
			}
		}
	})
}

func TestResumingDoesNotExcuseSlowMotion(t *testing.T) {
	s := newStamper(t, wire.Wrap)
	for tick := 1; tick < 100; tick++ {
		if tick%4 == 1 {
			s.Seat().Resume(s.now)
		}
		s.send(commit(tick))
		s.wait(time.Second)
	}
	equal(t, "too slow", s.Seat().TooSlow(), true)
}

func TestSnakeThatMovesIsNeverIdle(t *testing.T) {
	s := newStamper(t, wire.Wrap)
	for tick := range 3 {
		s.send(commit(tick + 1))
		s.wait(wire.MaxPause / 2)
	}
	equal(t, "over", s.over(), false)
}

func TestEmptyReadIsNoHeartbeat(t *testing.T) {
	s := newStamper(t, wire.Wrap)
	before := s.Live.Deadline
	s.input(nil, s.now+time.Second, nil)
	equal(t, "the deadline", s.Live.Deadline, before)
}

func TestStalledServerCostsNoRank(t *testing.T) {
	s := newStamper(t, wire.Wrap)
	s.now += 9 * time.Second // and only now does it read what was sent at the start of that
	s.send(commit(20))
	s.wait(0)
	equal(t, "ticks, and too slow", fmt.Sprint(s.tick(), s.Seat().TooSlow()), "20 false")
}

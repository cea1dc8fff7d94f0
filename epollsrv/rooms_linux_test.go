package epollsrv

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

func (p *player) greet(request wire.Message) *player {
	p.send("SNK1" + string(wire.AppendMessage(nil, request)))
	return p
}

// next reads on until a message of type M comes.
func next[M wire.Message](p *player) M {
	p.t.Helper()
	for {
		_, m, err := p.decoder.Receive()
		if found, ok := m.(M); ok {
			return found
		} else if err != nil {
			p.t.Fatalf("waiting for a %T: %v", found, err)
		}
	}
}

// roomy has connecting start a wrap, which cannot end before a late greeting.
func roomy() Config {
	c := quick()
	c.Listeners[0].Mode = wire.Wrap
	c.Loops, c.Bots, c.Dialect.Rows = 4, 0, 8
	return c
}

func TestPlayersMeetWhicheverLoopAcceptedThem(t *testing.T) {
	r := listen(t, roomy()).serve()
	for _, room := range []string{"", "a", "b", "c", "d", "e", "f", "g"} {
		ann := r.join().greet(wire.Join{Mode: wire.Duel, Name: "ann", Room: room})
		next[wire.Roster](ann)
		eye := r.join().greet(wire.Watch{Room: room})
		next[wire.Roster](eye)
		bo := r.join()
		bo.send("SNK1" + string(wire.AppendMessage(nil, wire.Join{Mode: wire.Duel, Name: "bo", Room: room})) + up)
		for _, p := range []*player{ann, bo, eye} {
			if got, want := next[wire.Result](p).Duel, (wire.Verdict{Winner: wire.Player{Name: "ann"}, Cause: wire.HitWall}); got != want {
				t.Errorf("in the room %q: got %+v", room, got)
			}
			p.rest()
			p.Close()
		}
	}
	r.awaitLog(`mode=duel room=g name=bo`)
	r.awaitEmpty()
	if r.Stats().Rooms != 0 {
		t.Errorf("%d rooms are left", r.Stats().Rooms)
	}
}

// twoLoops returns loops of which the second is the home of public duels.
func twoLoops(t *testing.T, c Config) (from, home bareLoop) {
	home = newBareLoop(t, c, slog.DiscardHandler)
	l, err := newLoop(home.shared)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.close)
	home.loops = append(home.loops, l)
	return bareLoop{l, t}, home
}

func TestSocketMovesWithItsUnreadAndUnsentBytes(t *testing.T) {
	c := endless()
	c.Dialect.Rows, c.Dialect.Cols = 128, 128
	from, home := twoLoops(t, c)

	// One read takes the join, a key and half of a message. The rest stays in the socket.
	input := wire.AppendMessage([]byte("SNK1"), wire.Join{Mode: wire.Duel})
	input = append(input, up+strings.Repeat("d\x00\x00\x00", (readLimit-len(input))/4-4)...)
	a, client := from.connect(string(wire.AppendMessage(input, wire.Pause{Paused: true})))
	if err := unix.SetsockoptInt(int(a.sock), unix.SOL_SOCKET, unix.SO_SNDBUF, 1); err != nil {
		t.Fatal(err)
	}
	from.admit(a)
	moved := from.conns.slots[0]
	from.turns(1)
	if from.conns.len() != 0 || len(moved.unsent) == 0 {
		t.Fatalf("%d conns stay, and the one that moves has %d bytes unsent", from.conns.len(), len(moved.unsent))
	}

	var output []byte
	for i, buffer := 0, make([]byte, 1<<16); i < 1000 && !bytes.Contains(output, []byte("paused")); i++ {
		home.turns(1)
		n, _ := client.Read(buffer)
		output = append(output, buffer[:n]...)
	}
	var got []string
	for d := wire.NewDecoder(bytes.NewReader(output)); len(got) < 6; {
		f, m, err := d.Receive()
		got = append(got, fmt.Sprintf("%T %d %v", m, f.HeadX, err))
	}
	const want = "[<nil> 64 <nil> wire.Welcome 0 <nil> wire.Joined 0 <nil> wire.Roster 0 <nil> <nil> 42 <nil> wire.Pause 0 <nil>]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSocketWhoseHomeHasStoppedIsToldSo(t *testing.T) {
	from, home := twoLoops(t, endless())
	if !home.inbox.shutIfEmpty() {
		t.Fatal("the inbox is not empty")
	}
	client, buffer := from.join("SNK1"+string(wire.AppendMessage(nil, wire.Join{Mode: wire.Duel}))), make([]byte, 4096)
	from.turns(1)
	if n, _ := client.Read(buffer); !bytes.HasSuffix(buffer[:n], []byte(`"the server stopped"}`+"\x06\x00\x00\x00")) {
		t.Errorf("got %q", buffer[:n])
	}
}

func TestPublicArenasSpreadOnlyWhenThereAreMany(t *testing.T) {
	other, first := twoLoops(t, roomy())
	for arenas, want := range map[int64]bool{arenasPerLoop - 1: false, arenasPerLoop: true} {
		first.lobby.PublicArenas.Store(arenas)
		spread := false
		for range 100 {
			spread = spread || first.home(wire.Join{Mode: wire.Arena}, false) == other.loop
			if first.home(wire.Join{Mode: wire.Arena}, true) != first.loop || first.home(wire.Join{Mode: wire.Duel}, false) != first.loop {
				t.Fatal("a spectator or a duellist was sent away from the first loop")
			}
		}
		if spread != want {
			t.Errorf("with %d arenas, spreading is %t", arenas, spread)
		}
	}
}

func TestLastArenaIsFoundOnAnyLoop(t *testing.T) {
	other, first := twoLoops(t, roomy())
	other.lobby.PublicArenas.Store(1)
	if first.home(wire.Join{Mode: wire.Arena}, false) != other.loop || first.home(wire.Join{}, true) != other.loop {
		t.Error("a player or a spectator was sent to the empty loop")
	}
}

func TestDrainDoesNotWaitForARivalWhoCannotCome(t *testing.T) {
	r := listen(t, roomy()).serve()
	p := r.join().greet(wire.Join{Room: "den"})
	next[wire.Roster](p)
	go func() { _ = r.Shutdown(context.Background()) }()
	p.await(wire.Goodbye{Reason: wire.Stopping, Text: "the server stopped"})
	p.rest()
}

func TestSteadyArenaAllocatesNothing(t *testing.T) {
	c := endless()
	c.Bots, c.Dialect.Rows, c.Dialect.Cols = 2, 60, 60
	l := newBareLoop(t, c, slog.DiscardHandler)
	player, buffer := l.join("SNK1"+string(wire.AppendMessage(nil, wire.Join{Mode: wire.Arena}))), make([]byte, 1<<16)
	keys := []byte(up + "a\x00\x00\x00" + down + "d\x00\x00\x00")
	l.turns(1)
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 100 {
			_, _ = player.Write(keys[i%4*4:][:4])
			l.lose(150 * time.Millisecond)
			_ = l.turn()
			_, _ = player.Read(buffer)
		}
	})
	if frames := l.ticks.frames.Load(); allocations != 0 || frames < 200 {
		t.Errorf("%v allocations in the last 100 of %d frames", allocations, frames)
	}
}

// A shelf is a leaderboard that answers only when a test does.
type shelf struct {
	scores chan []Score
	errs   chan error
}

func (s shelf) Record(scores []Score) ([]int, error) {
	s.scores <- scores
	return []int{7}, <-s.errs
}

func (shelf) Tables() []wire.Scores {
	return []wire.Scores{
		{Table: wire.Table{Mode: wire.Wrap, Speed: wire.Fast, Rows: 9, Cols: 9}},
		{Table: wire.Table{Mode: wire.Wrap, Speed: wire.Fast, Rows: 5, Cols: 5}, Entries: []wire.Entry{{Name: "ann"}}},
	}
}

// score plays until a game has had a meal, and leaves the snake to crash. On a board
// of 5x5 that takes about ten games.
func (r *rig) score(name string, classic bool) *player {
	for {
		var p *player
		if classic {
			p = dial(r.t, net.Dialer{}, r.Addrs()[1].String())
		} else {
			p = r.join().greet(wire.Join{Mode: wire.Solo, Name: name})
			next[wire.Joined](p)
		}
		for f, err := p.decoder.Next(); err == nil; f, err = p.decoder.Next() {
			if f.Ate {
				return p
			} else if f.Cells[13] != wire.Food && f.Cells[14] != wire.Food {
				break
			}
		}
		p.Close()
	}
}

func withShelf(t *testing.T) (*rig, shelf) {
	c, s := roomy(), shelf{make(chan []Score, 10), make(chan error, 10)}
	c.Loops, c.Seed, c.Leaderboard, c.Dialect.Rows, c.Dialect.Cols, c.Delay = 1, nil, s, 5, 5, 50*time.Millisecond
	c.Listeners = append(c.Listeners, Listener{Addr: "127.0.0.1:0"})
	r := listen(t, c).serve()
	t.Cleanup(func() { close(s.errs) })
	return r, s
}

func TestRankComesOnlyFromTheLeaderboard(t *testing.T) {
	r, s := withShelf(t)
	for rank := 0; rank != 7; { // a machine that stalls for a second loses it
		s.errs <- nil
		result := next[wire.Result](r.score("ann", false))
		if got, want := <-s.scores, (Score{wire.Table{Mode: wire.Solo, Speed: wire.Normal, Rows: 5, Cols: 5}, "ann", result.Score}); len(got) != 1 || got[0] != want {
			t.Fatalf("recorded %+v, want %+v", got, want)
		}
		rank = result.Rank
	}

	s.errs <- errors.New("no space")
	if result := next[wire.Result](r.score("", false)); result.Rank != 0 || (<-s.scores)[0].Name != wire.Anonymous {
		t.Errorf("after a failed write: %+v", result)
	}
	r.awaitLog(`level=ERROR msg="cannot keep scores" lost=1 error="no space"`)
}

func TestStuckDiskHoldsUpNoGame(t *testing.T) {
	r, s := withShelf(t)
	r.score("", true).rest()
	if got := <-s.scores; got[0].Name != wire.Anonymous {
		t.Errorf("a classic player is recorded as %+v", got)
	}
	if result := next[wire.Result](r.score("ann", false)); result.Rank != 0 {
		t.Errorf("with the disk stuck: %+v", result)
	}
	p := r.join().greet(wire.Scores{})
	if got := next[wire.Scores](p); got.Rows != 5 || len(got.Entries) != 1 || next[wire.Goodbye](p).Reason != wire.Answered {
		t.Errorf("the scores are %+v, want only those of this board", got)
	}
	p.rest()

	// Stopping waits for the score that is still queued.
	stopped := make(chan error)
	go func() { stopped <- r.Shutdown(ended()) }()
	r.awaitEmpty()
	s.errs <- nil
	s.errs <- nil
	if err := <-stopped; !errors.Is(err, context.Canceled) || len(s.scores) != 1 || r.Stats().LostScores != 0 {
		t.Errorf("got %v, with %d more writes and %+v", err, len(s.scores), r.Stats())
	}
}

func TestPlayingListsPlayersButNotSpectators(t *testing.T) {
	c := endless()
	c.Listeners = append(c.Listeners, Listener{Addr: "127.0.0.1:0", Mode: wire.Duel})
	r := listen(t, c).serve()
	dial(t, net.Dialer{}, r.Addrs()[1].String()).frame()
	next[wire.Joined](r.join().greet(wire.Watch{}))
	next[wire.Joined](r.join().greet(wire.Join{Name: "ann", Bot: true}))
	r.await("a list of the two", func() bool {
		got := r.Playing()
		return len(got) == 2 && slices.Contains(got, Player{"anonymous", wire.Duel, 0, false}) && slices.Contains(got, Player{"ann", wire.Solo, 0, true})
	})
	for range maxListed * 2 {
		r.join().frame()
	}
	r.await("a full list", func() bool { return len(r.Playing()) == maxListed })
}

func TestLocalDuelHasItsBotAtOnce(t *testing.T) {
	conn, err := Local(DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	p := &player{conn.(*localConn).TCPConn, t, wire.NewDecoder(conn)}
	if got := next[wire.Roster](p.greet(wire.Join{Mode: wire.Duel})); got.Waiting || len(got.Players) != 2 || !got.Players[1].Bot {
		t.Errorf("the first roster is %+v", got)
	}
}

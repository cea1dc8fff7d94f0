package epollsrv

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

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

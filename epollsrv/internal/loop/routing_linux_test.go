package loop

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/shard"
	"netsnake/wire"
)

// twoLoops returns loops of which the second opens the first public duels.
func twoLoops(t *testing.T, c shard.Config) (from, home bareLoop) {
	home = newBareLoop(t, c, slog.DiscardHandler)
	l, err := newLoop(home.server)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.close)
	home.server.loops = append(home.server.loops, l)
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
	from.iterations(1)
	if unsent := len(*home.inbox.arrivals[0].moved.conn.unsent); from.conns.Len() != 0 || unsent == 0 {
		t.Fatalf("%d conns stay, and the one that moves has %d bytes unsent", from.conns.Len(), unsent)
	}

	var output []byte
	for i, buffer := 0, make([]byte, 1<<16); i < 1000 && !bytes.Contains(output, []byte("paused")); i++ {
		home.iterations(1)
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
	if !home.inbox.closeIfEmpty() {
		t.Fatal("the inbox is not empty")
	}
	client, buffer := from.join("SNK1"+string(wire.AppendMessage(nil, wire.Join{Mode: wire.Duel}))), make([]byte, 4096)
	from.iterations(1)
	if n, _ := client.Read(buffer); !bytes.HasSuffix(buffer[:n], []byte(`"the server stopped"}`+"\x06\x00\x00\x00")) {
		t.Errorf("got %q", buffer[:n])
	}
}

func TestPublicArenasSpreadOnlyWhenThereAreMany(t *testing.T) {
	other, first := twoLoops(t, endless())
	for arenas, want := range map[int64]bool{arenasPerLoop - 1: false, arenasPerLoop: true} {
		first.shard.Lobby().PublicArenas.Store(arenas)
		spread := false
		for range 100 {
			spread = spread || first.homeOf(wire.Arena, false) == other.loop
			if first.homeOf(wire.Arena, true) != first.loop || first.homeOf(wire.Duel, false) != first.loop {
				t.Fatal("a spectator or a duellist was sent away from the first loop")
			}
		}
		if spread != want {
			t.Errorf("with %d arenas, spreading is %t", arenas, spread)
		}
	}
}

func TestLastArenaIsFoundOnAnyLoop(t *testing.T) {
	other, first := twoLoops(t, endless())
	other.shard.Lobby().PublicArenas.Store(1)
	if first.homeOf(wire.Arena, false) != other.loop || first.homeOf("", true) != other.loop {
		t.Error("a player or a spectator was sent to the empty loop")
	}
}

func (l bareLoop) homeOf(mode wire.Mode, watch bool) *loop {
	return l.home(&session.Request{Join: wire.Join{Mode: mode}, Watch: watch})
}

func TestPublicDuelsMeetAndSpreadOverTheLoops(t *testing.T) {
	const pairs = 5 * duelsPerTurn
	second, first := twoLoops(t, endless())
	loops := []bareLoop{first, second}
	for i := range 2 * pairs { // up to three are on their way at once
		loops[i/2%2].join("SNK1" + string(wire.AppendMessage(nil, wire.Join{Mode: wire.Duel})))
		for settle := 0; i%3 == 2 && settle < 6 || i == 2*pairs-1 && settle < 12; settle++ {
			loops[settle%2].poller.Wake()
			loops[settle%2].iterations(1)
		}
	}
	a, b := first.counts().PublicDuels.Load(), second.counts().PublicDuels.Load()
	if a+b != pairs || max(a-b, b-a) > duelsPerTurn {
		t.Errorf("%d pairs have %d and %d rooms on the two loops", pairs, a, b)
	}
	watched := map[*loop]bool{}
	for range 100 {
		watched[first.homeOf(wire.Duel, true)] = true
	}
	if len(watched) != 2 {
		t.Error("spectators reach only one loop")
	}
}

func TestRoomNamesThatReadTheSameHaveOneHome(t *testing.T) {
	_, l := twoLoops(t, endless())
	for i := range 30 {
		if l.home(&session.Request{Join: wire.Join{Room: fmt.Sprint("Den", i)}}) != l.home(&session.Request{Join: wire.Join{Room: fmt.Sprint("den", i)}}) {
			t.Fatalf("Den%d and den%[1]d are on different loops", i)
		}
	}
}

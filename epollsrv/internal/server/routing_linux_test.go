package server

import (
	"fmt"
	"testing"
	"time"

	"netsnake/epollsrv/internal/loop"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/shard"
	"netsnake/wire"
)

func twoLoops() (r *router, first, second *loop.Loop) {
	c := &shard.Config{Config: room.Config{Dialect: wire.DefaultDialect(), Delay: time.Second, MinDelay: time.Second, Today: time.Now}}
	first, second = &loop.Loop{Shard: shard.New(c, 0)}, &loop.Loop{Shard: shard.New(c, 1)}
	return &router{loops: []*loop.Loop{first, second}}, first, second
}

func request(mode wire.Mode, watch bool) *session.Request {
	return &session.Request{Join: wire.Join{Mode: mode}, Watch: watch}
}

func TestPublicArenasSpreadOnlyWhenThereAreMany(t *testing.T) {
	r, first, second := twoLoops()
	for arenas, want := range map[int64]bool{arenasPerLoop - 1: false, arenasPerLoop: true} {
		countsOf(first).PublicArenas.Store(arenas)
		spread := false
		for range 100 {
			spread = spread || r.Home(first, request(wire.Arena, false)) == second
			if r.Home(first, request(wire.Arena, true)) != first || r.Home(first, request(wire.Duel, false)) != first {
				t.Fatal("a spectator or a duellist was sent away from the first loop")
			}
		}
		if spread != want {
			t.Errorf("with %d arenas, spreading is %t", arenas, spread)
		}
	}
}

func TestLastArenaIsFoundOnAnyLoop(t *testing.T) {
	r, first, second := twoLoops()
	countsOf(second).PublicArenas.Store(1)
	if r.Home(first, request(wire.Arena, false)) != second || r.Home(first, request("", true)) != second {
		t.Error("a player or a spectator was sent to the empty loop")
	}
}

func TestPublicDuelsMeetAndSpreadOverTheLoops(t *testing.T) {
	const pairs = 5 * duelsPerTurn
	r, first, second := twoLoops()
	var arriving []*loop.Loop // for each player who is on the way, the loop that it comes to next
	for i := 0; i < 2*pairs || len(arriving) > 0; {
		for ; len(arriving) < 3 && i < 2*pairs; i++ {
			arriving = append(arriving, r.loops[i/2%2])
		}
		at := arriving[0]
		arriving = arriving[1:]
		if home := r.Home(at, request(wire.Duel, false)); home != at {
			arriving = append(arriving, home)
		} else {
			at.Shard.Enter(at.Shard.Open(session.Listener{Mode: wire.Duel}, 0), 0, 0)
		}
	}
	a, b := countsOf(first).PublicDuels.Load(), countsOf(second).PublicDuels.Load()
	if a+b != pairs || max(a-b, b-a) > duelsPerTurn {
		t.Errorf("%d pairs have %d and %d rooms on the two loops", pairs, a, b)
	}
	watched := map[*loop.Loop]bool{}
	for range 100 {
		watched[r.Home(first, request(wire.Duel, true))] = true
	}
	if len(watched) != 2 {
		t.Error("spectators reach only one loop")
	}
}

func TestRoomNamesThatReadTheSameHaveOneHome(t *testing.T) {
	r, first, _ := twoLoops()
	homeOf := func(name string) *loop.Loop { return r.Home(first, &session.Request{Join: wire.Join{Room: name}}) }
	for i := range 30 {
		if homeOf(fmt.Sprint("Den", i)) != homeOf(fmt.Sprint("den", i)) {
			t.Fatalf("Den%d and den%[1]d are on different loops", i)
		}
	}
}

package server_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
	"netsnake/wire/live"
)

// crowd is no more than a named room takes, and twice that is more than a loop serves at a time. A test that brings one runs alone.
const crowd = 60

func worldConfig() epollsrv.Config {
	c := roomy()
	c.Listeners[0].Mode, c.Loops, c.MaxPerAddr, c.Delay = wire.World, 8, 0, 10*time.Millisecond
	return c
}

// pingFrom keeps the links of live players alive until the test ends. They are written to by nothing else.
func pingFrom(t *testing.T, players []livePlayer) {
	stopped := make(chan struct{})
	t.Cleanup(func() { <-stopped })
	go func() {
		defer close(stopped)
		for ; t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
			for _, p := range players {
				_, _ = p.Write(live.Command{Op: live.OpPing}.Append(nil)) // the server may have closed its end
			}
		}
	}()
}

// goodbye reads on to the end of the stream.
func (p livePlayer) goodbye() (last wire.Goodbye) {
	p.t.Helper()
	for {
		packet, err := p.packets.Receive()
		if errors.Is(err, wire.ErrGameOver) {
			return last
		} else if err != nil {
			p.t.Fatal(err)
		}
		last, _ = packet.Message.(wire.Goodbye)
	}
}

func TestEverybodyInALargeRoomIsSentItsTicksAndItsEnd(t *testing.T) {
	r := listen(t, worldConfig()).serve()
	var players []*player
	for range 2 * crowd {
		p := r.join()
		p.send("xxxx")
		players = append(players, p)
	}
	for _, p := range players {
		if frames := p.rest(); len(frames) < 2 {
			t.Errorf("a player had %d frames", len(frames))
		}
		p.Close()
	}
	r.awaitEmpty()
}

// A greeting takes a client out of the game that connecting started, perhaps before it has been sent a tick of that.
func TestAClientThatChangesLoopsLeavesTheBacklogBehind(t *testing.T) {
	c := worldConfig()
	c.Delay = time.Millisecond // so that there is always a backlog
	r := listen(t, c).serve()
	var players []*player
	for range 5 * crowd {
		players = append(players, r.join())
	}
	r.await("all to be taken for classic", func() bool { return strings.Count(r.logged(), "msg=seated") == len(players) })
	for _, p := range players[len(players)-crowd:] {
		p.greet(wire.Join{Mode: wire.World, Room: "den"})
	}
	for _, p := range players[len(players)-crowd:] {
		var err error
		for err == nil {
			_, _, err = p.decoder.Receive()
		}
		if !errors.Is(err, wire.ErrGameOver) {
			t.Fatal(err)
		}
	}
}

func TestAShutdownSendsAwayALargeRoom(t *testing.T) {
	for name, c := range map[string]struct {
		request wire.Join
		ctx     context.Context
	}{
		"a drain, once each has crashed":  {wire.Join{}, context.Background()},
		"a drain, with everybody benched": {wire.Join{Room: "den", Rounds: 1}, context.Background()},
		"a stop":                          {wire.Join{}, ended()},
	} {
		t.Run(name, func(t *testing.T) {
			r := listen(t, worldConfig()).serve()
			var players []livePlayer
			for c.request.Live, c.request.Stay = true, true; len(players) < crowd; {
				players = append(players, r.join().live(c.request))
				pingFrom(t, players[len(players)-1:])
			}
			for _, p := range players {
				p.answer()
			}
			go func() { _ = r.Shutdown(c.ctx) }()
			for _, p := range players {
				if got := p.goodbye(); got.Reason != wire.Stopping {
					t.Errorf("the last message was %+v", got)
				}
				p.Close()
			}
			r.awaitEmpty()
		})
	}
}

func TestRoomsOnEveryLoopAreListedAndFoundByTheirIDs(t *testing.T) {
	t.Parallel()
	r := listen(t, worldConfig()).serve()
	const rooms = 12
	for i := range rooms {
		next[wire.Roster](r.join().greet(wire.Join{Mode: wire.Duel, Room: fmt.Sprint("den", i), Listed: true}))
	}
	list := next[wire.Rooms](r.join().greet(wire.Rooms{}))
	if len(list.Rooms) != rooms {
		t.Fatalf("the list is %+v", list)
	}
	for _, room := range list.Rooms {
		watched, joined := next[wire.Joined](r.join().greet(wire.Watch{ID: room.ID})), next[wire.Joined](r.join().greet(wire.Join{ID: room.ID}))
		if watched.Room != room.Name || joined.Room != room.Name || joined.Snake != 1 {
			t.Errorf("%+v led to %+v and %+v", room, watched, joined)
		}
	}
	for _, id := range []int64{-1, 255, 1 << 50} {
		r.join().greet(wire.Join{ID: id}).await(wire.Goodbye{Reason: wire.Refused, Text: "that room has closed"})
	}
}

package load

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

var epoch = time.Unix(1000, 0)

// liveOpening returns a game at 100 ms, and what a server sends up to its countdown.
func liveOpening(t *testing.T) (*game.Game, []byte) {
	t.Helper()
	g, err := game.New(game.Config{Rows: 20, Cols: 30, Delay: 100 * time.Millisecond, MinDelay: 100 * time.Millisecond}, 1)
	check(t, err)
	b := wire.AppendMessage(frame(0), wire.Welcome{Version: 1, Dialect: dialect, Live: live.Version})
	b = wire.AppendMessage(b, wire.Joined{Mode: wire.Solo, Speed: wire.Normal, Token: "token"})
	b = (&live.Update{Snapshot: g.AppendReplica(nil)}).Append(b)
	return g, wire.AppendMessage(b, wire.Countdown{Count: wire.CountdownFrom})
}

func events(list ...game.Event) (encoded live.Events) {
	for _, e := range list {
		encoded.Add(e)
	}
	return encoded
}

func TestLiveUpdatesAreChecked(t *testing.T) {
	g, opening := liveOpening(t)
	g.Step()
	g.Step()
	step := game.Event{Kind: game.EventStep}
	twoSteps, checksum := events(step, step), live.Checksum(g.AppendReplica(nil))
	update := func(u live.Update) []byte { return slices.Concat(opening, u.Append(nil)) }
	for _, test := range []struct {
		stream []byte
		want   string // moves, jumps, checksums and the error
	}{
		{update(live.Update{Events: twoSteps, HasChecksum: true, Checksum: checksum}), "2 0 1 <nil>"},
		{update(live.Update{Snapshot: g.AppendReplica(nil)}), "0 1 0 <nil>"},
		{update(live.Update{Events: twoSteps, HasChecksum: true, Checksum: checksum + 1}), "0 0 0 a checksum disagrees with the events"},
		{update(live.Update{Events: events(game.Event{Kind: game.EventCrash})}), "0 0 0 an event breaks the rules"},
		{update(live.Update{Events: live.Events{99}}), "0 0 0 an update cannot be read"},
		{update(live.Update{Snapshot: []byte{0}}), "0 1 0 a snapshot cannot be read"},
		{wire.AppendWord(slices.Clone(opening), wire.GameOver), "0 0 0 game over"},
		{wire.AppendMessage(slices.Clone(opening), wire.Goodbye{Reason: wire.Invalid, Text: "why"}), "0 0 0 the server said goodbye: why"},
		{wire.AppendMessage(nil, wire.Welcome{Version: 1, Dialect: dialect}), "0 0 0 the server does not offer the live stream"},
		{wire.AppendWord(nil, wire.GameOver), "0 0 0 refused"},
	} {
		p, st := newLivePlayer(wire.Join{}, func([]byte) {}, epoch), new(stats)
		var err error
		for piece := range slices.Chunk(test.stream, 3) {
			err = p.consume(piece, epoch, st)
			if err != nil {
				break
			}
		}
		if got := fmt.Sprint(st.Moves, st.Jumps, st.Checksums, err); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestLivePlayerTurnsOnEveryThirdMove(t *testing.T) {
	_, opening := liveOpening(t)
	var packets [][]byte
	p, st := newLivePlayer(wire.Join{}, func(b []byte) { packets = append(packets, b) }, epoch), new(stats)
	check(t, p.consume(opening, epoch, st))
	play := func(until time.Duration) {
		for now := p.deadline(); now.Sub(epoch) < until; now = p.deadline() {
			check(t, p.tick(now))
			check(t, p.consume((&live.Update{HasPong: true}).Append(nil), now, st))
		}
	}
	play(5 * time.Second) // it has reached its circle
	packets = nil
	play(14 * time.Second)

	var turns, pings int
	for _, packet := range packets {
		for w := range slices.Chunk(packet, wordSize) {
			command := live.ParseCommand(word(w))
			if _, isTurn := command.Turn(); isTurn {
				turns++
			} else if command.Op == live.OpPing {
				pings++
			}
		}
	}
	if len(packets) != 30 || turns != 30 || pings != 10 {
		t.Errorf("90 moves took %d packets, with %d turns and %d pings", len(packets), turns, pings)
	}
	if late := epoch.Add(14 * time.Second).Sub(p.due); st.Moves != 0 || late < time.Second {
		t.Errorf("the server confirmed nothing, yet %d moves count, and it is only %v late", st.Moves, late)
	}
	if err := p.tick(epoch.Add(14*time.Second + live.DeadLink)); !errors.Is(err, errSilent) {
		t.Errorf("after a silence: %v", err)
	}
}

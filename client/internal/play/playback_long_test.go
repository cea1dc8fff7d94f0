package play

import (
	"errors"
	"slices"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/replay"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

func TestLongGameOnTheLargestBoardPlaysToItsEnd(t *testing.T) {
	t.Parallel()
	const moves = 25_000
	g, _ := game.New(game.Config{Rows: game.MaxSide, Cols: game.MaxSide, Wrap: true, Delay: time.Second, MinDelay: time.Second}, 1)
	g.Record()
	var recorder replay.Recorder
	recorder.Welcome(wire.Welcome{Dialect: wire.DefaultDialect(), Live: live.Version})
	recorder.Receive(link.Event{Message: wire.Joined{Mode: wire.Wrap, Speed: wire.Normal, Token: "secret"}})
	u := live.Update{Snapshot: g.AppendReplica(nil)}
	for range moves {
		for food := range g.Food() { // only right and down, so that it never meets its tail
			if food.Col == g.Snake(0).Head.Col {
				g.Turn(0, game.Down)
			} else {
				g.Turn(0, game.Right)
			}
		}
		g.Step()
	}
	for _, e := range g.TakeEvents(nil) {
		u.Events.Add(e)
	}
	recorder.Update(u)

	r, err := open(recorder.Recording(replay.Info{}, replay.Left).Encode())
	if err != nil {
		t.Fatal(err)
	}
	if end := r.End(); end.Err != nil || end.Game().Trail.Moves != moves || end.Game().Score != g.Snake(0).Score {
		t.Errorf("it stops at move %d with %d of %d points: %v", end.Game().Trail.Moves, end.Game().Score, g.Snake(0).Score, end.Err)
	}
}

// repeating returns a file of some entries, and then one more many times over.
func repeating(first []link.Event, again link.Event, times int) []byte {
	var recorder replay.Recorder
	for _, e := range first {
		recorder.Receive(e)
	}
	for range times {
		recorder.Receive(again)
	}
	return recorder.Recording(replay.Info{}, replay.Left).Encode()
}

func largestFrame() link.Event {
	f := wire.Frame{Cells: make([]int32, wire.MaxSide*wire.MaxSide), Delay: 80}
	f.Cells[0] = 1
	return link.Event{Frame: f}
}

func TestSmallFileThatExpandsEnormouslyOpensAtItsFirstBoard(t *testing.T) {
	file := repeating(nil, largestFrame(), 5000)
	r, err := open(file)
	if err != nil {
		t.Fatal(err)
	}
	if r.Steps > 50 || len(r.Play().Game().Board.Tiles) == 0 {
		t.Errorf("opening %d bytes has played %d steps", len(file), r.Steps)
	}
}

func TestFileThatNoClientRecordsIsRefused(t *testing.T) {
	welcome := link.Event{Message: wire.Welcome{Dialect: wire.DefaultDialect(), Live: live.Version}}
	for name, file := range map[string][]byte{
		"no end of entries before a board": repeating(slices.Repeat([]link.Event{{Message: wire.Roster{}}}, 20_000), largestFrame(), 1),
		"a welcome after the board":        repeating([]link.Event{largestFrame()}, welcome, 1),
		"an entry of megabytes":            repeating([]link.Event{largestFrame()}, link.Event{Update: slices.Repeat([]byte{0xff}, 2<<20)}, 1),
	} {
		if _, err := open(file); !errors.Is(err, replay.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

package bot

import (
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"netsnake/client/internal/classic"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// play lets a Pilot see only the frames of a game, and returns how it ended.
func play(t *testing.T, rows, cols int, seed uint64) (end game.Snake, moves int) {
	g, err := game.New(game.Config{Rows: rows, Cols: cols, Delay: time.Second, MinDelay: time.Second}, seed)
	if err != nil {
		t.Fatal(err)
	}
	cells, body := make([]int32, rows*cols), slices.Collect(g.Body(0))
	frame := func() wire.Frame {
		head := body[len(body)-1]
		cells[head.Row*cols+head.Col] = 1
		for p := range g.Food() {
			cells[p.Row*cols+p.Col] = wire.Food
		}
		return wire.Frame{Cells: cells, HeadX: int32(head.Row), HeadY: int32(head.Col)}
	}
	for _, p := range body {
		cells[p.Row*cols+p.Col] = 1
	}
	first := frame()
	first.Cells = slices.Clone(cells)
	detector, err := classic.NewDetector(dialectflag.Choice{}, first)
	if err != nil {
		t.Fatal(err)
	}

	var pilot Pilot
	for g.Step(); !g.Over() && moves < len(cells)*len(cells); g.Step() {
		s := g.Snake(0)
		if body = append(body, s.Head); !s.Ate {
			cells[body[0].Row*cols+body[0].Col], body = wire.Empty, body[1:]
		}
		_ = detector.Observe(frame())
		u := detector.Update()
		g.Turn(0, pilot.Steer(u.Board, u.Own))
		moves++
	}
	return g.Snake(0), moves
}

func TestFillsTheDefaultBoard(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("it takes minutes under the race detector, and has only one goroutine")
	}
	wins, total := 0, 0
	for seed := range uint64(100) {
		if end, moves := play(t, 20, 30, seed); end.Fate == game.Won {
			wins, total = wins+1, total+moves
		}
	}
	if t.Logf("filled %d of 100 boards, in %d moves on average", wins, total/max(wins, 1)); wins < 90 {
		t.Fail()
	}
}

func TestFillsBoardsOfEveryParity(t *testing.T) {
	for rows := 5; rows <= 10; rows++ {
		for cols := 5; cols <= 10; cols++ {
			wins := 0
			for seed := range uint64(10) {
				if end, _ := play(t, rows, cols, seed); end.Fate == game.Won {
					wins++
				}
			}
			if wins < 9 {
				t.Errorf("filled %d of 10 boards of %dx%d", wins, rows, cols)
			}
		}
	}
}

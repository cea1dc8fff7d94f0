package bot

import (
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"netsnake/client/internal/classic"
	"netsnake/client/internal/model"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/dialectflag"
)

// A viewer returns the board and the snake that a Pilot is shown.
type viewer func(model.Board, model.Snake) (model.Board, model.Snake)

func direct(b model.Board, s model.Snake) (model.Board, model.Snake) { return b, s }

// throughFrames shows a Pilot only what a classic server's frames give away.
func throughFrames(t *testing.T) viewer {
	var detector *classic.Detector
	return func(b model.Board, s model.Snake) (model.Board, model.Snake) {
		f := wire.Frame{HeadX: int32(s.Head.Row), HeadY: int32(s.Head.Col)}
		for _, tile := range b.Tiles {
			f.Cells = append(f.Cells, [...]int32{model.Food: wire.Food, model.Body: 1, model.Head: 1}[tile])
		}
		var err error
		if detector == nil {
			detector, err = classic.NewDetector(dialectflag.Choice{}, f)
		} else {
			err = detector.Observe(f)
		}
		if err != nil {
			t.Fatal(err)
		}
		u := detector.Update()
		return u.Board, u.Own
	}
}

// play lets a Pilot play a game from its second move on, and returns how it ended.
func play(t *testing.T, rows, cols int, seed uint64, view viewer) (end game.Snake, moves int) {
	g, err := game.New(game.Config{Rows: rows, Cols: cols, Delay: time.Second, MinDelay: time.Second}, seed)
	if err != nil {
		t.Fatal(err)
	}
	board, body := model.Board{Rows: rows, Cols: cols, Tiles: make([]model.Tile, rows*cols)}, slices.Collect(g.Body(0))
	set := func(p game.Point, tile model.Tile) { board.Tiles[board.Index(p)] = tile }
	look := func() (model.Board, model.Snake) {
		s := g.Snake(0)
		set(body[len(body)-2], model.Body)
		set(s.Head, model.Head)
		for p := range g.Food() {
			set(p, model.Food)
		}
		return view(board, model.Snake{Head: s.Head, Heading: s.Heading, Length: len(body)})
	}
	for _, p := range body {
		set(p, model.Body)
	}
	look()

	var pilot Pilot
	for g.Step(); !g.Over() && moves < len(board.Tiles)*len(board.Tiles); g.Step() {
		s := g.Snake(0)
		body = append(body, s.Head)
		if !s.Ate {
			set(body[0], model.Empty)
			body = body[1:]
		}
		g.Turn(0, pilot.Steer(look()))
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
		if end, moves := play(t, 20, 30, seed, direct); end.Fate == game.Won {
			wins, total = wins+1, total+moves
		}
	}
	t.Logf("filled %d of 100 boards, in %d moves on average", wins, total/max(wins, 1))
	if wins < 90 {
		t.Fail()
	}
}

func TestFillsBoardsOfEveryParity(t *testing.T) {
	for rows := 5; rows <= 10; rows++ {
		for cols := 5; cols <= 10; cols++ {
			wins := 0
			for seed := range uint64(10) {
				if end, _ := play(t, rows, cols, seed, throughFrames(t)); end.Fate == game.Won {
					wins++
				}
			}
			if wins < 9 {
				t.Errorf("filled %d of 10 boards of %dx%d", wins, rows, cols)
			}
		}
	}
}

func TestRivalThatIsSeenLateGetsMoreRoom(t *testing.T) {
	b := model.Board{Rows: 9, Cols: 9, Tiles: make([]model.Tile, 81)}
	s := model.Snake{Head: game.Point{Row: 4, Col: 2}, Heading: game.Right, Length: 3}
	copy(b.Tiles[4*9:], []model.Tile{model.Body, model.Body, model.Head, model.Empty, model.Food, model.Empty, model.RivalHead, model.Rival})
	if now, late := SteerAmongRivals(b, s, 0), SteerAmongRivals(b, s, 2); now != game.Right || late == game.Right {
		t.Errorf("it goes %v, and %v if the rival has moved on twice since", now, late)
	}
}

package play

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// A levelServer plays a level by the real rules, and sends frames in which walls and snakes look alike.
type levelServer struct {
	game    *game.Game
	dialect wire.Dialect
}

func (*levelServer) Connect(link.Target, []byte) {}

func (s *levelServer) Send(word []byte) {
	d, _ := s.dialect.Direction(int32(word[0]))
	s.game.Turn(0, game.Direction(d))
}

func (s *levelServer) frame() wire.Frame {
	d, snake := s.dialect, s.game.Snake(0)
	rows, cols := s.game.Size()
	height, width := d.Orient(d.Rows, d.Cols)
	indices := func(p game.Point) (x, y int) { return d.Orient(p.Row+(height-rows)/2, p.Col+(width-cols)/2) }
	f := wire.Frame{Cells: slices.Repeat([]int32{1}, d.Rows*d.Cols), Score: int32(snake.Score), Delay: 100, Ate: snake.Ate}
	set := func(p game.Point, value int32) {
		x, y := indices(p)
		f.Cells[x*d.Cols+y] = value
	}
	for i := range rows * cols {
		if p := (game.Point{Row: i / cols, Col: i % cols}); !s.game.Blocked(p) {
			set(p, wire.Empty)
		}
	}
	for p := range s.game.Food() {
		set(p, wire.Food)
	}
	x, y := indices(snake.Head)
	f.HeadX, f.HeadY = int32(x), int32(y)
	return f
}

func TestAutopilotSteersRoundWallsOnTheClassicProtocol(t *testing.T) {
	for _, l := range level.Campaign() {
		dialects := []wire.Dialect{{Rows: 20, Cols: 30}, {Rows: 30, Cols: 20, Transpose: true}, {Rows: 22, Cols: 32}}
		if l.Name == "Doors" || l.Name == "Pond" {
			dialects = append(dialects, wire.Dialect{Rows: 25, Cols: 40})
		}
		for _, d := range dialects {
			t.Run(fmt.Sprintf("%s %dx%d", l.Name, d.Rows, d.Cols), func(t *testing.T) {
				d.Keys = wire.DefaultDialect().Keys
				s := &levelServer{dialect: d}
				s.game, _ = game.New(game.Config{Terrain: l.Terrain, Goal: 4, Delay: 1, MinDelay: 1}, 1)
				c := Start(Request{Join: wire.Join{Bot: true}, Classic: true, Stated: classic.Stated{Dialect: d}}, s)
				for now := time.Unix(1e9, 0); !s.game.Over() && s.game.Tick() < 1000; s.game.Step() {
					now = now.Add(100 * time.Millisecond)
					c.Receive([]link.Event{{Frame: s.frame()}}, now)
					g := c.Game()
					if s.game.Tick() > 0 && (g.Own.Length != s.game.Snake(0).Length || slices.Contains(g.Board.Tiles, model.Rival) || g.Joined.Mode != wire.Solo) {
						t.Fatalf("on tick %d it sees a rival, %s, or the wrong snake: %+v", s.game.Tick(), g.Joined.Mode, g.Own)
					}
				}
				if snake := s.game.Snake(0); snake.Fate != game.Won {
					t.Errorf("after %d ticks: %+v", s.game.Tick(), snake)
				}
			})
		}
	}
}

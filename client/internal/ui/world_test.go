package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

const ownID = 40

// A world is a rig in a world whose server sends all of its window on each tick.
type world struct {
	*rig
	update live.WindowUpdate
}

// snakeAt returns a snake that has come to head by a line of arrows.
func snakeAt(id int, name string, head game.Point, arrows string) live.Snake {
	s := live.Snake{ID: id, Label: live.Label{Name: name}, Body: []game.Point{head}}
	for i := len(arrows) - 1; i >= 0; i-- {
		s.Body = append([]game.Point{s.Body[0].Step(game.Direction(strings.IndexByte("v>^<", arrows[i])))}, s.Body...)
	}
	s.Heading = game.Direction(strings.IndexByte("^<v>", arrows[len(arrows)-1]))
	return s
}

// newWorld puts the player, or with seat -1 the snake that it follows, at head, beside two rivals.
func newWorld(seat int, size live.Geometry, head game.Point) *world {
	w := &world{rig: asking(play.Request{Watch: seat < 0})}
	w.hear(wire.Welcome{Dialect: w.dialect, Live: live.Version}, wire.Joined{Mode: wire.World, Speed: wire.Normal, Snake: seat, Token: secretToken})
	near := func(rows, cols int) game.Point { return game.Point{Row: head.Row + rows, Col: head.Col + cols} }
	snakes := []live.Snake{snakeAt(3, "Boa", near(5, 6), "<<<vv"), snakeAt(8, "보라", near(3, -2), ">>>>"), snakeAt(ownID, "ann", head, ">>>>")}
	overview := live.Overview{Snakes: 61}
	for i := range live.MaxLeaders {
		overview.Leaders = append(overview.Leaders, live.Leader{ID: i, Label: live.Label{Name: fmt.Sprint("snake", i)}, Length: 120 - 11*i, Head: game.Point{Row: 3 * i, Col: 6 * i}})
		overview.Minimap[37*i] = uint8(1 + i%3)
	}
	size.Delay = wire.SharedDelay
	w.update = live.WindowUpdate{Tick: 100, Reset: true, Geometry: &size, Focus: ownID, Entered: snakes, Food: []game.Point{near(0, 4), near(2, 1)}, Overview: overview.Append(nil), Rank: 23}
	w.update.Corner = game.Point{Row: min(max(head.Row-size.WindowRows/2, 0), size.Rows-size.WindowRows), Col: min(max(head.Col-size.WindowCols/2, 0), size.Cols-size.WindowCols)}
	return w.send().move(game.Right)
}

func (w *world) send() *world {
	u := live.Update{Window: w.update.Append(nil, w.update.Geometry.WindowCols)}
	w.Receive([]link.Event{{Update: u.Append(nil)[4:]}}, w.clock)
	return w
}

// move lets a tick pass in which only the last snake moves.
func (w *world) move(d game.Direction) *world {
	w.wait(wire.SharedDelay)
	s := &w.update.Entered[len(w.update.Entered)-1]
	s.Body, s.Heading = append(s.Body[1:], s.Head().Step(d)), d
	w.update.Tick++
	return w.send()
}

// crash tells of a crash in an overview.
func (w *world) crash(victim, killer string) *world {
	overview := live.Overview{Snakes: 1, Crash: live.NamedCrash{Tick: w.update.Tick, Crash: live.Crash{Snake: 5, Killer: 6}, Victim: live.Label{Name: victim}, KilledBy: live.Label{Name: killer}}}
	w.update.Overview = overview.Append(nil)
	return w.move(game.Right)
}

var (
	largeWorld = live.Geometry{Rows: 100, Cols: 160, WindowRows: 48, WindowCols: 64}
	smallWorld = live.Geometry{Rows: 40, Cols: 64, WindowRows: 40, WindowCols: 64}
)

func inWorld() *world { return newWorld(0, largeWorld, game.Point{Row: 50, Col: 70}) }

func (r *rig) plain() *rig {
	r.screen.Traits = screen.Traits{ASCII: true}
	return r
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"world":          func() *rig { return inWorld().rig },
		"world-ascii":    func() *rig { return inWorld().plain() },
		"world-corner":   func() *rig { return newWorld(0, largeWorld, game.Point{Row: 4, Col: 150}).plain() },
		"world-smallest": func() *rig { return inWorld().plain().do("32x13") },
		"world-followed": func() *rig { return newWorld(-1, smallWorld, game.Point{Row: 20, Col: 30}).plain() },
		"world-whole":    func() *rig { return newWorld(-1, smallWorld, game.Point{Row: 20, Col: 30}).rig },
	})
}

func TestCameraKeepsTheHeadStillWhileTheWorldGlidesPast(t *testing.T) {
	w := inWorld()
	w.glides = true
	w.wait(wire.SharedDelay / 2)
	headX, headY, _ := w.find(":>")
	nameX, _, _ := w.find("Boa")
	for half := 1; half <= 4; half++ {
		if half%2 == 1 {
			w.move(game.Right)
		} else {
			w.wait(wire.SharedDelay / 2)
		}
		x, y, _ := w.find(":>")
		if name, _, _ := w.find("Boa"); x != headX || y != headY || name != nameX-half {
			t.Fatalf("after %d half moves the head is at %d,%d and not %d,%d, or Boa has not moved as many columns:\n%s", half, x, y, headX, headY, w.text())
		}
	}
}

func TestCrashIsToldForAWhileAndAsText(t *testing.T) {
	w := inWorld()
	w.match().hasDashed = true
	w.crash("Asp\x1b[2J", "Boa")
	if text := w.text(); !strings.Contains(text, "Asp?") || !strings.Contains(text, " ran into Boa") {
		t.Errorf("no crash in:\n%s", text)
	}
	for range 6 * time.Second / wire.SharedDelay {
		w.move(game.Direction(w.update.Tick / 3 % 4))
	}
	if text := w.text(); strings.Contains(text, "ran into") || !strings.Contains(text, "q quit") {
		t.Errorf("the crash has not given way to the keys:\n%s", text)
	}
}

func TestOwnCrashIsMarkedWhereTheHeadWas(t *testing.T) {
	w := inWorld()
	w.plain()
	x, y, _ := w.find(":>")
	w.update.Entered, w.update.Focus, w.update.Tick = w.update.Entered[:2], live.NoSnake, w.update.Tick+1
	w.send().hear(wire.Result{Cause: wire.HitRival, Heading: int(game.Down), Score: 20, Length: 5})
	if gotX, gotY, _ := w.find("XX"); gotX != x || gotY != y+1 {
		t.Errorf("the head was at %d,%d, and turned down:\n%s", x, y, w.text())
	}
}

func TestLocalGameIsPlayedOnTheLiveStreamAndOnlyAWorldKeepsThePlayer(t *testing.T) {
	for script, stays := range map[string]bool{"Enter": false, "Right Right Enter": false, "Left Left Left Enter": false, "Left Left Enter": true} {
		if asked := fresh().do(script).welcome().asked(); !strings.Contains(asked, `"live":true`) || strings.Contains(asked, `"stay":true`) != stays {
			t.Errorf("%s: asked for %s", script, asked)
		}
	}
}

// A server may put the window, the snakes and the leaders anywhere.
func TestAnyWorldCanBeDrawnOnAnyScreen(t *testing.T) {
	dice, drawn := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		size := live.Geometry{WindowRows: game.MinSide + dice.IntN(60), WindowCols: game.MinSide + dice.IntN(80)}
		size.Rows, size.Cols = size.WindowRows+dice.IntN(2)*dice.IntN(50), size.WindowCols+dice.IntN(2)*dice.IntN(50)
		w := newWorld(-dice.IntN(2), size, game.Point{Row: 6 + dice.IntN(size.Rows), Col: 8 + dice.IntN(size.Cols)})
		w.update.Food, w.update.Frozen, w.glides = nil, dice.IntN(2)*5, true
		w.screen.Format = screen.Format{Traits: screen.Traits{Depth: screen.Depth(dice.IntN(3)), ASCII: dice.IntN(4) == 0}, Width: dice.IntN(220), Height: dice.IntN(70)}
		if strings.Contains(w.move(game.Right).move(game.Down).text(), "61 snakes") {
			drawn++
		}
	}
	if drawn < 100 {
		t.Errorf("only %d of the worlds were drawn", drawn)
	}
}

func TestWorldsWallDiffersFromAllThatIsNearIt(t *testing.T) {
	for _, theme := range view.Themes() {
		w := newWorld(0, largeWorld, game.Point{Row: 4, Col: 150})
		w.prefs.options.Theme, w.screen.ASCII = theme, true
		_, _, wall := w.find("#####")
		_, _, food := w.find("()")
		_, _, frame := w.find("----")
		_, _, body := w.find("[]")
		for thing, color := range map[string]screen.Color{"food": food.Bg, "the frame": frame.Fg, "the snake": body.Bg, "the page": frame.Bg} {
			if color == (screen.Color{}) || color.Basic == wall.Bg.Basic || color.Index == wall.Bg.Index {
				t.Errorf("%s: the wall is %v, and %s %v", theme, wall.Bg, thing, color)
			}
		}
	}
}

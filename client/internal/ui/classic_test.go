package ui

import (
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/wire"
)

func TestHintWhenTurnsAreIgnored(t *testing.T) {
	for name, test := range map[string]struct {
		script string
		hinted bool
	}{
		"three are ignored":            {"Up >>> Down >>> Up >>>", true},
		"two are not enough":           {"Up >>> Down >>>", false},
		"only some of the codes agree": {"Down v Right > Up >>> Up >>> Up >>>", true},
		"the result says it too":       {"Up >>> over", true},
		"a slow link":                  {"Up >>>^ Right ^^^> Up >>>^ Right ^^^> over", false},
		"no turn was tried":            {">>>>>>>>> over", false},
	} {
		text := fresh().do("Enter classic > " + test.script).text()
		if hinted := strings.Contains(text, "--keys") && strings.Contains(text, "--header"); hinted != test.hinted {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

// A classicRoom is a shared game as a client that sends no greeting sees it. Snake 0 is the player's.
type classicRoom struct {
	*rig
	snakes [][]game.Point // each tail first
	score  int32
}

// newClassicRoom starts snakes of three that head right, or left from the right half.
func newClassicRoom(heads ...game.Point) *classicRoom {
	c := &classicRoom{rig: asking(play.Request{Classic: true})}
	for _, head := range heads {
		back := game.Left
		if head.Col > 15 {
			back = game.Right
		}
		c.snakes = append(c.snakes, []game.Point{head.Step(back).Step(back), head.Step(back), head})
	}
	return c.ticks("")
}

// ticks sends a frame for each word, which has an arrow for each snake. A + is a meal for the player.
func (c *classicRoom) ticks(words string) *classicRoom {
	for word := range strings.SplitSeq(words, " ") {
		arrows, ate := strings.CutSuffix(word, "+")
		for k, arrow := range arrows {
			s := c.snakes[k]
			c.snakes[k] = append(s, s[len(s)-1].Step(game.Direction(strings.IndexRune("^<v>", arrow))))
			if k == 0 && ate {
				c.score += 10
			} else {
				c.snakes[k] = c.snakes[k][1:]
			}
		}
		head := c.snakes[0][len(c.snakes[0])-1]
		f := wire.Frame{Cells: make([]int32, 20*30), HeadX: int32(head.Row), HeadY: int32(head.Col), Score: c.score, Delay: 150, Ate: ate}
		for _, s := range c.snakes {
			for _, at := range s {
				f.Cells[at.Row*30+at.Col] = 1
			}
		}
		c.wait(150 * time.Millisecond)
		c.Receive([]link.Event{{Frame: f}}, c.clock)
	}
	return c
}

func (c *classicRoom) want(t *testing.T, texts ...string) *classicRoom {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(c.text(), text) {
			t.Errorf("no %q in\n%s", text, c.text())
		}
	}
	return c
}

func TestClassicClientTellsItsSnakeFromRivals(t *testing.T) {
	at := func(row, col int) game.Point { return game.Point{Row: row, Col: col} }
	newClassicRoom(at(9, 20), at(9, 8)).want(t, "Length 3", " ++++++ ", " <:[][] ")

	// The rival comes alongside, and then follows the tail into each cell that it leaves.
	c := newClassicRoom(at(9, 8), at(11, 5)).ticks(">> >^").want(t, "Length 3", " [][]:> ")
	c.ticks(">> >> >> ^> ^^").want(t, "Length 3")
	c = newClassicRoom(at(9, 8), at(11, 7)).ticks(">^ >^ >> >>").want(t, "Length 3", " ++++++[][]:> ")
	c.ticks(">>+").want(t, "Length 4")

	c = newClassicRoom(at(9, 8), at(11, 8)).ticks(">>+ v>")
	c.do("over")
	c.want(t, "You ran into a rival.", "Length 4")
	if want := (saved.Kind{Mode: wire.Duel, Speed: "normal", Rows: 20, Cols: 30}); c.disk.Best(want) != 10 {
		t.Errorf("saved %+v", c.disk.Bests)
	}

	// The rival crashes on the move that brings the player up to the wall.
	c = newClassicRoom(at(1, 8), at(11, 8)).ticks(">>")
	c.snakes = c.snakes[:1]
	c.ticks("^").do("over")
	c.want(t, "You win")

	c = newClassicRoom(at(9, 8), at(3, 8), at(15, 8)).ticks(">>>+")
	c.do("over")
	if c.disk.Bests[0].Mode != wire.Arena {
		t.Errorf("saved %+v", c.disk.Bests)
	}
}

func TestWhatNeverMovesIsNoRival(t *testing.T) {
	c := newClassicRoom(game.Point{Row: 9, Col: 8}, game.Point{Row: 9, Col: 13}).ticks(">+ >")
	c.do("over")
	c.want(t, "You hit the wall.", "Length 4")
	if c.disk.Bests[0].Mode != wire.Solo {
		t.Errorf("saved %+v", c.disk.Bests)
	}
}

func TestTurnsDuringTheWaitForARivalAreNotIgnoredOnes(t *testing.T) {
	c := newClassicRoom(game.Point{Row: 9, Col: 8})
	for range 4 {
		c.do("Up")
		c.ticks("   ")
	}
	if text := c.ticks("> >").text(); strings.Contains(text, "--keys") {
		t.Error(text)
	}
}

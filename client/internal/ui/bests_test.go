package ui

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/unicode/norm"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// yard returns a level of 6x10, with one more wall if it is to be another.
func yard(name string, another bool) *level.Level {
	text := "name = " + name + "\n" + yardMap
	if another {
		text = strings.Replace(text, "#        #\n##", "##       #\n##", 1)
	}
	l, _ := level.Parse("yard.nsnake", strings.NewReader(text))
	return l
}

// A designer is a player with levels and replays of their own. Each game is a new run of the client.
type designer struct {
	state saved.State
	shelf shelf
}

func newDesigner() *designer { return &designer{shelf: shelf{kept: map[string]replay.Recording{}}} }

// selects returns the list of levels, with the cursor on l.
func (d *designer) selects(l *level.Level) *rig {
	folder := func() saved.LevelListing { return saved.LevelListing{Files: []saved.LevelFile{{Level: l}}} }
	return d.shelf.newRig(Setup{OwnLevels: folder}, saved.Report{State: d.state}).do(toLevels + "Left Up")
}

func (d *designer) starts(l *level.Level) *stream {
	return serveLevel(d.selects(l).do("Enter"), wire.Solo, l)
}

func (d *designer) scores(s *stream, score int) {
	s.playUntil(func(g *game.Game) bool { return g.Snake(0).Score >= score }).finish(wire.HitSelf)
	d.state = s.disk
}

// wants checks the best in the list, and the score that the ghost ends with. That is "0" for no ghost.
func (d *designer) wants(t *testing.T, l *level.Level, best, ghost string) {
	t.Helper()
	if got := d.selects(l).text(); !strings.Contains(got, "Best "+best+"\n") {
		t.Errorf("want Best %s in:\n%s", best, got)
	}
	got := "0"
	if playback := d.starts(l).match().ghost.run; playback != nil {
		for playback.Step() {
		}
		got = strconv.Itoa(playback.Game().Score)
	}
	if got != ghost {
		t.Errorf("the ghost on %s scores %s, want %s", l.Name, got, ghost)
	}
}

func TestListHasTheBestOfALevelWithALongName(t *testing.T) {
	d, l := newDesigner(), yard("The garden behind the house", false)
	d.scores(d.starts(l), 20)
	d.wants(t, l, "20", "20")
}

func TestBestsAndGhostsGoByWallsAndNotByName(t *testing.T) {
	d, first, second := newDesigner(), yard("Yard", false), yard("Yard", true)
	d.scores(d.starts(first), 30)
	d.wants(t, second, "0", "0")
	d.scores(d.starts(second), 10)
	d.wants(t, second, "10", "10")
	d.wants(t, first, "30", "30")
	d.wants(t, yard("Renamed", false), "30", "30")

	withGoal := *first
	withGoal.Goal = 2
	d.wants(t, &withGoal, "0", "0")
}

func TestEachPaceHasItsOwnBestAndReplay(t *testing.T) {
	const ms = time.Millisecond
	paces := []struct {
		speed           wire.Speed
		delay, minDelay time.Duration
	}{
		{wire.Normal, 300 * ms, 80 * ms},
		{wire.Normal, 300 * ms, 300 * ms},
		{wire.Normal, 150 * ms, 80 * ms}, // this and the next two all start at 150 ms
		{wire.Slow, 100 * ms, 80 * ms},
		{wire.Fast, 250 * ms, 80 * ms},
	}
	daily, _ := level.Daily(fresh().clock)
	for mode, l := range map[wire.Mode]*level.Level{wire.Solo: yard("Yard", false), wire.Daily: daily} {
		d := newDesigner()
		for _, pace := range paces {
			d.scores(serveLevelAt(d.selects(l).do("Enter"), mode, l, pace.speed, pace.delay, pace.minDelay), 10)
		}
		ghosts := slices.DeleteFunc(slices.Collect(maps.Keys(d.shelf.kept)), func(name string) bool {
			return !replay.IsBest(name) || strings.HasPrefix(name, replay.DailyBest) != (mode == wire.Daily)
		})
		if len(d.state.Bests) != len(paces) || len(ghosts) != len(paces) {
			t.Errorf("%d paces have the bests %+v, and the ghosts %q", len(paces), d.state.Bests, ghosts)
		}
	}
}

func TestClassicServersWallsHaveTheirOwnBest(t *testing.T) {
	r := fresh().do("Enter classic >>> over 2s r")
	for moves := range 3 {
		f := wire.Frame{Cells: make([]int32, 20*30), HeadX: 10, HeadY: int32(2 + moves), Score: int32(10 * moves), Delay: 300}
		for _, i := range []int{0, 29, 570, 599, 300 + moves, 301 + moves, 302 + moves} { // the corners, and the snake
			f.Cells[i] = 1
		}
		r.Receive([]link.Event{{Frame: f}}, r.clock)
	}
	r.do("over")
	if len(r.disk.Bests) != 2 {
		t.Errorf("saved %+v", r.disk.Bests)
	}
}

// Formats 1 and 2 knew a level by the first 16 characters of its name, composed or not.
func TestBestAndGhostThatWereStoredByNameStay(t *testing.T) {
	const long = "한글 정원의 아주 길고 좁은 산책길"
	for name, stored := range map[string]string{"Yard": "Yard", long: string([]rune(long)[:16]), long + "!": string([]rune(norm.NFD.String(long))[:16])} {
		d, l := newDesigner(), yard(name, false)
		d.scores(d.starts(l), 30)
		d.shelf.kept = map[string]replay.Recording{replay.Best("solo", "normal", "6x10", stored): d.shelf.kept[replay.Last]}
		d.state.Bests = []saved.Best{{Kind: saved.Kind{Mode: wire.Solo, Speed: "normal", Rows: 6, Cols: 10, Level: stored}, Score: 30, Date: "2026-01-01"}}
		d.wants(t, l, "30", "30")
		d.scores(d.starts(l), 10)
		d.wants(t, l, "30", "30")
		d.wants(t, yard(name, true), "0", "0")
		if bests := d.state.Bests; len(bests) != 1 || bests[0].Date != "2026-01-01" {
			t.Errorf("saved %+v", bests)
		}
	}
}

package ui

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/replay"
	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/live"
)

const toReplays = " 2s Up Up Up Enter "

// A shelf keeps replays in memory. It answers at once, unless it is slow.
type shelf struct {
	kept    map[string]replay.Recording
	slow    bool
	pending func()
}

func (s *shelf) KeepReplay(name string, r replay.Recording) { s.kept[name] = r }

func (s *shelf) ListReplays(done func([]replay.Listed, error)) {
	var list []replay.Listed
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(s.kept))) {
		list = append(list, replay.Listed{Name: name, Info: s.kept[name].Info})
	}
	if list != nil {
		list = append(list, replay.Listed{Name: "torn\x1b[2J", Err: errors.New("it is damaged")})
	}
	done(list, nil)
}

func (s *shelf) OpenReplay(name string, done func(*play.Replay, error)) {
	s.pending = func() { done(nil, fs.ErrNotExist) }
	if r, found := s.kept[name]; found {
		s.pending = func() { done(play.Open(r)) }
	}
	if !s.slow {
		s.pending()
	}
}

func withShelf() (*rig, *shelf) {
	s := &shelf{kept: map[string]replay.Recording{}}
	return s.newRig(Setup{}, saved.Report{}), s
}

// listing returns a rig on the list of replays, after a game of 36 moves and 10.8 s. Each move scores 10.
func listing() *rig {
	r, _ := withShelf()
	return r.do("Enter solo >>>>>>>>>>>>>>>>>>>>vvv>>>^^^^^^^^^^").crash(wire.HitSelf, game.Left).do("1s Esc" + toReplays)
}

func viewing() *rig { return listing().do("2s Enter") }

func viewingFile(name string, keep float64) *rig {
	file, _ := os.ReadFile("../play/testdata/format-1-" + name + ".replay")
	file = file[:int(keep*float64(len(file)))]
	recording, _ := replay.Decode(strings.NewReader(string(file)), int64(len(file)))
	opened, _ := play.Open(recording)
	return newRig(Setup{Replay: opened}, saved.Report{})
}

// racing returns the second game on a level, in which the player goes straight on and the first ate twice.
func racing() *stream {
	r, _ := withShelf()
	pond := level.Campaign()[0]
	serveLevel(r.do(toLevels+"Enter"), wire.Solo, pond).playUntil(func(g *game.Game) bool { return g.Snake(0).Score == 20 }).finish(wire.HitSelf)
	return serveLevel(r.do("2s r"), wire.Solo, pond)
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"replays":          listing,
		"replays-small":    func() *rig { return listing().do("32x13") },
		"replays-none":     func() *rig { r, _ := withShelf(); return r.do(toReplays) },
		"replay":           func() *rig { return viewing().do("3s Up") },
		"replay-paused":    func() *rig { return viewing().do("32x13 3s Space") },
		"replay-end":       func() *rig { return viewing().do("20s") },
		"replay-duel":      func() *rig { return viewingFile("frames", 1).do("4s") },
		"replay-world":     func() *rig { return viewingFile("world", 1).do("4s") },
		"replay-cut-short": func() *rig { return viewingFile("classic", 0.9).do("Right 1ms") },
		"level-ghost":      func() *rig { return racing().idle(1600 * time.Millisecond).plainly() },
		"menu-full": func() *rig {
			return new(shelf).newRig(Setup{CanHost: true}, saved.Report{})
		},
	})
}

func TestViewerKeys(t *testing.T) {
	for script, wantMoves := range map[string]int{
		"799ms": 0, "800ms": 1, "2s": 5, "2s Space 9s": 5, "2s p 9s p 600ms": 7,
		"2s Space Right Right Left Right": 7, "Space Left Right": 1,
		"Right": 17, "Right Right Left": 18, "2s Left": 0, "2s r": 0,
		"800ms Up 600ms": 5, "800ms Down 1499ms": 3, "800ms Up Up Up Up Up Up Up 1s": 36,
		"20s Left Left": 35, "20s Enter 800ms": 1,
	} {
		if got := viewing().do(script).page.(*viewerPage).shown.Game().Trail.Moves; got != wantMoves {
			t.Errorf("%s: %d moves, want %d", script, got, wantMoves)
		}
	}
}

func TestStillViewerNeedsNoTimer(t *testing.T) {
	for _, script := range []string{"2s Space 1s", "20s"} {
		if due := viewing().do(script).Deadline(); !due.IsZero() {
			t.Errorf("%s: due at %v", script, due)
		}
	}
}

func TestLongSeekLetsKeysIn(t *testing.T) {
	r, _ := withShelf()
	r.dialect.Rows, r.dialect.Cols = 128, 128
	r.do("200x80 Enter solo")
	for range 600 {
		r.ticks++
		r.board()
	}
	r.end(nil).do("1s Esc" + toReplays + "2s Enter 1ms")
	viewer := r.page.(*viewerPage)
	viewer.seekTo(viewer.replay.Length)
	r.wait(time.Millisecond)
	r.do("Space Left")
	if !strings.Contains(r.text(), "Seeking") || viewer.shown.Steps != 600 {
		t.Errorf("at step %d:\n%s", viewer.shown.Steps, r.text())
	}
	r.do("Left Left 1ms")
	if viewer.shown.Steps != 597 {
		t.Errorf("three steps back from 600 is %d", viewer.shown.Steps)
	}
}

func TestWhatIsKept(t *testing.T) {
	r, s := withShelf()
	const best = "best-solo-normal-20x30"
	r.do("Enter solo >>> over 2s r solo > over 2s r solo p x")
	if len(s.kept) != 2 || s.kept[best].Score != 30 || s.kept[replay.Last].Score != 10 {
		t.Errorf("after games of 30, 10 and no move: %+v", s.kept)
	}
	r.do("2s r solo >>>> Ctrl-C")
	if s.kept[best].Score != 40 || s.kept[replay.Last].Score != 40 {
		t.Errorf("after quitting at 40: %+v", s.kept)
	}

	clear(s.kept)
	s.newRig(Setup{Request: play.Request{Join: wire.Join{Bot: true}}}, saved.Report{}).do("solo >> over")
	if _, found := s.kept[replay.Watched]; !found || len(s.kept) != 1 {
		t.Errorf("after the autopilot's game: %+v", s.kept)
	}
}

func TestWithoutReplaysNothingIsRecordedOrOffered(t *testing.T) {
	r := fresh()
	menu := r.text()
	if _, recorded := r.do("Enter solo >>").match().controller.Recording(r.clock); recorded || strings.Contains(menu, "Replays") {
		t.Errorf("recorded: %v\n%s", recorded, menu)
	}
}

func TestReplayThatOpensTooLateIsNotShown(t *testing.T) {
	r := listing()
	s := r.shelf
	s.slow = true
	r.do("2s Enter Esc")
	s.pending()
	if r.page != r.menu {
		t.Error(r.text())
	}
}

func TestGhostKeepsPaceOnItsOwnCourseOnly(t *testing.T) {
	s := racing().idle(1600 * time.Millisecond)
	p := s.match()
	if p.ghost.run == nil || p.game.Trail.Moves < 5 || p.ghost.run.Game().Trail.Moves != p.game.Trail.Moves {
		t.Fatalf("after %d moves the ghost is %+v", p.game.Trail.Moves, p.ghost.run)
	}
	edited := *level.Campaign()[1]
	edited.Name = "Pond"
	if p := serveLevel(s.finish(wire.HitWall).do("2s r").rig, wire.Solo, &edited).match(); p.ghost.run != nil {
		t.Error("a ghost runs through other walls")
	}
}

func TestDailyGhostIsOfTheSameDay(t *testing.T) {
	r, _ := withShelf()
	today, _ := level.Daily(r.clock)
	tomorrow, _ := level.Daily(r.clock.Add(24 * time.Hour))
	serveLevel(r.do("Left Enter"), wire.Daily, today).eatOnce().finish(wire.HitWall)
	for _, l := range []*level.Level{today, tomorrow} {
		s := serveLevel(r.do("2s r"), wire.Daily, l)
		if got := strings.Contains(s.text(), "Ghost "); got != (l == today) {
			t.Errorf("on %s:\n%s", l.Name, s.text())
		}
		s.finish(wire.HitWall)
	}
}

func TestOnlyAGameThatWasPlayedReplacesTheLast(t *testing.T) {
	watch, autopilot := play.Request{Watch: true}, play.Request{Join: wire.Join{Bot: true}}
	for name, c := range map[string]struct {
		request play.Request
		joined  wire.Joined
	}{
		"watching":           {watch, wire.Joined{Snake: -1}},
		"the autopilot":      {autopilot, wire.Joined{}},
		"waiting for a seat": {play.Request{}, wire.Joined{Snake: -1, Stay: true}},
	} {
		r, s := withShelf()
		r.do("Enter solo >>> over")
		c.request.Addr = serverAddr
		stream := &stream{rig: s.newRig(Setup{Request: c.request}, saved.Report{}), game: newDuel()}
		stream.began, c.joined.Mode, c.joined.Token = stream.clock, wire.Duel, secretToken
		stream.hear(wire.Welcome{Dialect: r.dialect, Live: live.Version}, c.joined, wire.Roster{Players: []wire.Player{ann, bora}})
		stream.snapshot().tick(5).do("Ctrl-C")
		if last, watched := s.kept[replay.Last], s.kept[replay.Watched]; last.Score != 30 || watched.Mode != wire.Duel {
			t.Errorf("after %s the last game is %+v, and the one watched %+v", name, last.Info, watched.Info)
		}
	}
}

// longReplay opens a recording that is far too long to be measured at once. It may end with an entry that cannot be read.
func longReplay(damaged bool) *rig {
	var recorder replay.Recorder
	for range 60 {
		recorder.Receive(link.Event{Frame: wire.Frame{Cells: make([]int32, 128*128), Delay: 1000}})
	}
	if damaged {
		recorder.Turn(99)
	}
	opened, _ := play.Open(recorder.Recording(replay.Info{}, replay.Left))
	return newRig(Setup{Replay: opened}, saved.Report{}).do("200x80")
}

func TestLongReplayShowsAtOnceAndIsMeasuredMeanwhile(t *testing.T) {
	r := longReplay(false)
	if got := r.text(); !strings.Contains(got, "-:--") || !strings.Contains(got, "Space pause") {
		t.Errorf("at first:\n%s", got)
	}
	if got := r.do("Space 1ms").text(); !strings.Contains(got, "0:59") || !r.do("1s").Deadline().IsZero() {
		t.Errorf("a moment later:\n%s", got)
	}
	if got := longReplay(true).do("61s").text(); !strings.Contains(got, "The rest of the recording is damaged.") {
		t.Errorf("at the damage:\n%s", got)
	}
}

func TestLongBestOpensAtItsLastLife(t *testing.T) {
	const ticks = 3000
	var recorder replay.Recorder
	recorder.Welcome(wire.Welcome{Dialect: wire.DefaultDialect(), Live: live.Version})
	for _, seat := range []int{0, -1, 0} {
		g, _ := game.New(game.Config{Rows: 20, Cols: 30, Wrap: true, Delay: time.Second, MinDelay: time.Second}, 1)
		recorder.Receive(link.Event{Message: wire.Joined{Mode: wire.Arena, Snake: seat, Stay: true, Token: secretToken}})
		for range ticks {
			recorder.Update(live.Update{Snapshot: g.AppendReplica(nil)})
		}
	}
	r, s := withShelf()
	s.KeepReplay(replay.Best("arena"), recorder.Recording(replay.Info{}, replay.Left))
	if got := r.do(toReplays + "2s Enter").text(); !strings.Contains(got, "Seeking") {
		t.Errorf("at first:\n%s", got)
	}
	if got := r.do("1ms").page.(*viewerPage).shown.Steps; got != 2*ticks {
		t.Errorf("it opens at step %d", got)
	}
}

package ui

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/game/level"
	"netsnake/wire"
	"netsnake/wire/live"
)

const toLevels = "Down Down Enter 2s "

// tunnel has a gap that leads to the other side, and one that is blocked there.
var tunnel, _ = level.Parse("Tunnel", strings.NewReader(`author = ann
start
#### #######
#          #
       @    
#          #
############
end`))

func ownLevels() saved.LevelListing {
	_, fault := level.Parse("draft.nsnake", strings.NewReader("start\n#####\n# @\t#\nend"))
	return saved.LevelListing{Path: "/home/player/.config/netsnake/levels", Files: []saved.LevelFile{{Name: "draft.nsnake", Err: fault}, {Name: "tunnel.nsnake", Level: tunnel}}}
}

// campaigner returns a rig on the list of levels, whose player has won the first, and played yesterday's challenge.
func campaigner() *rig {
	state := saved.State{Stars: map[string]int{"Pond": 2}, Daily: saved.Daily{Date: "2026-12-24", Score: 70, Streak: 4, Longest: 9}}
	return newRig(Setup{OwnLevels: ownLevels}, saved.Report{State: state}).do(toLevels)
}

// serveLevel answers the request that r has just made, and sits out the countdown.
func serveLevel(r *rig, mode wire.Mode, l *level.Level) *stream {
	return serveLevelAt(r, mode, l, wire.Normal, wire.DefaultDelay, 80*time.Millisecond)
}

// serveLevelAt is serveLevel at a speed, on a server with this --delay and --min-delay.
func serveLevelAt(r *rig, mode wire.Mode, l *level.Level, speed wire.Speed, delay, minDelay time.Duration) *stream {
	s := &stream{rig: r, began: r.clock, joined: wire.Joined{Mode: mode, Speed: speed, Level: l.Name, Token: secretToken}}
	s.game, _ = game.New(game.Config{Terrain: l.Terrain, Goal: l.Goal, Bonuses: true, Delay: delay, MinDelay: minDelay}, 1)
	s.hear(wire.Welcome{Dialect: s.dialect, Live: live.Version}, s.joined)
	return s.snapshot().says(wire.Countdown{Count: 3}).idle(countdown).confirm(1)
}

func inDoors() *stream { return serveLevel(campaigner().do("Enter"), wire.Solo, level.Campaign()[1]) }

func inTunnel() *stream { return serveLevel(campaigner().do("Up Up Up Enter"), wire.Solo, tunnel) }

func inDaily() *stream {
	r := campaigner().do("Left Enter")
	l, _ := level.Daily(r.clock)
	return serveLevel(r, wire.Daily, l)
}

// playUntil presses the keys that the autopilot would, and has the server follow.
func (s *stream) playUntil(done func(*game.Game) bool) *stream {
	for g := s.match().game; !done(s.game) && !s.game.Over(); {
		d := bot.RoundWalls(g.BotView())
		s.Press(keyNames[[...]string{"Up", "Left", "Down", "Right"}[d]], s.clock)
		s.game.Turn(0, d)
		s.idle(s.joined.Speed.Scale(s.game.Delay())).confirm(1)
	}
	return s
}

func (s *stream) finish(cause wire.Cause) *stream {
	snake := s.game.Snake(0)
	return s.says(wire.Result{Cause: cause, Score: snake.Score, Length: snake.Length, Heading: int(snake.Heading)})
}

func (s *stream) win() *stream { return s.playUntil((*game.Game).Over).finish(wire.Won) }

func (s *stream) untilBonus() *stream {
	return s.playUntil(func(g *game.Game) bool { _, ticks := g.Bonus(); return ticks > 0 }).idle(100 * time.Millisecond)
}

func (s *stream) eatOnce() *stream {
	return s.playUntil(func(g *game.Game) bool { return g.Snake(0).Ate })
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"levels":            campaigner,
		"levels-ascii":      func() *rig { return campaigner().plainly().do("Right Right") },
		"levels-small":      func() *rig { return campaigner().do("32x13") },
		"levels-daily":      func() *rig { return campaigner().do("Left") },
		"levels-folder":     func() *rig { return campaigner().do("Left Up Up Up") },
		"levels-faulty":     func() *rig { return campaigner().do("Left Up Up") },
		"levels-own":        func() *rig { return campaigner().do("Left Up") },
		"level-bonus":       func() *rig { return inDoors().untilBonus().rig },
		"level-bonus-ascii": func() *rig { return inDoors().untilBonus().plainly() },
		"level-dense-ascii": func() *rig { return inDoors().untilBonus().plainly().do("34x24") },
		"level-won":         func() *rig { return inDoors().win().rig },
		"level-tunnel":      func() *rig { return inTunnel().plainly() },
		"daily-over":        func() *rig { return inDaily().eatOnce().finish(wire.HitWall).rig },
		"menu-daily":        func() *rig { return campaigner().do("Esc Left") },
	})
}

func TestWinningSavesStarsAndLeadsOn(t *testing.T) {
	s := inDoors().wantCalls(t, `"mode":"solo","speed":"normal","live":true,"level":"Doors"`, 1).win()
	if s.disk.Stars["Doors"] != 3 || s.disk.BestAtAnySpeed(levelKind(level.Campaign()[1])) != 210 || len(s.disk.Bests) != 1 {
		t.Errorf("saved %+v", s.disk)
	}
	s.do("2s Enter").says(wire.Welcome{Dialect: s.dialect, Live: live.Version}).wantCalls(t, `"level":"Pillars"`, 1)
	s.do("Esc").want(t, "»  3 Pillars", "5 of 66 stars")
}

func TestLosingEarnsNoStarAndOffersTheSameLevel(t *testing.T) {
	s := inDoors().eatOnce().finish(wire.HitWall).want(t, "Game over", "not next level").wantCalls(t, "Doors", 1)
	s.do("2s Enter").says(wire.Welcome{Dialect: s.dialect, Live: live.Version}).wantCalls(t, `"level":"Doors"`, 1)
	if len(s.disk.Stars) != 1 {
		t.Errorf("saved %v", s.disk.Stars)
	}
}

func TestAutopilotEarnsNoStars(t *testing.T) {
	pond := level.Campaign()[0]
	r := newRig(Setup{Level: pond, PlayNow: true, Request: play.Request{Join: wire.Join{Bot: true}}}, saved.Report{})
	if s := serveLevel(r, wire.Solo, pond).win().want(t, "Level complete"); s.disk.Stars != nil || s.disk.Bests != nil {
		t.Errorf("saved %+v", s.disk)
	}
}

func TestPredictionGoesThroughAGap(t *testing.T) {
	s := inTunnel().wantCalls(t, "level:Tunnel", 1)
	g := s.match().game
	s.idle(5 * s.game.Delay())
	if g.Own.Head != (game.Point{Row: 2, Col: 1}) || s.game.Tick() != 1 {
		t.Errorf("the head is at %v:\n%s", g.Own.Head, s.text())
	}
}

func TestLocalLevelOutlastsAStoppedProcess(t *testing.T) {
	s := inDoors().do("p").says(wire.Pause{Paused: true}).wantCalls(t, "connect:", 1)
	s.do("1m").want(t, "Paused", "not Reconnecting").wantCalls(t, "connect:", 0)
}

func TestDailyChallengeKeepsAStreak(t *testing.T) {
	s := inDaily().wantCalls(t, `"mode":"daily"`, 1).eatOnce().finish(wire.HitWall)
	if want := (saved.Daily{Date: "2026-12-25", Score: 10, Streak: 5, Longest: 9}); s.disk.Daily != want {
		t.Errorf("saved %+v", s.disk.Daily)
	}
	s.do("2s Esc").want(t, "2026-12-25", "Today's best 10")
	s.do("12h").want(t, "2026-12-26", "Today's best 0", "Streak 5")
	s.do("24h").want(t, "Streak 0")
}

func TestDailyChallengePausesLikeAnySoloGame(t *testing.T) {
	inDaily().do("p").says(wire.Pause{Paused: true}).want(t, "Paused")
}

func TestAnotherDaysChallengeLeavesTheStreakAlone(t *testing.T) {
	r := campaigner().do("Left Enter")
	l, _ := level.Daily(r.clock.AddDate(1, 0, 0))
	if s := serveLevel(r, wire.Daily, l).eatOnce().finish(wire.HitWall); s.disk.Daily.Date != "2026-12-24" {
		t.Errorf("saved %+v", s.disk.Daily)
	}
}

func TestMistypedDateOfTheStreakIsPointedOut(t *testing.T) {
	r := newRig(Setup{}, saved.Report{State: saved.State{Daily: saved.Daily{Date: "24.12.2026", Streak: 4}}})
	if text := r.text(); !strings.Contains(text, `its date "24.12.2026" is not like`) {
		t.Error(text)
	}
}

func TestWithNoFilesThereIsNoFolder(t *testing.T) {
	if text := fresh().do(toLevels + "Left Up").text(); !strings.Contains(text, "» 22 Burrow") || strings.Contains(text, "Your own") {
		t.Error(text)
	}
}

func TestOpenerPicksALevel(t *testing.T) {
	r := inLobby("ann").do("Down Down Down Enter den Down Left Down Down Down Down Right Right 2s Enter")
	if asked := r.welcome().asked(); !strings.Contains(asked, `"level":"Doors"`) {
		t.Errorf("asked for %s", asked)
	}
}

func TestInEveryThemeWallsAndTheBonusStandOut(t *testing.T) {
	s := inDoors().untilBonus()
	for _, s.prefs.options.Theme = range view.Themes() {
		var colors []screen.Color
		for _, thing := range []string{"##", "()", "$$"} {
			_, _, cell := s.find(thing)
			if slices.ContainsFunc(colors, func(c screen.Color) bool { return c.Index == cell.Bg.Index || c.Basic == cell.Bg.Basic }) || cell.Char == 0 {
				t.Errorf("%s: %s has %+v, beside %v", s.prefs.options.Theme, thing, cell, colors)
			}
			colors = append(colors, cell.Bg)
		}
	}
}

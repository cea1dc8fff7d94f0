package ui

import (
	"maps"
	"strings"
	"testing"

	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// dashing has the player's snake and Boa, which is a bot, in mid-dash.
func dashing() *world {
	w := inWorld()
	w.update.Entered[0].Bot = true
	w.update.Dashes = []live.Dash{{ID: 3, Left: game.DashRest + 2}, {ID: ownID, Left: game.DashRest + 3}}
	return w.move(game.Right)
}

// scoring has a second rival crash into the player's snake.
func scoring() *world {
	w := inWorld()
	w.update.Bounty, w.update.Rivals = 200, 1
	w.move(game.Right)
	overview := live.Overview{Snakes: 1, Crash: live.NamedCrash{Tick: w.update.Tick, Crash: live.Crash{Snake: 5, Killer: ownID}, Victim: live.Label{Name: "Asp", Bot: true}}}
	w.update.Bounty, w.update.Rivals, w.update.Overview = 560, 2, overview.Append(nil)
	return w.move(game.Right)
}

func afterALife() *rig {
	w := &world{rig: inWorld().rig}
	w.match().game.Joined.Stay = true
	w.match().game.Hear(wire.Result{Cause: wire.HitRival, Killer: wire.Player{Name: "Boa", Bot: true}, Story: wire.Story{Meals: 31, Rivals: 2, BestRank: 4}})
	w.match().game.SetFinalScore(870, 34)
	w.match().game.EndLife()
	w.match().game.Reseat(-1)
	w.Tick(w.clock)
	return w.rig
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"world-dashing": func() *rig { return dashing().plain() },
		"world-scoring": func() *rig { return scoring().plain() },
		"world-story":   func() *rig { return afterALife().plain() },
	})
}

func TestSpaceDashesInAWorldHoweverOftenItIsTapped(t *testing.T) {
	for _, keys := range []string{"Space", "b"} {
		w := inWorld()
		w.asked()
		if got := w.do(keys).asked(); got != "dash" {
			t.Errorf("%s asked for %q", keys, got)
		}
		w.move(game.Right)
		if got := w.do(keys).asked(); got != "dash" {
			t.Errorf("%s again asked for %q", keys, got)
		}
	}
}

func TestTheDashIsTaughtOnlyUntilItIsKnown(t *testing.T) {
	const lesson = "Space dashes"
	if !strings.Contains(inWorld().text(), lesson) {
		t.Error("a first game has no lesson")
	}
	w := dashing()
	w.update.Dashes = nil
	if calls := w.move(game.Right).asked(); strings.Contains(w.text(), lesson) || strings.Count(calls, "whoosh") != 1 {
		t.Errorf("after a dash the host was asked for %q, and the screen is\n%s", calls, w.text())
	}
}

func TestARivalsCrashIsCheered(t *testing.T) {
	w := scoring()
	if calls, text := w.asked(), w.text(); strings.Count(calls, "cheer") != 2 || !strings.Contains(text, "+360") || !strings.Contains(text, "Score 580") {
		t.Errorf("the host was asked for %q, and the screen is\n%s", calls, text)
	}
}

func TestABestFromBeforeTheDashIsKeptApart(t *testing.T) {
	w := inWorld()
	old := saved.Kind{Mode: wire.World, Speed: string(wire.Normal)}
	kind := scoreKind(w.match().game)
	if kind == old {
		t.Error("it has the same kind")
	}
	kind.Level = ""
	if kind != old {
		t.Errorf("the old kind is %+v", kind)
	}
}

func TestTheSkillThatIsChosenIsAskedForAndSaved(t *testing.T) {
	r := fresh().do("Down Down Down Down Enter Up Up Up Up Up Left Esc Up Up Up Up Enter").welcome()
	if calls := r.asked(); !strings.Contains(calls, `"skill":"easy"`) || r.disk.Options.Skill != wire.EasySkill {
		t.Errorf("the host was asked for %q, and has saved %+v", calls, r.disk.Options)
	}
}

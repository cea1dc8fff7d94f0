package ui

import (
	"errors"
	"strings"
	"testing"

	"netsnake/client/internal/play"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// later plays the opening of a game for one, on a server from a later release.
func later(mode wire.Mode, speed wire.Speed) *rig {
	r := asking(play.Request{})
	return r.hear(wire.Welcome{Version: 7, Live: live.Version, Modes: []wire.Mode{mode}}).joins(wire.Joined{Mode: mode, Speed: speed})
}

func inTeams(own int) *rig {
	return asking(play.Request{Watch: own < 0}).seat("teams", "", own, wire.Roster{Players: []wire.Player{ann, bora}}).room(own, 1, ann, bora)
}

func TestLaterServer(t *testing.T) {
	mazeScores := wire.Scores{
		Table: wire.Table{Mode: "maze", Speed: "turbo", Rows: 20, Cols: 30}, Entries: []wire.Entry{{Name: "zed", Score: 10, Date: "2026-01-01"}},
	}
	for name, c := range map[string]struct {
		rig          *rig
		shows, hides string
	}{
		"a mode for one":       {later("maze", "turbo").do(">"), "Score 10", "maze"},
		"its table":            {later("maze", "turbo").do("> over t").answerScores(mazeScores), "zed", "other"},
		"a mode with rivals":   {inTeams(0), "Length 3", "p pause"},
		"which cannot pause":   {inTeams(0).do("p"), "has no pause", "Pausing..."},
		"and can be watched":   {inTeams(-1), "teams", "[][]"},
		"a roster in solo":     {asking(play.Request{}).seat(wire.Solo, "", 0, wire.Roster{Players: []wire.Player{ann}}), "p pause", "ann"},
		"a roster in mid-game": {later("maze", wire.Normal).hear(wire.Roster{Players: []wire.Player{ann}}).do(">"), "p pause", "ann"},
		"a cause":              {later(wire.Solo, wire.Normal).do(">").crash("starved", game.Right), "Game over", "XX"},
		"a rival with no name": {inArena().crash(wire.HitRival, game.Right), "You ran into a rival.", "A rival"},
		"a cause of a win":     {dueling(0).hear(wire.Result{Cause: "ahead", Duel: wire.Verdict{Winner: ann, Cause: "points"}}).end(nil), "You win", "XX"},
		"a cause of a draw":    {dueling(0).hear(wire.Result{Cause: wire.Survived, Duel: wire.Verdict{Cause: "agreed"}}).end(nil), "Draw", "Both are out"},
		"a reason for a goodbye": {later(wire.Solo, wire.Normal).hear(wire.Goodbye{Reason: "moved", Text: "the server has moved"}).end(errors.New("reset")),
			"It ended because the server has moved.", "Connection lost"},
	} {
		if text := c.rig.text(); !strings.Contains(text, c.shows) || strings.Contains(text, c.hides) {
			t.Errorf("%s: want %q and no %q in:\n%s", name, c.shows, c.hides, text)
		}
	}
}

func TestLaterModeSetsNoBestInAKnownOne(t *testing.T) {
	r := later("portals", wire.Normal).do(">^^")
	if bests := r.do("over").disk.Bests; len(bests) != 1 || bests[0].Mode != "other" {
		t.Errorf("saved %+v", bests)
	}
}

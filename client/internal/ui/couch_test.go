package ui

import (
	"maps"
	"strings"
	"testing"

	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/wire"
)

func onCouch(mode wire.Mode) *rig {
	return newRig(Setup{TwoPlayers: true, Request: play.Request{Join: wire.Join{Mode: mode}}}, saved.Report{})
}

func init() {
	maps.Copy(scenes, map[string]func() *rig{
		"couch-countdown": func() *rig { return onCouch(wire.Duel).do("1s") },
		"couch-arena":     func() *rig { return onCouch(wire.Arena).do("1s") },
		"couch-paused":    func() *rig { return onCouch(wire.Duel).do("2500ms p") },
		"couch-won":       func() *rig { return onCouch(wire.Duel).do("2500ms w 3s") },
	})
}

func (r *rig) couchSnakes() (first, second game.Point) {
	snakes := r.page.(*couchPage).match.Model.Room.Snakes
	return snakes[0].Head, snakes[1].Head
}

func TestKeysPressedTogetherAreBothTaken(t *testing.T) {
	for _, keys := range []string{"s Up", "Up s", "j 8", "ы Up"} {
		r := onCouch(wire.Duel).do("2500ms")
		first, second := r.couchSnakes()
		gotFirst, gotSecond := r.do(keys + " 150ms").couchSnakes()
		if gotFirst != first.Step(game.Down) || gotSecond != second.Step(game.Up) {
			t.Errorf("%s: from %v and %v, the heads went to %v and %v", keys, first, second, gotFirst, gotSecond)
		}
	}
}

func TestTwoPlayersHaveARunningScore(t *testing.T) {
	r := fresh().do("Down Down Down Enter")
	for _, round := range []struct{ keys, score, verdict string }{
		{"w", "0 : 1", "P2 arrows wins"}, {"Down", "1 : 1", "P1 wasd wins"}, {"w Down", "1 : 1", "Draw"}, {"Down", "2 : 1", "P2 arrows hit the wall."},
	} {
		if text := r.do("2500ms " + round.keys + " 3s").text(); !strings.Contains(text, round.score) || !strings.Contains(text, round.verdict) {
			t.Fatalf("after %s, want %s and %s in\n%s", round.keys, round.score, round.verdict, text)
		}
		r.do("Enter")
	}
}

func TestTwoPlayersPauseAndGetACountdown(t *testing.T) {
	for _, keys := range []string{"p", "q", "20x5 80x24"} {
		r := onCouch(wire.Duel).do("2500ms " + keys)
		before, _ := r.couchSnakes()
		counting, _ := r.do("60s Enter 1s").couchSnakes()
		after, _ := r.do("1s").couchSnakes()
		if done, _ := r.Done(); done || counting != before || after == before {
			t.Errorf("%s: the head was on %v, then %v, then %v", keys, before, counting, after)
		}
	}
}

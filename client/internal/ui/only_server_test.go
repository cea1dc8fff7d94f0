package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"netsnake/client/internal/saved"
	"netsnake/game"
	"netsnake/wire"
)

func onOnlyServer(state saved.State) *rig {
	return newRig(Setup{OnlyServer: "snake.example", JoinCommand: "ssh -t snake.example", DefaultName: "ann", NoSound: true}, saved.Report{State: state})
}

func TestOnlyServerMenu(t *testing.T) {
	checkGolden(t, "menu-only-server", onOnlyServer(saved.State{}).do("m").text())
	if got := onOnlyServer(saved.State{Options: saved.Options{Name: "bob"}}).text(); !strings.Contains(got, "Name bob") {
		t.Errorf("a saved name must win:\n%s", got)
	}
}

func TestGameOffersNoSoundWhereNoneCanBeHeard(t *testing.T) {
	for want, r := range map[bool]*rig{true: fresh(), false: newRig(Setup{NoSound: true}, saved.Report{})} {
		r.do("Enter").begin("")
		r.move(">")
		if got := r.text(); !strings.Contains(got, "q quit") || strings.Contains(got, "m sound") != want {
			t.Errorf("want the key for sound to be shown: %v\n%s", want, got)
		}
	}
}

func TestNoKeysLeadAwayFromTheOnlyServer(t *testing.T) {
	steps := strings.Fields("Up Down Down Down Left Right Enter Enter Enter Esc Esc a.b 1s")
	connections := 0
	for seed := range uint64(40) {
		r, random := onOnlyServer(saved.State{Recent: []string{"other.example:7625"}}), rand.New(rand.NewPCG(seed, 0))
		for range 40 {
			r.do(steps[random.IntN(len(steps))] + " 1s")
			for call := range strings.FieldsSeq(r.asked()) {
				if call != "connect:snake.example" && call != "rooms:snake.example" && call != "scores:snake.example" && !slices.Contains([]string{"leave", "cancel", "beep", "eat", "win"}, call) {
					t.Fatalf("seed %d: the host was asked for %s", seed, call)
				}
				connections++
			}
			if _, asksForOne := r.page.(*joinPage); asksForOne {
				t.Fatalf("seed %d reaches the Join page", seed)
			}
		}
	}
	if connections < 40 {
		t.Errorf("only %d calls were made", connections)
	}
}

func TestBusyWorldIsDrawnOnceForEachMove(t *testing.T) {
	w := inWorld()
	for _, step := range []struct {
		what string
		do   func()
		want bool
	}{
		{"the start", func() {}, true},
		{"a timer, on a terminal that is not busy", func() { w.do("10ms") }, true},
		{"turning busy", func() { w.screen.Busy = true; w.text() }, true},
		{"a timer", func() { w.do("10ms") }, false},
		{"a turn", func() { w.do("Down") }, false},
		{"a move", func() { w.move(game.Down) }, true},
		{"a notice", func() { w.hear(wire.Notice{Text: "hello"}) }, true},
		{"a question", func() { w.do("q") }, true},
		{"a new size", func() { w.do("100x30") }, true},
		{"a silent server", func() { w.do("5s") }, true},
	} {
		step.do()
		if w.NeedsDraw() != step.want {
			t.Errorf("after %s: want %v", step.what, step.want)
		}
	}
}

package shard

import (
	"strings"
	"testing"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

func TestRefusal(t *testing.T) {
	const told = "\n0s Welcome\n0s Goodbye{full no room}\n0s 6"
	for script, want := range map[string]string{
		"greet":           told,
		"greet& stop":     told,
		"499ms 1ms greet": "\n500ms 6",
		"w greet":         "\n0s 6",
		"stop":            "\n0s 6",
	} {
		sh := New(config(), 0)
		m := &lone{peer{Session: sh.Refuse(wire.Goodbye{Reason: wire.Full, Text: "no room"}, 500*time.Millisecond), shard: sh}, t}
		if got := playSteps(t, m, strings.Fields(script)...); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestPanicEndsTheSessionInGoodOrder(t *testing.T) {
	for where, provoke := range map[string]func(*lone){
		"Input":  func(m *lone) { m.input(words('w'), 0, nil) },
		"Tick":   func(m *lone) { m.step() },
		"Output": func(m *lone) { m.Pending.Joined, m.Pending.Board = true, true },
	} {
		m := start(t, config())
		playSteps(t, m, "greet", `{"type":"join"}`, "tick", "tick", "tick")
		m.Seat().Room().Board = (*game.Game)(nil)
		provoke(m)
		if got, want := playSteps(t, m, "0s", "1m"), "\n0s Goodbye{failed the server had a fault}\n0s 6"; got != want {
			t.Errorf("in %s: got %q, want %q", where, got, want)
		}
		if !strings.Contains(m.Ending.Panic, "nil pointer") || !strings.Contains(m.Ending.Panic, "(*Shard)."+where) {
			t.Errorf("in %s: the ending is %+v", where, m.Ending)
		}
		_ = m.Snake() // as the log asks for it
	}
}

func TestPanicInOpenIsAGameOver(t *testing.T) {
	sh := New(config(), 0)
	sh.lobby = nil
	m := &lone{newPeer(sh, wire.Solo, 0), t}
	if frames, over := m.take(); len(frames) > 0 || !over || m.Ending.Goodbye.Reason != wire.Failed {
		t.Errorf("got %d frames, game over %t and %+v", len(frames), over, m.Ending)
	}
}

package match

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
		m := Refuse(config(), wire.Goodbye{Reason: wire.Full, Text: "no room"}, 500*time.Millisecond)
		if got := playScript(t, m, NewEncoder(config()), strings.Fields(script)...); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestPanicEndsTheMatchInGoodOrder(t *testing.T) {
	for where, provoke := range map[string]func(*table){
		"Input":  func(m *table) { m.Input(words('w'), 0, nil) },
		"Tick":   func(m *table) { m.step() },
		"Output": func(m *table) { m.owed = owesJoined | owesFrame },
	} {
		m := start(t, config())
		m.output()
		m.greeted, m.game = true, new(game.Game) // which has no snake
		provoke(m)
		if got, want := playScript(t, m.Match, m.encoder, "0s", "1s"), "\n0s Goodbye{failed the server had a fault}\n0s 6"; got != want {
			t.Errorf("in %s: got %q, want %q", where, got, want)
		}
		m.output()
		if !strings.Contains(m.Ending().Panic, "index out of range") || !strings.Contains(m.Ending().Panic, "(*Match)."+where) {
			t.Errorf("in %s: the ending is %+v", where, m.Ending())
		}
	}
}

func TestPanicInNewIsAGameOver(t *testing.T) {
	m := &table{New(&Config{}, wire.Solo, 0), t, NewEncoder(config())}
	if frames, over := m.take(); len(frames) > 0 || !over || m.Ending().Reason != wire.Failed {
		t.Errorf("got %d frames, game over %t and %+v", len(frames), over, m.Ending())
	}
}

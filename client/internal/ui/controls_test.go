package ui

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
)

func controls() *rig { return fresh().do("Down Down Down Down Enter Up Up Up Enter 2s") }

// restarted returns the next run of the program.
func (r *rig) restarted() *rig { return newRig(Setup{}, saved.Report{State: r.disk}) }

func TestPresets(t *testing.T) {
	for script, want := range map[string]struct{ keys, dead, quit string }{
		"Enter":                     {"w a s d", "khjl", "q"},
		"Down Enter":                {"z q s d", "wkhjl", "a"},
		"Down Down Enter":           {"k h j l", "wasd", "q"},
		"Down Enter Up Enter":       {"w a s d", "z", "q"},
		"Down Enter Up Up Enter 1s": {"w h s l", "z", "q"}, // reset
	} {
		r := controls().do(script).restarted().do("Enter classic")
		r.asked()
		r.do(want.dead)
		for i, k := range append(strings.Fields(want.keys), "Up", "4") {
			r.do(k + " " + "^<v>^<"[i:][:1])
		}
		if got := strings.ReplaceAll(r.asked(), " eat", ""); got != "w a s d w a" || !strings.Contains(r.text(), want.quit+" quit") {
			t.Errorf("after %q: asked for %q in\n%s", script, got, r.text())
		}
	}
}

func TestEveryActionCanBeRebound(t *testing.T) {
	r := controls().do("Down Down" + strings.Repeat(" Down", 10))
	for _, char := range "[];" { // first, to free the letters that they have
		r.do("Down Enter " + string(char))
	}
	r.do(strings.Repeat("Up ", 13))
	for i, char := range []rune("Iщｅn/bcf+zyU") {
		if i == 10 {
			r.do("Down Down Down")
		}
		r.do("Down Enter " + string(char))
	}
	want := map[string][]string{
		"up": {"i"}, "left": {"o"}, "down": {"e"}, "right": {"n"},
		"dash": {"/"}, "pause": {"b"}, "end": {"c"}, "again": {"f"}, "scores": {"+"}, "start": {"z"}, "sound": {"y"}, "quit": {"u"},
		"host": {"["}, "team": {"]"}, "name": {";"},
	}
	if diff := cmp.Diff(want, r.disk.Keys); diff != "" {
		t.Fatal(diff)
	}
	r = newRig(Setup{Request: play.Request{Addr: "host:7625"}}, saved.Report{State: r.disk}).do("solo countdown")
	r.asked()
	for _, step := range [][2]string{
		{"wasdhjklpxrtmq", ""}, {"ioe 1800ms n 300ms", "beep beep w a s d"}, {"b", pause}, {"c 1s", bye + " leave"}, {"rt", ""},
		{"+ Esc", "scores:host:7625 cancel"}, {"f", "connect:host:7625"}, {"yu", "leave"},
	} {
		if got := r.do(step[0]).asked(); got != step[1] {
			t.Errorf("%q asked for %q, want %q", step[0], got, step[1])
		}
	}
	if done, _ := r.Done(); !done || r.Sound() != audio.Muted {
		t.Errorf("done is %t, and the sound %d", done, r.Sound())
	}
}

func TestClashIsRefusedWithItsReason(t *testing.T) {
	for pressed, reason := range map[string]string{
		"q": `q is already the key for "quit"`, "M": `m is already the key for "sound on, off"`, "ф": `a is already the key for "steer left"`,
		"Space": `Space is always the key for "dash"`, "2s Enter": `Enter is always the key for "play again"`,
		"2": `2 is always the key for "steer down"`, "Left": "the arrows always steer", "Backspace": "one letter, digit or sign", "\xba": "UTF-8",
	} {
		r := controls().do("Down Down Down Enter " + pressed)
		if done, _ := r.Done(); done || len(r.disk.Keys) > 0 || !strings.Contains(r.text(), reason) {
			t.Errorf("%s: saved %v, and the screen is\n%s", pressed, r.disk.Keys, r.text())
		}
	}
	if done, _ := controls().do("Down Down Down Enter Ctrl-C").Done(); !done {
		t.Error("Ctrl-C does not quit")
	}
}

func TestHintsShowTheKeysInForce(t *testing.T) {
	stored := map[string][]string{"up": {"!"}, "pause": {"@"}, "end": {"#"}, "again": {"$"}, "scores": {"%"}, "sound": {"^"}, "quit": {"&"}}
	keys, err := key.Load(stored)
	if err != nil {
		t.Fatal(err)
	}
	oldKey := regexp.MustCompile(`[ │][pxrtmq][ ,]+(pause|resume|end|give|leave|play|top|sound|quit|also|Space|Enter|Ctrl)|WASD or`)
	for name, scene := range scenes {
		r := scene()
		r.clearNotice()
		r.prefs.keys = keys
		if oldKey.MatchString(r.text()) {
			t.Errorf("%s:\n%s", name, r.text())
		}
	}
	for r, want := range map[*rig]string{dueling(0): "# leaves it", fresh().do("Down Down Down Down Enter Down Down Down"): "^ also switches"} {
		r.prefs.keys = keys
		if !strings.Contains(r.do("@").text(), want) {
			t.Errorf("no %q in\n%s", want, r.text())
		}
	}
}

func TestMistypedKeyIsPointedOut(t *testing.T) {
	r := newRig(Setup{}, saved.Report{State: saved.State{Keys: map[string][]string{"pause": {"F1"}}}})
	if text := r.text(); !strings.Contains(text, `"F1", for "pause", is not one character`) || !strings.Contains(r.do("Enter solo >").text(), "p pause") {
		t.Error(text)
	}
}

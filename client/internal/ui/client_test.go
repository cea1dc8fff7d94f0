package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

const (
	pause  = `{"type":"pause","paused":true}`
	bye    = `{"type":"leave"}`
	resume = `{"type":"pause","paused":false}`
)

// Each case runs one script to set the scene, and looks at what a second one does.
func TestKeys(t *testing.T) {
	heldDown := strings.Repeat(" 30ms Enter", 100)
	for name, test := range map[string]struct{ before, script, asks, shows string }{
		"from launch to playing is one key": {"", "Enter", "connect:", "Connecting"},
		"and so is playing again":           {"Enter solo > over", "Enter", "connect:", "Connecting"},
		"on the same server":                {"Down Enter host Enter classic > over", "к", "connect:host:7625", "host:7625"},
		"options go into the join":          {"Down Down Down Down Enter Right Down Right Esc Up Up Up Up Enter", "wrap countdown", `{"type":"join","mode":"wrap","speed":"fast","live":true} beep`, "Get ready"},
		"the discarded game is not shown":   {"Enter", "classic 199ms", "", "Connecting"},
		"but a classic one is":              {"Enter", "classic 200ms", "", "Score 0"},
		"connecting can be cancelled":       {"Down Enter host Enter", "Esc", "leave", "host_"},

		"a recent server":     {"Down Enter host Enter classic over 1s Esc", "Enter Enter", "rooms:host:7625 connect:host:7625", ""},
		"can be edited":       {"Down Enter host Enter classic over 1s Esc", "Enter Backspace 6 Enter", "rooms:host:7625 connect:host:7626", ""},
		"letters are text":    {"Down Enter", "qmw Space 9 Enter", "connect:qmw:9", ""},
		"and can be cleared":  {"Down Enter host", "Ctrl-U", "", "» _"},
		"on the wrong layout": {"Down Enter", "р", "", "switch the keyboard"},

		"hjkl steer":               {"Enter classic", "k ^ h < j v l", "w eat a eat s eat d", ""},
		"pause and resume":         {"Enter solo >", "p paused Up Enter Space paused Esc", strings.Join([]string{pause, resume, pause, resume}, " "), "p pause"},
		"x ends a paused game":     {"Enter solo > x p", "x", bye + " leave", "You left the game"},
		"a classic game goes on":   {"Enter classic >", "p", "", "has no pause"},
		"and the notice goes away": {"Enter classic > p", "4s >", "eat", "x end game"},
		"a classic server has no wrap": {"Down Down Down Down Enter Right Esc Up Up Up Up Enter classic", ">>>>>>>", strings.TrimSpace(strings.Repeat("eat ", 7)),
			"has no modes or speeds"},

		"steering does not dismiss a result": {"Enter solo > over", "Up a s l Space p", "", "Game over"},
		"nor does an Esc meant as a pause":   {"Enter solo > over", "100ms Esc", "", "Game over"},
		"a later one does":                   {"Enter solo > over", "400ms Esc", "", "Play here"},
		"nor a key that is held":             {"Enter solo > Enter over", "600ms Enter" + heldDown, "", "Game over"},
		"even after a tap":                   {"Enter solo > Enter 100ms Enter over", "600ms Enter" + heldDown, "", "Game over"},
		"until it has been let go":           {"Enter solo > Enter over" + heldDown, "250ms Enter", "connect:", "Connecting"},

		"too small pauses":        {"Enter solo >", "40x12", pause, "32x13"},
		"and stays paused":        {"Enter solo > 40x12", "80x24", "", "p resume"},
		"even if it is resumed":   {"Enter solo > 40x12 paused", "p", resume + " " + pause, "Pausing..."},
		"from the start":          {"40x12 Enter", "solo", `{"type":"join","speed":"normal","live":true} ` + pause, "Pausing..."},
		"but not for a dense one": {"Enter solo >", "40x14", "", "Score 10"},

		"Ctrl-Z in the menu":           {"", "Ctrl-Z", "suspend", ""},
		"Ctrl-Z waits for the pause":   {"Enter solo >", "Ctrl-Z p 999ms", pause, "Pausing..."},
		"though not for ever":          {"Enter solo > Ctrl-Z", "1s", "suspend", "Pausing..."},
		"Ctrl-Z leaves a classic game": {"Enter classic >", "Ctrl-Z", "leave suspend", "You left the game"},
	} {
		t.Run(name, func(t *testing.T) {
			r := fresh().do(test.before)
			r.asked()
			if asked, text := r.do(test.script).asked(), r.text(); asked != test.asks || !strings.Contains(text, test.shows) {
				t.Errorf("asked for %q, want %q, and %q in:\n%s", asked, test.asks, test.shows, text)
			}
		})
	}
}

func TestCtrlZSuspendsOnceThePauseIsConfirmed(t *testing.T) {
	r := fresh().do("Enter solo > Ctrl-Z")
	r.asked()
	if asked := r.hear(wire.Pause{Paused: true}).do("2s").asked(); asked != "suspend" {
		t.Errorf("asked for %q", asked)
	}
}

func TestNoTimerRunsWhileNothingMoves(t *testing.T) {
	for _, script := range []string{"", "m", "Down Enter", "Enter solo > p x 1s", "Enter classic > over 1s"} {
		if due := fresh().do(script).Deadline(); !due.IsZero() {
			t.Errorf("after %q a tick is due at %v", script, due)
		}
	}
}

func TestSound(t *testing.T) {
	r := fresh()
	for _, step := range []struct {
		script string
		want   audio.Level
	}{{"", audio.Effects}, {"Enter solo", audio.Effects}, {">", audio.Music}, {"m", audio.Muted}, {"2s ь", audio.Music}, {"p", audio.Effects}, {"paused 2s p >", audio.Music}} {
		if got := r.do(step.script).Sound(); got != step.want {
			t.Errorf("after %q the level is %d, want %d", step.script, got, step.want)
		}
	}
	r.asked()
	if asked := r.do("over").asked(); asked != bye+" leave lose" || r.Sound() != audio.Effects {
		t.Errorf("a game over asked for %q", asked)
	}
	if asked := scenes["won"]().asked(); !strings.HasSuffix(asked, "win") {
		t.Errorf("a win asked for %q", asked)
	}
}

func TestWhatIsRememberedOfMutingAndFlags(t *testing.T) {
	stored := saved.Report{State: saved.State{Options: saved.Options{Speed: wire.Slow, Theme: "no such theme"}}}
	for name, test := range map[string]struct {
		setup         Setup
		script        string
		muted, onDisk bool
	}{
		"m":                     {Setup{}, "m", true, true},
		"--mute":                {Setup{Mute: new(true)}, "", true, true},
		"SSH":                   {Setup{StartMuted: true}, "Down Down Down Down Enter Right", true, false},
		"SSH, and m":            {Setup{StartMuted: true}, "m", false, false},
		"SSH, and --mute=false": {Setup{StartMuted: true, Mute: new(false)}, "", false, false},
		"--speed":               {Setup{Request: play.Request{Join: wire.Join{Speed: wire.Fast}}}, "m", true, true},
	} {
		r := newRig(test.setup, stored).do(test.script)
		if o := r.disk.Options; (r.Sound() == audio.Muted) != test.muted || o.Mute != test.onDisk || o.Speed != wire.Slow {
			t.Errorf("%s: level %d, and saved %+v", name, r.Sound(), o)
		}
	}
}

func TestMistypedOptionIsPointedOut(t *testing.T) {
	r := newRig(Setup{}, saved.Report{State: saved.State{Options: saved.Options{Mode: "Wrap"}}})
	if text := r.text(); !strings.Contains(text, `The saved mode "Wrap" is not one of [solo wrap duel arena world daily].`) || !strings.Contains(text, "[solo]") {
		t.Error(text)
	}
}

func TestInvalidSavedNameIsPointedOut(t *testing.T) {
	r := newRig(Setup{}, saved.Report{State: saved.State{Options: saved.Options{Name: "ann "}}})
	if text := r.text(); !strings.Contains(text, `The saved name "ann " is not used: a name cannot start or end with a space.`) || !strings.Contains(text, "Name anonymous") {
		t.Error(text)
	}
}

func TestBestsAreKeptByModeSpeedAndBoard(t *testing.T) {
	r := fresh().do("Enter solo >>> over Enter solo > over r wrap >> over")
	r.delay = 100 * time.Millisecond
	r.do("Enter classic > over")
	r.dialect.Rows, r.delay = 10, wire.DefaultDelay
	r.do("r solo >>>> q Enter")
	best := func(mode wire.Mode, speed string, rows, score int) saved.Best {
		return saved.Best{Kind: saved.Kind{Mode: mode, Speed: speed, Rows: rows, Cols: 30}, Score: score, Date: "2026-12-25"}
	}
	want := []saved.Best{best(wire.Solo, "normal", 10, 40), best(wire.Solo, "100ms", 20, 10), best(wire.Wrap, "normal", 20, 20), best(wire.Solo, "normal", 20, 30)}
	if diff := cmp.Diff(want, r.disk.Bests); diff != "" {
		t.Error(diff)
	}
	bot := newRig(Setup{Request: play.Request{Join: wire.Join{Bot: true}}}, saved.Report{}).do("solo >>> over")
	if bot.disk.Bests != nil {
		t.Errorf("the autopilot set %+v", bot.disk.Bests)
	}
	bot.do("1s Esc Enter solo > over")
	if len(bot.disk.Bests) != 1 {
		t.Error("a game from the menu is still the autopilot's")
	}
}

func TestAnotherClientsScoreIsTakenIn(t *testing.T) {
	r := fresh()
	r.Merge(seasoned().disk)
	if text := r.do("Enter solo").text(); !strings.Contains(text, "Best 90") {
		t.Error(text)
	}
}

func TestWhichFailuresEndTheProgram(t *testing.T) {
	failure := errors.New("failure")
	launch := func() *rig { return newRig(Setup{Request: play.Request{Addr: "host:1"}}, saved.Report{}) }
	for name, test := range map[string]struct {
		rig  *rig
		done bool
		err  error
	}{
		"the command line's server is not there": {launch().end(failure), true, failure},
		"it goes away between games":             {launch().do("solo over Enter").end(failure), false, failure},
		"q after a lost connection":              {launch().do("classic").end(failure).do("q"), true, failure},
		"q in the menu after that":               {launch().do("classic").end(failure).do("1s Esc q"), true, nil},
		"Ctrl-C while typing":                    {fresh().do("Down Enter Ctrl-C"), true, nil},
	} {
		if done, err := test.rig.Done(); done != test.done || !errors.Is(err, test.err) {
			t.Errorf("%s: done %t with %v", name, done, err)
		}
	}
}

// The app has no link between Leave and Connect, and Send would then crash it.
func TestAnyKeysSendOnlyOnALink(t *testing.T) {
	steps := strings.Fields("Up Down Left Right Enter Enter Esc Space Backspace Ctrl-Z x q m r 500ms 3x3 80x24 solo classic over")
	rapid.Check(t, func(t *rapid.T) {
		r, linked := seasoned(), false
		for _, step := range rapid.SliceOfN(rapid.SampledFrom(steps), 0, 60).Draw(t, "script") {
			for call := range strings.FieldsSeq(r.do(step).asked()) {
				switch {
				case strings.HasPrefix(call, "connect:") || call == "leave":
					linked = call != "leave"
				case !linked && (len(call) == 1 || call[0] == '{'):
					t.Fatalf("sent %s with no link", call)
				}
			}
		}
	})
}

func TestSilentServerIsPointedOut(t *testing.T) {
	const warning = "Waiting for the server"
	r := fresh().do("64x23 Enter classic >>") // with no line for the keys
	for _, step := range []struct {
		script string
		warned bool
	}{{"1700ms", false}, {"200ms", true}, {">", false}, {"2s", true}, {"over", false}} {
		if screen := r.do(step.script).text(); strings.Contains(screen, warning) != step.warned {
			t.Errorf("after %q:\n%s", step.script, screen)
		}
	}
}

// Each scene is drawn at sizes that the Client was never told of.
func TestDrawingChangesNothing(t *testing.T) {
	for name, scene := range scenes {
		r := scene()
		before, deadline := r.text(), r.Deadline()
		r.asked()
		for _, size := range []view.Size{{Width: 10, Height: 4}, {Width: 200, Height: 60}} {
			var s screen.Screen
			s.Reset(screen.Format{Width: size.Width, Height: size.Height})
			r.Draw(&s)
		}
		if asked, after := r.asked(), r.text(); asked != "" || after != before || !r.Deadline().Equal(deadline) {
			t.Errorf("%s: drawing asked for %q, and the screen went from\n%s\nto\n%s", name, asked, before, after)
		}
	}
}

package ui

import (
	"maps"
	"strings"
	"testing"

	"netsnake/client/internal/link/query"
	"netsnake/client/internal/play"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
)

var (
	ann, bora = wire.Player{Snake: 0, Name: "ann"}, wire.Player{Snake: 1, Name: "보라"}
	crowd     = []wire.Player{
		ann, {Snake: 1, Name: "가나다라마바사아자차카타파하거너"}, {Snake: 2, Name: "Cobra", Bot: true},
		{Snake: 3, Name: "WWWWWWWWWWWWWWWW"}, {Snake: 4, Name: "\x1b[2J\u202eZoë 🐍 and then far too much"}, {Snake: 5, Name: "anonymous"},
	}
)

const serverAddr = "snake.example:7625"

func asking(request play.Request) *rig {
	request.Addr = serverAddr
	r := newRig(Setup{Request: request}, saved.Report{})
	r.screen.Wide = true
	if p, asks := r.page.(*namePage); asks {
		p.submit() // with no name
	}
	return r
}

func dueling(own int) *rig {
	both := wire.Roster{Players: []wire.Player{ann, bora}, Spectators: 1, Clock: 179_850}
	return asking(play.Request{Watch: own < 0}).seat(wire.Duel, "", own, both).room(own, 1, ann, bora)
}

func inArena() *rig {
	return asking(play.Request{}).seat(wire.Arena, "den", 0, wire.Roster{Players: crowd, Spectators: 2}).room(0, 1, crowd...)
}

func (r *rig) scores() *rig {
	return r.answerScores(wire.Scores{
		Table: wire.Table{Mode: wire.Solo, Speed: wire.Fast, Rows: 20, Cols: 30}, Entries: []wire.Entry{{Name: "zed", Score: 10, Date: "2026-01-01"}},
	}, wire.Scores{
		Table:   wire.Table{Mode: wire.Duel, Speed: wire.Normal, Rows: 20, Cols: 30},
		Entries: []wire.Entry{{Name: "보라", Score: 120, Date: "2026-12-25"}, {Name: "\x1b[2Jann", Score: 90, Date: "\a"}},
	})
}

func init() {
	annWins := wire.Verdict{Winner: ann, Cause: wire.HitRival}
	maps.Copy(scenes, map[string]func() *rig{
		"menu-arena": func() *rig { return fresh().do("Left Left Left") },
		"name":       func() *rig { return fresh().do("Down Down Down Down Enter Up Up Enter quiet Backspace") },
		"waiting": func() *rig {
			return asking(play.Request{}).seat(wire.Duel, "", 0, wire.Roster{Players: []wire.Player{ann}, Waiting: true, Clock: 7100}).room(0, 0, ann)
		},
		"waiting-room": func() *rig {
			return asking(play.Request{}).seat(wire.Duel, "뱀 굴", 0, wire.Roster{Players: []wire.Player{ann}, Waiting: true})
		},
		"duel-countdown": func() *rig {
			return asking(play.Request{}).seat(wire.Duel, "", 1, wire.Roster{Players: []wire.Player{ann, bora}}).room(1, -5, ann, bora)
		},
		"duel": func() *rig { return dueling(0) },
		"duel-won": func() *rig {
			return dueling(0).room(0, 2, ann).hear(wire.Result{Cause: wire.Survived, Duel: annWins}).end(nil)
		},
		"duel-lost": func() *rig {
			return dueling(1).hear(wire.Result{Cause: wire.HitRival, Killer: ann, Duel: annWins, Rank: 3}).end(nil)
		},
		"duel-watched": func() *rig { return dueling(-1).room(-1, 2, ann).hear(wire.Result{Duel: annWins}).end(nil) },
		"arena":        inArena,
		"arena-ascii":  func() *rig { return inArena().plainly() },
		"arena-64":     func() *rig { return inArena().do("64x24") },
		"duel-small-result": func() *rig {
			return dueling(1).do("40x14").hear(wire.Result{Cause: wire.HitWall, Duel: annWins}).end(nil)
		},
		"arena-dense": func() *rig { return inArena().do("50x14") },
		"arena-killed": func() *rig {
			return inArena().hear(wire.Result{Cause: wire.HeadOn, Killer: crowd[2], Heading: 3}).end(nil)
		},
		"leaders": func() *rig { return dueling(0).end(nil).do("t").scores() },
		"join-scores": func() *rig {
			r := seasoned().do("Down Enter Left Enter")
			return r.deliver(func() { r.scoresWanted(query.Leaderboard{Err: classic.ErrNoWelcome}) })
		},
	})
}

func TestWhatIsAskedOfTheServer(t *testing.T) {
	duelist := saved.Report{State: saved.State{Options: saved.Options{Name: "ann", Mode: wire.Duel}, Recent: []string{"host:1"}}}
	for _, c := range []struct {
		flags        play.Request
		script, want string
	}{
		{play.Request{}, "Enter", `{"type":"join","name":"ann","mode":"duel","speed":"normal","live":true}`},
		{play.Request{}, "Right Enter", `{"type":"join","name":"ann","mode":"arena","speed":"normal","live":true}`},
		{play.Request{}, "Down Enter Right Enter", `{"type":"watch","live":true,"stay":true}`},
		{play.Request{}, "Down Down Down Down Enter Up Enter den Enter Up Enter Ctrl-U 뱀q Enter Esc Up Up Up Enter Enter",
			`{"type":"join","name":"뱀q","mode":"duel","speed":"normal","room":"den","live":true,"stay":true}`},
		{play.Request{Join: wire.Join{Room: "den", Name: "bo"}}, "Enter", `{"type":"join","name":"bo","mode":"duel","speed":"normal","room":"den","live":true,"stay":true}`},
		{play.Request{Join: wire.Join{Room: "den", Mode: wire.Arena}}, "Esc Enter", `{"type":"join","name":"ann","mode":"arena","speed":"normal","live":true}`},
		{play.Request{Join: wire.Join{Mode: wire.Arena}}, "Down Enter Right Enter", `{"type":"watch","mode":"arena","live":true,"stay":true}`},
	} {
		r := newRig(Setup{Request: c.flags}, duelist).do(c.script)
		r.asked()
		if r.welcome().calls[0] != c.want {
			t.Errorf("%+v, %s: asked %s, want %s", c.flags.Join, c.script, r.asked(), c.want)
		}
	}
}

func TestNameIsCheckedAndSaved(t *testing.T) {
	r := fresh().do("Down Down Down Down Enter Up Up Enter a")
	r.Paste(key.Key('\u202e'))
	if text := r.do("Enter").text(); !strings.Contains(text, "U+202E") || r.disk.Options.Name != "" {
		t.Errorf("saved %q, and the screen is\n%s", r.disk.Options.Name, text)
	}
	r.do("Backspace 0123456789abcdefgh Enter")
	if r.disk.Options.Name != "a0123456789abcde" {
		t.Errorf("saved %q", r.disk.Options.Name)
	}
}

func TestRematchIsOneKeyAndKeepsTheRoomsMode(t *testing.T) {
	r := asking(play.Request{Join: wire.Join{Room: "den"}}).seat(wire.Arena, "den", 0, wire.Roster{Players: crowd}).end(nil)
	r.asked()
	if got := r.do("Enter").welcome().asked(); got != `connect:snake.example:7625 {"type":"join","mode":"arena","speed":"normal","room":"den","live":true,"stay":true}` {
		t.Errorf("asked %s", got)
	}
}

func TestJoinPageKeepsItsSelectionAfterAWait(t *testing.T) {
	for _, recent := range []string{"a:1 z:1", "a:1 b:1 c:1 d:1 e:1 f:1 g:1 z:1"} { // the second is too long, as after an edit by hand
		r := newRig(Setup{}, saved.Report{State: saved.State{Recent: strings.Fields(recent)}}).do("Down Enter Up Up Enter")
		r.do("Esc").asked()
		if asked := r.do("Enter").asked(); asked != "connect:z:1" {
			t.Errorf("with %s: asked %s", recent, asked)
		}
	}
}

func TestKeysInSharedGames(t *testing.T) {
	for name, c := range map[string]struct {
		rig          *rig
		script, want string
	}{
		"no pause":           {dueling(0), "p Esc Up 20x5 x Enter", "w " + bye + " leave"},
		"Ctrl-Z leaves":      {dueling(0), "Ctrl-Z", bye + " leave suspend"},
		"a spectator's":      {dueling(-1), "Up Esc", bye + " leave"},
		"while waiting":      {scenes["waiting"](), "Up Esc", bye + " leave"},
		"in the countdown":   {scenes["duel-countdown"](), "Down", "s"},
		"back from the list": {scenes["leaders"](), "Left Esc r", "cancel connect:snake.example:7625"},
	} {
		c.rig.asked()
		if strings.Join(c.rig.do(c.script).calls, " ") != c.want {
			t.Errorf("%s: asked %q, want %q", name, c.rig.asked(), c.want)
		}
	}
}

func TestClassicServerIsExplained(t *testing.T) {
	for _, request := range []play.Request{{Watch: true}, {Join: wire.Join{Room: "den"}}, {Join: wire.Join{Mode: wire.Duel}, RequireShared: true}} {
		for _, script := range []string{"classic > over", "classic >>>>>>>"} {
			r := asking(request).do(script)
			if done, err := r.Done(); !done || err == nil || !strings.Contains(err.Error(), "only the classic protocol") || r.disk.Bests != nil {
				t.Errorf("%+v, %s: done %t with %v and the scores %v", request.Join, script, done, err, r.disk.Bests)
			}
		}
	}
	r := newRig(Setup{}, saved.Report{State: saved.State{Options: saved.Options{Mode: wire.Arena}}}).do("Enter classic >>>>>>>")
	if text := r.text(); !strings.Contains(text, "has no modes") || !strings.Contains(text, ":>") {
		t.Errorf("a saved mode should only bring a notice:\n%s", text)
	}
}

func TestEverySnakeHasItsColour(t *testing.T) {
	for _, theme := range view.Themes() {
		r := asking(play.Request{Watch: true}).seat(wire.Arena, "", -1, wire.Roster{Players: crowd})
		r.prefs.options.Theme = theme
		rich, basic := map[uint8]bool{}, map[screen.Basic]bool{}
		for _, thing := range []string{"()", "====", "++++", "~~~~", "&&&&", "$$$$", "@@@@"} {
			r.screen.Wide = false // so that a column is a character
			_, _, cell := r.find(thing)
			rich[cell.Bg.Index], basic[cell.Bg.Basic] = true, true
		}
		if len(rich) != 7 || len(basic) != 7 {
			t.Errorf("%s: the food and six snakes have the colours %v, or %v", theme, rich, basic)
		}
	}
}

func TestStrangeServerCannotBreakTheRoom(t *testing.T) {
	for _, own := range []int{-7, 5, 6, 1 << 40} {
		r := asking(play.Request{}).seat(wire.Arena, strings.Repeat("\n", 99), own, wire.Roster{Clock: -1})
		r.hear(wire.Roster{Players: []wire.Player{{Snake: -1}, {Snake: 6}, ann, ann}}).room(own, 1, ann)
		r.hear(wire.Result{Cause: "?", Heading: 9, Killer: wire.Player{Snake: 99}, Duel: wire.Verdict{Winner: wire.Player{Snake: 99, Name: "\r"}, Cause: "?"}})
		if text := r.end(nil).text(); own < game.ArenaSnakes && strings.Count(text, "ann") != 1 || own >= game.ArenaSnakes && !strings.Contains(text, "No game") {
			t.Errorf("as snake %d:\n%s", own, text)
		}
	}
}

func TestOwnEntryIsFoundAsPeopleReadNames(t *testing.T) {
	r := newRig(Setup{}, saved.Report{State: saved.State{Options: saved.Options{Name: "ＺＥＤ"}}}).do("Down Enter host Left Enter").scores()
	_, _, title := r.find("Leaderboard")
	if _, _, entry := r.find("zed"); entry.Style != title.Style {
		t.Errorf("the entry is not highlighted in\n%s", r.text())
	}
}

func TestRosterMayRenameThePlayer(t *testing.T) {
	first, second := wire.Player{Name: wire.Anonymous}, wire.Player{Snake: 1, Name: wire.Anonymous + " 2"}
	r := asking(play.Request{}).seat(wire.Duel, "", 1, wire.Roster{Players: []wire.Player{first, second}}).room(1, 1, first, second)
	_, tag, _ := r.find("you")
	if _, name, _ := r.find(second.Name); name != tag+1 {
		t.Errorf("the wrong player is marked in\n%s", r.text())
	}
	text := r.hear(wire.Result{Cause: wire.Survived, Duel: wire.Verdict{Winner: second, Cause: wire.HitWall}}).end(nil).text()
	if !strings.Contains(text, "You win") || !strings.Contains(text, "anonymous hit the wall") {
		t.Error(text)
	}
}

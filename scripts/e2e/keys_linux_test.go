package e2e

import (
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// chooseZQSD goes from the menu to the preset, and quits.
func chooseZQSD(t *testing.T, config string) {
	t.Helper()
	term := netsnake(t, config)
	term.WaitFor("Play here")
	term.Press("Down", "Down", "Down", "Down", "Enter", "Up", "Up", "Up", "Enter", "Down", "Enter")
	term.WaitFor(`"Quit" has moved to a.`)
	term.Press("a")
	if got := term.Wait(); got != (rig.Result{}) {
		t.Errorf("got %+v", got)
	}
}

func TestChosenKeysPlayInTheNextRun(t *testing.T) {
	t.Parallel()
	config := "XDG_CONFIG_HOME=" + t.TempDir()
	chooseZQSD(t, config)
	server := rig.Netsnaked(t, "--delay", "100ms", "--min-delay", "100ms", "--rows", "14", "--cols", "14")
	term, zqsd := netsnake(t, config, server.Host, server.Port), keys{"z", "q", "s", "d"}
	var v view
	v.playWholeGame(term, zqsd)
	v.turnBack(term, zqsd)
	term.WaitFor("a quit")
}

func TestNameInAnEUCKRLocaleIsRefused(t *testing.T) {
	t.Parallel()
	const locale, name = "LC_ALL=ko_KR.EUC-KR", "\xc4\xa1\xc5\xb8" // 치타, which as UTF-8 is ġŸ
	term := netsnake(t, locale)
	term.WaitFor("Play here")
	term.Press("Down", "Down", "Down", "Down", "Enter", "Up", "Up", "Enter")
	term.WaitFor("Enter keep")
	term.Type(name)
	term.WaitFor("not typed in UTF-8")
	wantOneLine(t, netsnake(t, locale, "--name", name).Wait(), 2, "netsnake: --name.* UTF-8")
}

func TestOriginalServerWithOtherKeyCodesIsPointedOut(t *testing.T) {
	t.Parallel()
	build := rig.Originals(t, strings.Fields("-DROW=16 -DCOL=16 -DUP_KEY=72 -DLEFT_KEY=75 -DDOWN_KEY=80 -DRIGHT_KEY=77")...)
	server := rig.OriginalServer(t, build, 100*time.Millisecond)
	term := netsnake(t, server.Host, server.Port)
	term.Watch("the hint", func(screen string) bool {
		if strings.Contains(screen, "Game over") {
			playAgain(term)
		}
		term.Press("Up", "Left", "Down")
		return strings.Contains(screen, "--keys") && strings.Contains(screen, "--header")
	})
}

func TestClassicClientsInADuel(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--listen", "duel=127.0.0.1:0", "--bots", "0")
	loser, winner := netsnake(t, "--classic", server.Host, server.Port), netsnake(t, "--classic", server.Host, server.Port)
	for _, term := range []*rig.Terminal{loser, winner} {
		term.Watch("one snake of its own, and a rival", func(screen string) bool {
			return strings.Contains(screen, "++++++") && strings.Contains(screen, "Length 3") && strings.Count(screen, "[]") == 2
		})
	}
	loser.Watch("a crash that the other outlives", func(screen string) bool {
		other := winner.Screen()
		if strings.Contains(screen, "Game over") && strings.Contains(other, "Game over") { // the key came too late
			playAgain(loser)
			playAgain(winner)
		}
		loser.Press("Down")
		return strings.Contains(screen, "You hit the wall.") && strings.Contains(other, "You win")
	})
}

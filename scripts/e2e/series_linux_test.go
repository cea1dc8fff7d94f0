package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

// pressUntil presses a key until the screen shows text, since a key that comes too soon counts as held down.
func pressUntil(term *rig.Terminal, key, text string) {
	term.Watch(text, func(screen string) bool {
		if !strings.Contains(screen, text) {
			term.Press(key)
		}
		return strings.Contains(screen, text)
	})
}

func TestASeriesEndsWithOneWinnerOnEveryScreen(t *testing.T) {
	for _, mode := range []string{"arena", "world"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			server := rig.Netsnaked(t, "--bots", "0")
			room := strings.Fields(fmt.Sprintf("%s %s --room club --mode %s --rounds 2 --round-time 3s --listed", server.Host, server.Port, mode))
			projector := netsnake(t, server.Host, server.Port, "--watch", "--ascii")
			projector.WaitFor("as soon as somebody plays")
			host := netsnake(t, append(room, "--name", "ann", "--ascii")...)
			host.WaitFor("g start now")
			var bots []*rig.Process
			for _, name := range []string{"bot one", "bot two"} {
				bots = append(bots, rig.Start(t, slices.Concat([]string{rig.Command(t, "netsnake"), "--bot", "--name", name}, room)...))
			}
			projector.WaitFor("2 of 3 ready")
			projector.WaitFor("--room club")

			host.Press("g")
			host.WaitFor("Round 1/2")
			host.WaitFor("of 3, with")
			host.Press("Enter")
			host.WaitFor("Round 2/2")
			place := regexp.MustCompile(`You are (\d)`).FindStringSubmatch(host.WaitFor("wins!"))
			places, winners := place[1:], []string{}
			for _, bot := range bots {
				got := bot.Wait()
				line := regexp.MustCompile(`\Aplace=(\d) points=[1-9]\d* rounds=2 winner=(.+)\n\z`).FindStringSubmatch(got.Stdout)
				if got.Status != 0 || line == nil {
					t.Fatalf("a bot ended with %+v", got)
				}
				places, winners = append(places, line[1]), append(winners, line[2])
			}
			slices.Sort(places)
			if strings.Join(places, "") != "123" || winners[0] != winners[1] {
				t.Errorf("the places are %q, and the winners %q", places, winners)
			}
			projector.WaitFor("After 2 rounds")
			projector.Resize(80, 23) // too low for large letters
			projector.WaitFor(winners[0] + " wins!")
			quit(t, host)
			quit(t, projector)
		})
	}
}

func TestABotWithNoTerminalPlaysOneGameUnlessAskedForRounds(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "30ms")
	host := netsnake(t, server.Host, server.Port, "--room", "den", "--name", "ann")
	host.WaitFor("when a friend joins")
	got := run(t, "netsnake", server.Host, server.Port, "--room", "den", "--bot")
	if !regexp.MustCompile(`\Ascore=\d+ length=\d+ seconds=\S+ end=\S+ duel=\w+\n\z`).MatchString(got.Stdout) || got.Status != 0 {
		t.Errorf("got %+v", got)
	}
	host.WaitFor("Enter  ready")
	quit(t, host)
}

func TestOneKeyBringsYouBackIntoTheWorld(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "50ms")
	term := netsnake(t, server.Host, server.Port, "--mode", "world")
	for range 2 {
		term.WaitFor("left, right follow")
		pressUntil(term, "r", "Length")
	}
	server.WaitLog("msg=seated")
	if strings.Contains(term.Screen(), "Game over") {
		t.Error(term.Screen())
	}
}

func TestProjectorWaitsForItsServerAndGoesFromGameToGame(t *testing.T) {
	t.Parallel()
	data := t.TempDir() // with the server's key
	first := rig.Netsnaked(t, "--drain", "0", "--data", data)
	projector := netsnake(t, first.Host, first.Port, "--watch")
	projector.WaitFor("as soon as somebody plays")
	first.Signal(syscall.SIGKILL)
	projector.WaitFor("is a server running there?")

	first.Wait()
	server := rig.Netsnaked(t, "--listen", first.Addr(), "--data", data)
	for _, name := range []string{"first player", "second player"} {
		player := netsnake(t, server.Host, server.Port, "--mode", "arena", "--bot", "--name", name)
		projector.Watch(name, func(screen string) bool {
			if strings.Contains(player.Screen(), "Game over") {
				playAgain(player)
			}
			return strings.Contains(screen, name)
		})
		quit(t, player)
	}
	quit(t, projector)
}

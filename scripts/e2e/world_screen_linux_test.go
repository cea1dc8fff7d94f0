package e2e

import (
	"regexp"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestLocalWorld(t *testing.T) {
	t.Parallel()
	testLocalWorld(t, []string{rig.Command(t, "netsnake")})
}

func TestLocalWorldUnderWine(t *testing.T) {
	t.Parallel()
	testLocalWorld(t, rig.Wine(t, rig.Command(t, "netsnake.exe")))
}

// Only the live stream brings the top ten.
func testLocalWorld(t *testing.T, argv []string) {
	term := rig.InTerminal(t, 80, 24, append(argv, "--mode", "world", "--bot")...)
	fed, leaders := regexp.MustCompile(`Score [1-9]`), regexp.MustCompile(`(?s)\d+ snakes.*10 .* \d+\n`)
	term.Watch("a meal and the top ten", func(screen string) bool {
		if strings.Contains(screen, "Game over") {
			playAgain(term)
		}
		return fed.MatchString(screen) && leaders.MatchString(screen)
	})
	quit(t, term)
}

// The head stands still on such a client's screen, and shows a turn only by its face.
func TestClassicClientSteersInAWorld(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--listen", "world=127.0.0.1:0", "--bots", "0")
	term := netsnake(t, "--classic", "--ascii", "--no-color", server.Host, server.Port)
	turns := []struct{ key, face string }{{"Up", `/\`}, {"Left", "<:"}, {"Down", `\/`}, {"Right", ":>"}}
	term.Watch("the edge of the view", func(screen string) bool {
		if strings.Contains(screen, "Game over") {
			playAgain(term)
		}
		return strings.Contains(screen, "------") && strings.Contains(screen, "arrows steer") // a panel has such a line too
	})
	for made := 0; made < 2*len(turns); made++ {
		turn := turns[made%len(turns)]
		term.Press(turn.key)
		if screen := term.Watch("a turn "+turn.key, func(screen string) bool {
			return strings.Contains(screen, turn.face) || strings.Contains(screen, "Game over")
		}); strings.Contains(screen, "Game over") {
			playAgain(term)
			term.WaitFor("arrows steer")
			made = -1
		}
	}
	quit(t, term)
}

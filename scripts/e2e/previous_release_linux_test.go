package e2e

import (
	"fmt"
	"strings"
	"testing"

	"netsnake/scripts/internal/rig"
)

// These tests mix this tree's programs with those of the previous release.

// A pairing says which version's programs each side of a connection runs.
type pairing struct {
	client, server func(t testing.TB, name string) string
}

var pairings = map[string]pairing{
	"previous client on this server": {client: rig.Previous, server: rig.Command},
	"this client on previous server": {client: rig.Command, server: rig.Previous},
}

func (p pairing) startServer(t *testing.T, flags ...string) *rig.Server {
	t.Helper()
	argv := []string{p.server(t, "netsnaked"), "--listen", "127.0.0.1:0", "--data", t.TempDir()}
	return rig.ServerOf(rig.Start(t, append(argv, flags...)...))
}

func TestPreviousReleaseSolo(t *testing.T) {
	t.Parallel()
	for name, p := range pairings {
		t.Run(name, func(t *testing.T) {
			rig.Parallel(t)
			client := p.client(t, "netsnake")
			server := p.startServer(t, "--delay", "100ms", "--min-delay", "100ms", "--rows", "16", "--cols", "18")
			score := play(t, rig.InTerminal(t, 80, 24, client, server.Host, server.Port, "--name", "ann"), arrows, point{16, 18})

			// The name shows that the two did not fall back to the classic protocol.
			server.WaitLog(fmt.Sprintf(`msg="game over" client=\S+ score=%d .* name=ann`, score))
			rig.WaitUntil(t, "ann on the leaderboard", func() bool {
				return strings.HasSuffix(output(t, client, server.Host, server.Port, "--scores"), " ann\n")
			})
		})
	}
}

// The other player has the client of the server's own version.
func TestPreviousReleaseDuel(t *testing.T) {
	t.Parallel()
	for name, p := range pairings {
		t.Run(name, func(t *testing.T) {
			rig.Parallel(t)
			server := p.startServer(t)
			join := func(client, name string) *rig.Terminal {
				return rig.InTerminal(t, 80, 24, client, server.Host, server.Port, "--room", "den", "--name", name)
			}
			winner := join(p.server(t, "netsnake"), "ann")
			winner.WaitFor("when a friend joins")
			loser := join(p.client(t, "netsnake"), "bo")

			loseDuel(loser, func() {
				winner.WaitFor("Draw")
				playAgain(winner)
				winner.WaitFor("Waiting")
			})
			winner.WaitFor("You win")
			winner.WaitFor("bo hit the wall.")
			quit(t, winner)
			quit(t, loser)
		})
	}
}

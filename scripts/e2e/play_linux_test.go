package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

func TestPlayOnNetsnaked(t *testing.T) {
	t.Parallel()
	for flags, size := range map[string]point{
		"":                                {20, 30},
		"--rows 30 --cols 20 --transpose": {20, 30},
		"--rows 18 --cols 24 --cells snake=5,head=6,wall=9": {16, 22},
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			server := rig.Netsnaked(t, strings.Fields("--delay 100ms --min-delay 100ms "+flags)...)
			score := play(t, netsnake(t, server.Host+":"+server.Port), arrows, size)
			server.WaitLog(fmt.Sprintf(`msg="game over" client=\S+ score=%d `, score))
		})
	}
}

const farAway = 300 * time.Millisecond

// The round trip is three moves long.
func TestPlayFromAfar(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, strings.Fields("--delay 100ms --min-delay 100ms --rows 14 --cols 14"+endlessListener)...)
	relay := rig.NewRelay(t, server.Addr(), farAway, nil)
	term := netsnake(t, relay.Addr, "--mode", "solo")
	term.WaitFor("ping") // until then, it shows the game that began on connecting
	var v view
	v.playWholeGame(term, arrows)
	quit(t, term)
	server.WaitLog(fmt.Sprintf(`msg="game over" client=\S+ score=%d `, v.score))
}

func TestPlayOnTheOriginalServer(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		defines, flags string
		size           point
	}{
		{"", "", point{20, 30}},
		{"-DROW=30 -DCOL=20", "", point{30, 20}}, // as many cells as the default
		{"-DROW=25 -DCOL=40 -DSNAKE_CELL=7", "", point{25, 40}},
		{"-DROW=16 -DCOL=16 -DUP_KEY=72 -DLEFT_KEY=75 -DDOWN_KEY=80 -DRIGHT_KEY=77", "--keys 72,75,80,77", point{16, 16}},
	} {
		t.Run(fmt.Sprintf("%dx%d", c.size.row, c.size.col), func(t *testing.T) {
			t.Parallel()
			server := rig.OriginalServer(t, rig.Originals(t, strings.Fields(c.defines)...), 100*time.Millisecond)
			argv := append([]string{rig.Command(t, "netsnake"), server.Host, server.Port}, strings.Fields(c.flags)...)
			play(t, rig.InTerminal(t, 100, c.size.row+4, argv...), wasd, c.size) // a taller one would scale the board up
		})
	}
}

// A local game starts at wire.DefaultDelay, so a small board keeps it short.
var smallBoard = []string{"--rows", "14", "--cols", "14"}

func playHere(term *rig.Terminal) *rig.Terminal {
	term.WaitFor("Play here")
	term.Press("Enter")
	return term
}

func TestPlayLocally(t *testing.T) {
	t.Parallel()
	play(t, playHere(netsnake(t, smallBoard...)), hjkl, point{14, 14})
}

func TestPlayLocallyUnderWine(t *testing.T) {
	t.Parallel()
	argv := rig.Wine(t, append([]string{rig.Command(t, "netsnake.exe")}, smallBoard...)...)
	play(t, playHere(rig.InTerminal(t, 80, 24, argv...)), wasd, point{14, 14})
}

func TestWrapPauseAndResume(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "50ms")
	term := netsnake(t, server.Host, server.Port, "--mode", "wrap", "--speed", "fast")
	beforeHead, farthest := regexp.MustCompile(`·(.*):>`), 0
	term.Watch("the head come round the edge", func(screen string) bool {
		found := beforeHead.FindStringSubmatch(screen)
		if found != nil {
			farthest = max(farthest, len(found[1]))
		}
		return found != nil && len(found[1]) < farthest
	})
	term.Press("p")
	term.WaitFor("Paused")
	term.Press("p")
	term.WaitFor("p pause")
	quit(t, term)
	server.WaitLog(`msg=left .* mode=wrap speed=fast`)
}

func TestOriginalServerCannotPause(t *testing.T) {
	t.Parallel()
	server := rig.OriginalServer(t, rig.Originals(t), 2*time.Second)
	term := netsnake(t, server.Host, server.Port, "--mode", "wrap")
	term.WaitFor("which has no modes or speeds")
	term.Press("p")
	term.WaitFor("which has no pause")
	quit(t, term)
}

func TestPlayOnNetsnakedUnderWine(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "150ms", "--min-delay", "150ms", "--rows", "16", "--cols", "18")
	argv := rig.Wine(t, rig.Command(t, "netsnake.exe"), server.Host, server.Port)
	play(t, rig.InTerminal(t, 80, 24, argv...), arrows, point{16, 18})
}

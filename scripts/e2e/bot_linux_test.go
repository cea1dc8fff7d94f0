package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// A machine that stalls for a tick makes a turn late, and that can be fatal. So
// the bot, like a person, gets more than one game.

func TestBotFillsTheBoardWithNoTerminal(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, strings.Fields("--rows 8 --cols 7 --cells wall=0 --transpose --keys d,s,a,w --delay 40ms")...)
	won := regexp.MustCompile(`\Ascore=270 length=30 seconds=\d+\.\d end=won\n\z`)
	var got rig.Result
	rig.WaitUntil(t, "the bot to win", func() bool {
		got = run(t, "netsnake", "--bot", server.Host, server.Port)
		t.Log(got.Stdout)
		return got.Status != 0 || won.MatchString(got.Stdout)
	})
	if got.Status != 0 || got.Stderr != "" {
		t.Errorf("got %+v", got)
	}
}

func TestBotPlaysOnTheOriginalServer(t *testing.T) {
	t.Parallel()
	server := rig.OriginalServer(t, rig.Originals(t, "-DROW=9", "-DCOL=11"), 40*time.Millisecond)
	term := netsnake(t, "--bot", server.Host, server.Port)
	var v view
	term.Watch("ten meals", func(screen string) bool {
		v.parse(screen)
		if v.over {
			playAgain(term)
		}
		return v.score >= 100
	})
	quit(t, term)
}

package e2e

import (
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// A relay connects before it passes the greeting on. With this flag, the classic
// game that begins on connecting cannot have ended by then.
const endlessListener = " --listen wrap=127.0.0.1:0"

// The round trip is five moves long.
func TestBotFillsTheBoardFromAfar(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, strings.Fields("--rows 5 --cols 6 --delay 20ms"+endlessListener)...)
	relay := rig.NewRelay(t, server.Addr(), 100*time.Millisecond, nil)
	var got rig.Result
	rig.WaitUntil(t, "the bot to win", func() bool {
		got = run(t, "netsnake", "--bot", "--mode", "solo", relay.Addr)
		t.Log(got.Stdout)
		return got.Status != 0 || strings.HasSuffix(got.Stdout, " end=won\n")
	})
	if got.Status != 0 || got.Stderr != "" {
		t.Errorf("got %+v", got)
	}
}

package e2e

import (
	"os"
	"regexp"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestLoadgen(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "500ms", "--max-players", "300")
	loadgen := func(flags ...string) rig.Result {
		return rig.Run(t, append([]string{"go", "run", "netsnake/scripts/loadgen", server.Host + ":" + server.Port, "--ramp", "0", "--time", "2s"}, flags...)...)
	}
	// That is more than one address may have.
	if got := loadgen("--games", "260"); got.Status != 0 || !regexp.MustCompile(`^260 playing, 260 started, 0 lost; [1-9]`).MatchString(got.Stdout) {
		t.Errorf("got %+v", got)
	}
	if got := loadgen("--games", "2", "--rows", "10"); got.Status != 1 || !regexp.MustCompile(`2 lost: a frame's length is 2420`).MatchString(got.Stderr) {
		t.Errorf("with the wrong board: %+v", got)
	}
}

// It checks that every server plays, and no figure.
func TestBench(t *testing.T) {
	t.Parallel()
	rig.Need(t, "cc")
	got := rig.Run(t, "go", "run", "netsnake/scripts/bench", "--games", "20", "--delay", "500ms", "--time", "2s", "--rounds", "1")
	servers := []string{"netsnaked", "floor", "goroutines"}
	if os.Getenv("NETSNAKE_ORIGINAL") != "" {
		servers = append(servers, "original")
	}
	for _, name := range servers {
		if !regexp.MustCompile(`(?m)^` + name + ` +[\d.]+ us .* 0 +0$`).MatchString(got.Stdout) {
			t.Errorf("%s has no row without losses: %+v", name, got)
		}
	}
}

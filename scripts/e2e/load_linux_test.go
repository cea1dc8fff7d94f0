package e2e

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

func TestLoadgen(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "500ms", "--max-players", "300")
	loadgen := func(flags ...string) rig.Result {
		return rig.Run(t, append([]string{rig.Command(t, "loadgen"), server.Host + ":" + server.Port, "--ramp", "0", "--time", "2s"}, flags...)...)
	}
	// That is more than one address may have.
	if got := loadgen("--games", "260"); got.Status != 0 || !regexp.MustCompile(`^260 playing, 260 started, 0 lost, 0 overdue; [1-9]`).MatchString(got.Stdout) {
		t.Errorf("got %+v", got)
	}
	if got := loadgen("--games", "2", "--rows", "10"); got.Status != 1 || !strings.Contains(got.Stderr, "2 lost: a frame's length is 2420") {
		t.Errorf("with the wrong board: %+v", got)
	}
	server.Signal(syscall.SIGSTOP)
	if got := loadgen("--games", "2"); got.Status != 1 || !strings.Contains(got.Stderr, "2 overdue: the server is silent") {
		t.Errorf("with the server stopped: %+v", got)
	}
}

// It checks that every server plays, and no figure.
func TestBench(t *testing.T) {
	t.Parallel()
	rig.Need(t, "cc")
	others := []string{"arena", "floor", "goroutines"}
	if os.Getenv("NETSNAKE_ORIGINAL") != "" {
		others = append(others, "original")
	}
	for _, other := range others {
		// That is fewer files than games, as 1,024 is by default.
		got := rig.Run(t, rig.Shell, "-c", `ulimit -Sn 80 && exec "$0" --games 100 --delay 500ms --time 1s --rounds 1 --yield=false --servers netsnaked,$1`, rig.Command(t, "bench"), other)
		if rows := `(?m)^netsnaked +[\d.]+ us .*\n` + other + ` +[\d.]+ us .*% +0 +0 +\d+$`; got.Status != 0 || !regexp.MustCompile(rows).MatchString(got.Stdout) {
			t.Errorf("%s has no row without losses: %+v", other, got)
		}
	}
}

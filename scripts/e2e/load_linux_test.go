package e2e

import (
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
	// 260 is over the server's limit for one address, so this checks that it uses many.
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

func TestLoadgenLive(t *testing.T) {
	t.Parallel()
	server := rig.Netsnaked(t, "--delay", "500ms")
	loadgen := []string{rig.Command(t, "loadgen"), server.Host + ":" + server.Port, "--live", "--games", "5", "--ramp", "0", "--time"}
	if got := rig.Run(t, append(loadgen, "3s")...); got.Status != 0 || !regexp.MustCompile(`^5 playing, 5 started, 0 lost, 0 overdue; [1-9]\d* moves confirmed, 0 jumps`).MatchString(got.Stdout) {
		t.Errorf("got %+v", got)
	}
	server.Signal(syscall.SIGSTOP)
	if got := rig.Run(t, append(loadgen, "500ms")...); got.Status != 1 || !strings.Contains(got.Stderr, "5 overdue: the server is silent") {
		t.Errorf("with the server stopped: %+v", got)
	}
}

// TestBenchLive checks what the table says of the live stream. It checks no figure.
func TestBenchLive(t *testing.T) {
	t.Parallel()
	rig.Need(t, "cc")
	got := rig.Run(t, rig.Command(t, "bench"), "--games", "20", "--delay", "500ms", "--time", "2s", "--rounds", "1", "--yield=false", "--servers", "live,floor,encrypted")
	for _, want := range []string{
		`(?m)^live +[\d.]+ us .* +- +- +- +- +[\d.]+% +0 +0 +-$`,
		`(?m)^live over floor: [\d.]+ \(.*\) of the CPU for a move, at -?\d+ B a game$`,
		`(?m)^encrypted +[\d.]+ us .* +- +- +- +- +[\d.]+% +0 +0 +-$`,
		`(?m)^encrypted over live: [\d.]+ \(.*\) of the CPU for a move, and [-+]\d+ B a game$`,
	} {
		if got.Status != 0 || !regexp.MustCompile(want).MatchString(got.Stdout) {
			t.Errorf("want %s: %+v", want, got)
		}
	}
}

// TestBench checks that every server runs and loses no game. It checks no timing.
func TestBench(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]string{{"netsnaked", "floor"}, {"arena", "goroutines"}, {"floor", "original"}} {
		servers := pair[0] + "," + pair[1]
		t.Run(servers, func(t *testing.T) {
			t.Parallel()
			for _, name := range pair {
				switch name { // skip without what the server needs
				case "floor":
					rig.Need(t, "cc")
				case "original":
					rig.Originals(t)
				}
			}
			// The soft limit on open files is below the number of games, so bench has to raise it.
			const script = `ulimit -Sn 80 && exec "$0" --games 100 --delay 500ms --time 1s --rounds 1 --yield=false --servers "$1"`
			got := rig.Run(t, rig.Shell, "-c", script, rig.Command(t, "bench"), servers)
			const noLosses = ` +[\d.]+ us .*% +0 +0 +\d+`
			if rows := `(?m)^` + pair[0] + noLosses + `\n` + pair[1] + noLosses + `$`; got.Status != 0 || !regexp.MustCompile(rows).MatchString(got.Stdout) {
				t.Errorf("want a row for each server, without losses: %+v", got)
			}
		})
	}
}

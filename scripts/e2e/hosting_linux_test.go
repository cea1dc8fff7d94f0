package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// scoreAMeal plays on a server with scoreFlags until a game has a score.
func scoreAMeal(t *testing.T, server *rig.Server, name string) (result wire.Result) {
	t.Helper()
	rig.WaitUntil(t, "a meal", func() bool {
		var err error
		result, err = scoreOnce(server, wire.Join{Name: name}, nil)
		must(t, err)
		return result.Score > 0
	})
	return result
}

func TestScoreFileIsEmptiedAndPutBack(t *testing.T) {
	rig.Parallel(t)
	dir := t.TempDir()
	server, path := startScoreServer(t, dir), filepath.Join(dir, "scores.db")
	text := readFile(t, path)
	must(t, os.Truncate(path, 0))
	for _, name := range []string{"ann", "bo"} {
		if result := scoreAMeal(t, server, name); result.Rank != 0 {
			t.Errorf("with the file empty: %+v", result)
		}
	}
	server.WaitLog(`(?s)(msg="cannot keep scores" lost=1 error="\S+ is damaged: it is empty.*){2}`)
	status, page := server.Get("/healthz")
	if lost := server.Metric("netsnake_lost_scores_total"); lost != 2 || status != http.StatusServiceUnavailable || page != "losing scores\n" {
		t.Errorf("%v scores count as lost, and /healthz says %d %q", lost, status, page)
	}

	must(t, os.WriteFile(path, []byte(text), 0o600))
	scoreAMeal(t, server, "cy")
	server.WaitLog(`level=WARN msg="reopened the leaderboard"`)
	rig.WaitUntil(t, "the score to be kept", func() bool { return len(tablesOf(t, server)) == 1 })
	if status, page := server.Get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz says %d %q", status, page)
	}
}

func TestClientThatIsStoppedGetsAWholeEnding(t *testing.T) {
	rig.ParallelWithoutSlot(t)
	server := rig.Netsnaked(t, faultFlags("--rows", "40")...)
	conn := server.DialSmallBuffer()
	time.Sleep(18 * time.Second) // the kernel gives a link up after 15 s, and counts a closed window towards that
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	send(t, conn, []byte("w\x00\x00\x00")) // typed meanwhile; a closed socket would answer with a reset
	readToEnd(t, conn)
}

func TestConnectionRateFlag(t *testing.T) {
	rig.Parallel(t)
	for flags, want := range map[string]string{
		"":                                   "64",
		"--max-per-addr 1":                   "64",
		"--max-per-addr 4000":                "1000",
		"--max-per-addr 0":                   "0",
		"--max-per-addr 0 --max-conn-rate 5": "5",
		"--max-conn-rate 0":                  "0",
	} {
		if got := rig.Netsnaked(t, strings.Fields(flags)...).WaitLog(`msg=limits .* max_conn_rate=(\d+)\n`)[1]; got != want {
			t.Errorf("netsnaked %s: the rate is %s, want %s", flags, got, want)
		}
	}
	wantOneLine(t, run(t, "netsnaked", "--max-conn-rate", "-1"), 2, `netsnaked: --max-conn-rate -1: must not be negative`)
}

func TestOneAddressConnectsTooFast(t *testing.T) {
	rig.Parallel(t)
	server, began := rig.Netsnaked(t, "--http", "127.0.0.1:0", "--max-conn-rate", "1"), time.Now()
	const attempts = 1000
	for range attempts {
		server.Dial().Close()
	}
	rig.WaitUntil(t, "the refusals", func() bool {
		return server.Metric(`netsnake_refusals_total{reason="rate"}`) >= attempts-11-time.Since(began).Seconds()
	})
	log := server.WaitLog(`(?s).*level=WARN msg=refused \S+ limit=rate.*`)[0]
	if lines := strings.Count(log, "\n"); lines > 60+3*int(time.Since(began).Seconds()) {
		t.Errorf("the log has %d lines", lines)
	}
}

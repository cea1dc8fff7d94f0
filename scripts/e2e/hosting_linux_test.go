package e2e

import (
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

func TestConnectionRateFlag(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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

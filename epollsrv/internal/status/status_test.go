package status

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"netsnake/epollsrv"
)

func stats() epollsrv.Stats {
	return epollsrv.Stats{
		Players: 1, Connections: 2, MaxPlayers: 3, Frames: 4, SkippedFrames: 5, RefusedFull: 6, RefusedAddress: 7,
		Throttled: 8, BadMessages: 9, Stalled: 10, Panics: 11, AcceptErrors: 12, DroppedLogs: 13, Rooms: 17, LostScores: 18, RefusedRate: 19,
		Ticks: 15, LateSeconds: 0.016, TicksWithin: map[time.Duration]int64{time.Millisecond: 14},
	}
}

func TestMetrics(t *testing.T) {
	page := httptest.NewRecorder()
	routes(Source{Stats: stats}, false).ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	got := "\n"
	for line := range strings.Lines(page.Body.String()) {
		if sample, ours := strings.CutPrefix(line, "netsnake_"); ours {
			got += sample
		}
	}
	const want = `
accept_errors_total 12
connections 2
dropped_log_records_total 13
drops_total{reason="message"} 9
drops_total{reason="panic"} 11
drops_total{reason="stalled"} 10
frames_total 4
lost_scores_total 18
max_players 3
players 1
refusals_total{reason="address"} 7
refusals_total{reason="players"} 6
refusals_total{reason="rate"} 19
rooms 17
skipped_frames_total 5
throttled_clients_total 8
tick_lateness_seconds_bucket{le="0.001"} 14
tick_lateness_seconds_bucket{le="+Inf"} 15
tick_lateness_seconds_sum 0.016
tick_lateness_seconds_count 15
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

package status

import (
	"github.com/prometheus/client_golang/prometheus"

	"netsnake/epollsrv"
)

// A collector turns one reading of a server's Stats into metrics. Their names
// are a promise: docs/monitoring.md lists them.
type collector func() epollsrv.Stats

func (c collector) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(c, out) }

func (c collector) Collect(out chan<- prometheus.Metric) {
	describe := func(name, help string, labels ...string) *prometheus.Desc {
		return prometheus.NewDesc("netsnake_"+name, help, labels, nil)
	}
	gauge := func(name, help string, value int) {
		out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.GaugeValue, float64(value))
	}
	counter := func(name, help string, value int64) {
		out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.CounterValue, float64(value))
	}
	byReason := func(name, help string, values map[string]int64) {
		for reason, value := range values {
			out <- prometheus.MustNewConstMetric(describe(name, help, "reason"), prometheus.CounterValue, float64(value), reason)
		}
	}

	s := c()
	gauge("players", "Players and spectators.", s.Players)
	gauge("rooms", "Duels, arenas and worlds.", s.Rooms)
	gauge("max_players", "The limit on players and spectators.", s.MaxPlayers)
	gauge("connections", "Open connections, with those that are being refused or closed.", s.Connections)
	counter("frames_total", "Frames sent.", s.Frames)
	counter("skipped_frames_total", "Frames left out for a slow reader.", s.SkippedFrames)
	byReason("refusals_total", "Clients that got no game.", map[string]int64{"players": s.RefusedFull, "address": s.RefusedAddress, "rate": s.RefusedRate})
	byReason("drops_total", "Clients that were sent away.", map[string]int64{"message": s.BadMessages, "stalled": s.Stalled, "panic": s.Panics})
	counter("throttled_clients_total", "Clients whose input came too fast, and was made to wait.", s.Throttled)
	counter("lost_scores_total", "Scores that could not be written to the leaderboard.", s.LostScores)
	counter("accept_errors_total", "Failures to accept a connection.", s.AcceptErrors)
	counter("dropped_log_records_total", "Log records that were discarded because the log was slow.", s.DroppedLogs)

	buckets := map[float64]uint64{}
	for bound, ticks := range s.TicksWithin {
		buckets[bound.Seconds()] = uint64(ticks)
	}
	out <- prometheus.MustNewConstHistogram(describe("tick_lateness_seconds", "Time from a tick's deadline until it is played."),
		uint64(s.Ticks), s.LateSeconds, buckets)
}

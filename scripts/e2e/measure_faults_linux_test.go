package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

const outageLength = 20 * time.Second

func faultTable() measurementTable {
	return measurementTable{
		heading: "fault in a solo game, at 200 ms\tclient noticed\tserver noticed\tfrom its end to the countdown\tscore before, at the end\tturns landed since\trank",
		rows: []measurement{
			{"a reset", func(t *testing.T, _ time.Time) string {
				s, relay := seatBehindRelay(t, isolatedServer(t, topSpeedServer), typicalRoundTrip)
				return measureFault(s, func() (undo func()) {
					relay.Reset()
					return func() {}
				})
			}},
			{"a 20 s outage", func(t *testing.T, _ time.Time) string {
				s, route := seatOnRoute(t, isolatedServer(t, topSpeedServer), typicalRoundTrip)
				return measureFault(s, func() (undo func()) {
					route.SetLoss(100)
					ends := time.Now().Add(outageLength)
					return func() {
						time.Sleep(time.Until(ends))
						route.SetLoss(0)
					}
				})
			}},
			{"a change of address", func(t *testing.T, _ time.Time) string {
				s, route := seatOnRoute(t, isolatedServer(t, topSpeedServer), typicalRoundTrip)
				return measureFault(s, func() (undo func()) {
					moved := route.ChangeAddress()
					return func() { s.server.WaitLog("msg=resumed .*from=" + regexp.QuoteMeta(moved) + ":") }
				})
			}},
		},
	}
}

func measureFault(s *seat, fault func() (undo func())) string {
	t := s.t
	var client, server time.Duration
	r, ok := interrupt(s, topSpeedClient+" --name ann", func(g *screenGame) {
		undo := fault()
		began := time.Now()
		// This asks more often than rig.WaitUntil would, since it takes the time.
		for ; client == 0 && time.Since(began) < outageLength; time.Sleep(5 * time.Millisecond) {
			if strings.Contains(g.player.Game().Screen, reconnectingText) {
				client = time.Since(began)
			}
		}
		logged, err := time.Parse(time.RFC3339, s.server.WaitLog(`time=(\S+) .*msg="link lost"`)[1])
		must(t, err)
		server = max(logged.Sub(began), 0)
		undo()
	})
	if !ok {
		t.Fatalf("the game did not last, or was too slow: %+v\n%s", r.served.Result, r.seen.Screen)
	}
	r.checkSameGame(t)
	rig.WaitUntil(t, "ann on the leaderboard", func() bool { return isRanked(t, s.server, "ann", r.served.Result.Score) })
	return fmt.Sprintf("%.2f s\t%.2f s\t%.2f s\t%d, %d\t%d of %d\t%d", client.Seconds(), server.Seconds(), r.back.Seconds(),
		r.before.Snake.Score, r.served.Result.Score, r.after.Landed, r.after.Turns, r.served.Result.Rank)
}

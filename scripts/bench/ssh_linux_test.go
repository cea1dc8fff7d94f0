package main_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

var sessionsToMeasure = flag.Int("sessions", 500, "the `number` of SSH sessions in TestMeasureSSH's world")

// TestMeasureSSH prints what sessions cost, and how late their screens are. It then upgrades the server
// under them. It judges only what no busy machine could excuse: memory, and a session or a game that is lost.
func TestMeasureSSH(t *testing.T) {
	if *measureFor == 0 {
		t.Skip("this takes a minute or more, and needs -measure")
	}
	t.Run("solo", func(t *testing.T) { measureSSH(t, wire.Solo, 10) })
	t.Run("world", func(t *testing.T) { measureSSH(t, wire.World, *sessionsToMeasure) })
}

func measureSSH(t *testing.T, mode wire.Mode, sessions int) {
	const maxMemory, settle, upgrades = 600_000, 5 * time.Second, 3
	dir := t.TempDir()
	in := rig.Netsnaked(t, "--data", dir, "--http", "127.0.0.1:0", "--listen-proxy", "127.0.0.1:0")
	g := rig.NetsnakeSSH(t, t.TempDir(), "--server-proxy", in.WaitLog(`msg=listening .*\n.*msg=listening addr=(\S+) `)[1])
	idle, loadBefore := g.Proc().Memory(), loadAverage(t)
	crowd := startCrowd(t, g, slices.Repeat([]string{string(mode)}, sessions)...)
	time.Sleep(settle)

	heard := hearNotices(t, in, mode)
	cpu, start, peak := g.Proc().CPU(), time.Now(), 0
	for _, m := range crowd {
		m.screenBytes.Store(0)
		m.wireBytes.Store(0)
		m.frames.Store(0)
	}
	var lags []time.Duration
	var unseen int
	for i := 0; time.Since(start) < *measureFor; i++ {
		letter := noticeLetters[i%len(noticeLetters)]
		var sent time.Time
		if heard != nil {
			rig.Output(t, rig.Command(t, "netsnaked"), "admin", "--data", dir, "say", string(noticeOf(letter)))
			sent = rig.Receive(t, heard)
		}
		time.Sleep(2 * time.Second)
		peak = max(peak, g.Proc().Memory())
		for _, m := range crowd {
			if shown := m.takeNotice(letter); !shown.IsZero() {
				lags = append(lags, max(shown.Sub(sent), 0).Round(time.Millisecond))
			} else {
				unseen++
			}
		}
	}
	seconds := time.Since(start).Seconds()
	var screenBytes, wireBytes, most, frames int64
	for _, m := range crowd {
		frames += m.frames.Load()
		screenBytes, wireBytes, most = screenBytes+m.screenBytes.Load(), wireBytes+m.wireBytes.Load(), max(most, m.screenBytes.Load())
	}
	fmt.Printf("%d sessions in %s, at a load average of %s before and %s after\n", sessions, mode, loadBefore, loadAverage(t))
	fmt.Printf("  bytes a second to a screen: mean %.0f, most %.0f; with SSH's own: mean %.0f; in %.1f frames\n",
		float64(screenBytes)/seconds/float64(sessions), float64(most)/seconds, float64(wireBytes)/seconds/float64(sessions), float64(frames)/seconds/float64(sessions))
	if heard == nil {
		return
	}
	fmt.Printf("  gateway: %.2f cores, and at most %d KB for a session, above %d KB idle\n", (g.Proc().CPU()-cpu).Seconds()/seconds, (peak-idle)/sessions/1000, idle/1000)
	late := len(slices.DeleteFunc(slices.Clone(lags), func(lag time.Duration) bool { return lag <= wire.SharedDelay }))
	fmt.Printf("  behind a direct client: median %v, p99 %v, most %v; of %d, %d were over a tick; %d more were not shown\n",
		percentile(lags, 50), percentile(lags, 99), percentile(lags, 100), len(lags), late, unseen)
	if peak-idle > maxMemory*sessions {
		t.Errorf("that is over %d bytes for a session", maxMemory)
	}

	for range upgrades {
		fmt.Printf("  an upgrade paused the games for %v\n", in.Upgrade())
		time.Sleep(settle)
	}
	players := int(in.Metric("netsnake_players")) - 1 // the direct client
	fmt.Printf("  after them, %d sessions have ended, and the server has %d players\n", countEnded(crowd), players)
	if countEnded(crowd) > 0 || players < sessions { // there can be more, while a link that timed out is being replaced
		t.Error("the upgrades lost some")
	}
}

// hearNotices watches a world straight from the server, and delivers the time of each notice. For another mode it returns nil.
func hearNotices(t *testing.T, server *rig.Server, mode wire.Mode) <-chan time.Time {
	if mode != wire.World {
		return nil
	}
	conn, heard := server.Dial(), make(chan time.Time, 1)
	must(t, conn.SetDeadline(time.Time{}))
	_, err := conn.Write(greeting(wire.Watch{Mode: mode}))
	must(t, err)
	decoder := wire.NewDecoder(conn)
	go func() {
		for {
			_, message, err := decoder.Receive()
			if err != nil {
				return
			}
			if _, ok := message.(wire.Notice); ok {
				heard <- time.Now()
			}
		}
	}()
	server.WaitLog(`msg=watching`)
	return heard
}

func loadAverage(t *testing.T) string {
	text, err := os.ReadFile("/proc/loadavg")
	must(t, err)
	return strings.Fields(string(text))[0]
}

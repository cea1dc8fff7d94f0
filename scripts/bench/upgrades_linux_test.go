package main_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

var upgradesToMeasure = flag.Int("upgrades", 0, "run TestMeasureUpgrades, with this `number` of them")

// mixedLoad is the flags of the load generators that play 5,000 games together.
var mixedLoad = []string{"--games 2000", "--games 1500 --live", "--games 500 --arena 5", "--games 1000 --world"}

// TestMeasureUpgrades prints each pause, and the server's memory and descriptors after it. It judges only that no game is lost.
func TestMeasureUpgrades(t *testing.T) {
	if *upgradesToMeasure == 0 {
		t.Skip("this takes a minute, and needs -upgrades")
	}
	const ramp, interval = 4 * time.Second, 2 * time.Second
	client, loadgen := filepath.Join(rig.Originals(t), "client"), rig.Command(t, "loadgen")
	in := rig.Netsnaked(t, "--http", "127.0.0.1:0")
	length := time.Duration(*upgradesToMeasure+2) * (interval + time.Second)
	var loads []*rig.Process
	for _, flags := range mixedLoad {
		loads = append(loads, rig.Start(t, append([]string{"nice", "-n", "19", loadgen, in.Host + ":" + in.Port, "--ramp", ramp.String(), "--time", length.String()}, strings.Fields(flags)...)...))
	}
	for _, load := range loads { // each has a session of its own, and where the kernel groups by those, nice has no effect
		_ = os.WriteFile(fmt.Sprintf("/proc/%d/autogroup", load.Proc()), []byte("19"), 0)
	}
	time.Sleep(ramp + interval)
	gaps := make(chan time.Duration, 1)
	go func() { gaps <- shortestGap(in, length-2*interval) }()

	original, games := rig.Start(t, client, in.Host, in.Port, "3"), 0
	var pauses []time.Duration
	fmt.Println("upgrade  pause  players  memory  descriptors")
	for pause := time.Duration(0); ; pause = in.Upgrade() {
		time.Sleep(interval)
		pauses = append(pauses, pause)
		fmt.Printf("%7d %6v %8.0f %4.1f MB %12d\n", len(pauses)-1, pause, in.Metric("netsnake_players"), float64(in.Proc().Memory())/1e6, len(in.Proc().Files()))
		if original.Exited() {
			if got := original.Wait(); !strings.Contains(got.Stdout, " 0 faults") {
				t.Errorf("the C client: %+v", got)
			}
			original, games = rig.Start(t, client, in.Host, in.Port, "3"), games+1
		}
		if len(pauses)-1 == *upgradesToMeasure {
			break
		}
	}
	if slices.ContainsFunc(loads, (*rig.Process).Exited) {
		t.Error("a load ended before the upgrades did")
	}
	for i, load := range loads {
		got := load.Wait()
		fmt.Printf("%s: %s", mixedLoad[i], got.Stdout)
		if !strings.Contains(got.Stdout, " 0 lost, 0 overdue") || !strings.Contains(got.Stdout, " 0 jumps") && !strings.Contains(mixedLoad[i], "world") {
			t.Errorf("%s: %.2000s", mixedLoad[i], got.Stderr)
		}
	}
	fmt.Printf("longest pause %v, shortest time between two moves %v, %d whole games of the C client\n", slices.Max(pauses), <-gaps, games)
}

// shortestGap plays a game that cannot end, and returns the shortest time between two of its frames.
func shortestGap(server *rig.Server, length time.Duration) (shortest time.Duration) {
	conn := server.Dial()
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(length))
	_, _ = conn.Write(greeting(wire.Join{Mode: wire.Wrap}))
	decoder, shortest := wire.NewDecoder(conn), length
	for frames, last := 0, time.Now(); ; frames, last = frames+1, time.Now() {
		if _, err := decoder.Next(); err != nil {
			return shortest
		} else if frames > 2 { // joining brings a frame of its own
			shortest = min(shortest, time.Since(last))
		}
	}
}

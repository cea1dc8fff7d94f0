package main_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
)

// TestMeasureTerminal prints what a busy world costs a terminal of 80x24 with 256 colours.
// It fails if the mean is over budget, or if the client ever clears the screen, which would flicker.
func TestMeasureTerminal(t *testing.T) {
	if *measureFor == 0 {
		t.Skip("this takes a minute or more, and needs -measure")
	}
	const crowd, budget = 40, 15_000
	server := rig.Netsnaked(t, "--listen", "world=127.0.0.1:0")
	addr, client := server.Addr(), rig.Command(t, "netsnake")
	for i := range crowd {
		const untilStopped = `while "$@" >/dev/null; do :; done`
		rig.Start(t, rig.Shell, "-c", untilStopped, "sh", client, addr, "--mode", "world", "--bot", "--name", fmt.Sprint("player ", i))
	}
	far, _ := seatBehindRelay(t, server, typicalRoundTrip)
	for name, argv := range map[string][]string{
		"nearby":         {client, addr},
		"200 ms away":    {client, far.addr},
		"with patterns":  {client, addr, "--patterns"},
		"with no colour": {client, addr, "--no-color"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rates := terminalRates(t, append(argv, "--mode", "world", "--bot"))
			total := 0
			for _, rate := range rates {
				total += rate
			}
			fmt.Printf("%-15s mean %5.1f KB/s, busiest second %5.1f KB, of %d seconds\n", name, float64(total)/float64(len(rates))/1000, float64(slices.Max(rates))/1000, len(rates))
			if total > budget*len(rates) {
				t.Errorf("that is over %d bytes a second", budget)
			}
		})
	}
}

// terminalRates returns the bytes that a client writes in each second after its first.
func terminalRates(t *testing.T, argv []string) []int {
	terminal, _ := rig.OnPty(t, argv...)
	rates, start := make([]int, *measureFor/time.Second+1), time.Now()
	for b := make([]byte, 1<<16); ; {
		n, err := terminal.Read(b)
		must(t, err)
		second := int(time.Since(start) / time.Second)
		if second >= len(rates) {
			return rates[1:]
		}
		rates[second] += n
		if second > 0 && bytes.Contains(b[:n], []byte("\x1b[2J")) {
			t.Errorf("the screen was cleared in second %d", second)
		}
		if bytes.Contains(b[:n], []byte("Enter")) { // the snake has crashed
			_, _ = terminal.WriteString("r\r")
		}
	}
}

package e2e

import (
	"bufio"
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"netsnake/scripts/internal/rig"
)

// The tests here aim a signal at the moment when a program changes how it takes that signal. Each try
// only may hit it. They keep a core busy, so they do not run beside the others.

// repeatUntilStopped calls do again and again.
func repeatUntilStopped(do func()) (stop func()) {
	var stopped atomic.Bool
	var repeating sync.WaitGroup
	repeating.Go(func() {
		for !stopped.Load() {
			do()
		}
	})
	return func() {
		stopped.Store(true)
		repeating.Wait()
	}
}

// Each key raises SIGIO, since termbox asks for that.
func TestKeysAsItStartsDoNotKillTheClient(t *testing.T) {
	for try := range rig.Cases(100) {
		t.Run(fmt.Sprint(try), func(t *testing.T) {
			window, kill := rig.OnPty(t, commandLine(t)...)
			defer repeatUntilStopped(func() { _, _ = window.WriteString("z") })()
			defer kill() // first, since a write may be waiting for room
			drawn := make(chan bool, 1)
			go func() { drawn <- regexp.MustCompile("Quit").MatchReader(bufio.NewReader(window)) }()
			if !rig.Receive(t, drawn) {
				t.Error("it went without drawing its menu")
			}
		})
	}
}

func TestOrdersDuringAnUpgradeDoNotKillTheServer(t *testing.T) {
	for try := range rig.Cases(30) {
		t.Run(fmt.Sprint(try), func(t *testing.T) {
			server := rig.Netsnaked(t)
			defer repeatUntilStopped(func() { server.Signal(syscall.SIGUSR2) })()
			server.WaitLog("msg=upgraded")
		})
	}
}

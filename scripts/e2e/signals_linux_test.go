package e2e

import (
	"bufio"
	"fmt"
	"strings"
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
		window, kill := rig.OnPty(t, commandLine(t)...)
		stopTyping := repeatUntilStopped(func() { _, _ = window.WriteString("z") })
		words, drawn := bufio.NewScanner(window), false
		words.Split(bufio.ScanWords)
		for !drawn && words.Scan() {
			drawn = strings.Contains(words.Text(), "Quit")
		}
		kill()
		stopTyping()
		if !drawn {
			t.Fatalf("at try %d, it went without drawing its menu: %v", try, words.Err())
		}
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

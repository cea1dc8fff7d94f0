package e2e

import (
	"math"
	"math/cmplx"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

// Each sound has a note that neither of the others has.
const (
	musicHertz    = 659.3  // E5
	eatHertz      = 1568.0 // G6
	gameOverHertz = 311.1  // D#4
)

// hasPitch reports whether a pitch is clearly there in any 50 ms of samples.
func hasPitch(samples []int16, hertz float64) bool {
	const window, loud = rig.SampleRate / 20, 0.055 * math.MaxInt16
	turn := cmplx.Rect(1, 2*math.Pi*hertz/rig.SampleRate)
	for ; len(samples) >= window; samples = samples[window/2:] {
		var sum complex128
		for _, sample := range samples[:window] {
			sum = sum*turn + complex(float64(sample), 0)
		}
		if 2*cmplx.Abs(sum)/window > loud {
			return true
		}
	}
	return false
}

// scriptedServer repeats a frame until it is given a meal or the end to send.
func scriptedServer(t *testing.T) (addr string, inject chan<- []byte) {
	t.Helper()
	script := make(chan []byte, 1000) // so that a test never waits for a client that has gone
	return mockServer(t, func(conn net.Conn) {
		for err := error(nil); err == nil; {
			select {
			case b := <-script:
				_, err = conn.Write(b)
			case <-time.After(100 * time.Millisecond):
				_, err = conn.Write(frameAt(8))
			}
		}
	}), script
}

func meal() []byte {
	b := frameAt(8)
	b[len(b)-4] = 1
	return b
}

func testSound(t *testing.T, client ...string) {
	sink := rig.NewAudioSink(t)
	start := func(flag string) (*rig.Terminal, chan<- []byte) {
		addr, inject := scriptedServer(t)
		term := rig.InTerminal(t, 80, 24, slices.Concat([]string{rig.Env, sink.Env}, client, []string{flag, addr})...)
		term.WaitFor("Score")
		return term, inject
	}
	seconds := func(n int) func([]int16) bool {
		return func(samples []int16) bool { return len(samples) > n*rig.SampleRate }
	}

	term, inject := start("--mute")
	inject <- meal()
	sink.WaitFor("a second of play", seconds(1))
	inject <- wire.AppendWord(nil, wire.GameOver)
	term.WaitFor("Game over")
	sink.WaitFor("two seconds more", seconds(2))
	quit(t, term)
	if samples := sink.Recording(); slices.Max(samples) != 0 || slices.Min(samples) != 0 {
		t.Fatal("there is sound under --mute")
	}

	term, inject = start("--mute=false")
	sink.WaitFor("the music", func(samples []int16) bool { return hasPitch(samples, musicHertz) })
	sink.WaitFor("a second more", seconds(1))
	if hasPitch(sink.Recording(), eatHertz) {
		t.Error("the eat sound came before a meal")
	}
	meals := 0
	sink.WaitFor("the eat sound", func(samples []int16) bool {
		if len(samples)/rig.SampleRate >= meals { // a stalled machine can lose one
			inject <- meal()
			meals++
		}
		return hasPitch(samples, eatHertz)
	})
	if hasPitch(sink.Recording(), gameOverHertz) {
		t.Error("the game-over tune came in play")
	}
	inject <- wire.AppendWord(nil, wire.GameOver)
	sink.WaitFor("the game-over tune", func(samples []int16) bool { return hasPitch(samples, gameOverHertz) })
	sink.WaitFor("a second of silence", func(samples []int16) bool {
		last := samples[max(len(samples)-rig.SampleRate, 0):]
		return len(last) == rig.SampleRate && slices.Max(last) == 0
	})
	quit(t, term)
}

func TestSound(t *testing.T) {
	t.Parallel()
	testSound(t, rig.Command(t, "netsnake"))
}

func TestSoundUnderWine(t *testing.T) {
	t.Parallel()
	testSound(t, rig.Wine(t, rig.Command(t, "netsnake.exe"))...)
}

func TestPlayerProgramsThatFailOrHangGoUnnoticed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, script := range map[string]string{"paplay": "echo noise; echo noise >&2; exit 1", "aplay": `echo $$ >"$0.pid"; exec /bin/sleep 120`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	term, keys := staticGame(t, "PATH="+dir, "--mute=false", "--classic")
	var pid []byte
	term.Watch("the second program to start", func(string) bool {
		pid, _ = os.ReadFile(filepath.Join(dir, "aplay.pid"))
		return len(pid) > 0
	})
	term.Press("Up")
	if rig.Receive(t, keys) != 'w' || strings.Contains(term.Screen(), "noise") {
		t.Errorf("no key, or a program's output on:\n%s", term.Screen())
	}
	quit(t, term)
	rig.WaitGone(t, string(pid))
}

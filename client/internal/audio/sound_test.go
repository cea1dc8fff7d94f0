package audio

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"netsnake/client/internal/panics"
)

func TestPitches(t *testing.T) {
	for name, want := range map[string]float64{"A4": 440, "C4": 261.63, "F#4": 369.99, "B2": 123.47, "G6": 1567.98, ".": 0} {
		if got := pitch(name); math.Abs(got-want) > 0.01 {
			t.Errorf("%s is %.2f Hz, want %.2f", name, got, want)
		}
	}
}

func TestTunesAreInStepAndNeverClipOrClick(t *testing.T) {
	peak := func(notes tune) (peak float64) {
		for _, v := range notes {
			if len(v.steps)*v.stepSize != notes.length() {
				t.Errorf("voices of %d and %d samples", len(v.steps)*v.stepSize, notes.length())
			}
		}
		if first, last := notes.sample(0), notes.sample(notes.length()-1); max(math.Abs(first), math.Abs(last)) > 0.001 {
			t.Errorf("a tune starts at %f and ends at %f", first, last)
		}
		for at := range notes.length() {
			peak = max(peak, math.Abs(notes.sample(at)))
		}
		return peak
	}
	background := peak(music)
	for e, effect := range effects {
		if p := peak(effect); p < 0.1 || p+background >= 1 {
			t.Errorf("effect %d peaks at %.2f, and the music at %.2f", e, p, background)
		}
	}
}

// A speaker takes whatever it is given at once, unless it is broken.
type speaker struct {
	broken              bool
	opened, open, heard atomic.Int32 // heard counts chunks that are not silence
}

func (s *speaker) device(context.Context) (io.WriteCloser, error) {
	s.opened.Add(1)
	s.open.Add(1)
	return s, nil
}

func (s *speaker) Write(chunk []byte) (int, error) {
	if s.broken {
		return 0, errors.New("broken")
	}
	if slices.Max(chunk) > 0 {
		s.heard.Add(1)
	}
	return len(chunk), nil
}

func (s *speaker) Close() error {
	s.open.Add(-1)
	return nil
}

func TestDeviceIsHeldOnlyWhileThereIsSound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken, s := &speaker{broken: true}, &speaker{}
		p := Start([]Device{broken.device, s.device}, panics.NewCatcher())
		defer p.Close()
		want := func(when string, opened, open, atLeast, atMost int32) {
			t.Helper()
			time.Sleep(2 * time.Second)
			if heard := s.heard.Swap(0); s.opened.Load() != opened || s.open.Load() != open || heard < atLeast || heard > atMost {
				t.Errorf("%s: opened %d times, %d open, %d chunks heard", when, s.opened.Load(), s.open.Load(), heard)
			}
		}
		p.Play(Eat)
		want("muted", 0, 0, 0, 0)
		p.Set(Effects)
		want("in the menu", 0, 0, 0, 0)
		p.Play(Eat)
		want("after an effect", 1, 0, 8, 8) // of 9, since the broken one took the first
		p.Set(Music)
		want("with music, paced by the clock", 2, 1, 100, 150)
		p.Play(Lose)
		p.Set(Muted)
		want("muted in mid-tune", 2, 0, 0, 1)
	})
}

func TestNoDeviceIsTriedSeldomAndNeverWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := &speaker{broken: true}
		p := Start([]Device{broken.device}, panics.NewCatcher())
		p.Set(Music)
		for range 250 {
			p.Play(Eat)
			time.Sleep(100 * time.Millisecond)
		}
		began := time.Now()
		p.Close()
		if broken.opened.Load() != 3 || time.Since(began) != 0 {
			t.Errorf("tried %d times in 25 s, and closing took %v", broken.opened.Load(), time.Since(began))
		}
	})
}

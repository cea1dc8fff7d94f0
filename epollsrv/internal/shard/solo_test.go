package shard

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"netsnake/game"
	"netsnake/wire"
)

func TestKeys(t *testing.T) {
	for name, test := range map[string]struct {
		keys []int32
		want string
	}{
		"none":                    {nil, "right right"},
		"two in one tick":         {[]int32{'w', 'a'}, "up left left"},
		"a reversal":              {[]int32{'a'}, "right right"},
		"twenty in one tick":      {slices.Repeat([]int32{'w', 'd'}, 10), "up right up up up"},
		"caps lock":               {[]int32{'W'}, "up"},
		"conio arrows":            {[]int32{224, 80, 224, 75}, "down left"},
		"unknown words":           {[]int32{0, -1, wire.GameOver, 'x', 'w' | 1<<24, 'w' << 8}, "right right"},
		"a flood":                 {slices.Repeat([]int32{'d', 'a', 7}, 10_000), "right right"},
		"a key behind that flood": {append(slices.Repeat([]int32{'d', 'a', 7}, 10_000), 's'), "down down"},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, config())
			m.input(words(test.keys...), 0, nil)
			ticks := len(strings.Fields(test.want))
			if got := m.moves(ticks); got != test.want {
				t.Errorf("the snake went %s, want %s", got, test.want)
			}
			if got, want := m.deadline(), time.Duration(ticks+1)*delay; got != want || m.Snake().Score != 0 {
				t.Errorf("the next tick is at %v with score %d, want %v and 0", got, m.Snake().Score, want)
			}
		})
	}
}

func TestSplitKeysPlayLikeWholeOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, split := start(t, config()), start(t, config())
		for !whole.over() {
			keys := words(rapid.SliceOfN(rapid.SampledFrom([]int32{'w', 'a', 's', 'd', -1}), 0, 4).Draw(t, "keys")...)
			for word := range slices.Chunk(keys, 4) {
				whole.input(word, 0, nil)
			}
			for part := range slices.Chunk(keys, rapid.IntRange(1, 16).Draw(t, "bytes a read")) {
				split.input(part, 0, nil)
			}
			whole.step()
			split.step()
			if !bytes.Equal(whole.output(), split.output()) {
				t.Fatalf("the games differ: %+v and %+v", whole.Snake(), split.Snake())
			}
		}
	})
}

func TestInputReportsEachWord(t *testing.T) {
	got := map[int32]bool{}
	start(t, config()).input(words('a', 'w', 9), 0, func(word int32, turned bool) { got[word] = turned })
	if diff := cmp.Diff(map[int32]bool{'a': false, 'w': true, 9: false}, got); diff != "" {
		t.Error(diff)
	}
}

func TestDeadlines(t *testing.T) {
	const ms = time.Millisecond
	m := start(t, config())
	m.frame()
	for _, tick := range []struct {
		why       string
		now, next time.Duration
		frames    int
	}{
		{"early", 99 * ms, 100 * ms, 0},
		{"on time", 100 * ms, 200 * ms, 1},
		{"late, which must not add up", 230 * ms, 300 * ms, 1},
		{"after a stall", 2345 * ms, 2445 * ms, 1},
		{"again, with no catching up", 2345 * ms, 2445 * ms, 0},
	} {
		m.shard.Tick(tick.now)
		if frames, _ := m.take(); len(frames) != tick.frames || m.deadline() != tick.next {
			t.Errorf("%s: %d frames and then %v, want %d and %v", tick.why, len(frames), m.deadline(), tick.frames, tick.next)
		}
	}
	if got := m.Snake().Head.Col; got != 8+3 {
		t.Errorf("the head is in column %d, want three steps from column 8", got)
	}
}

func TestRoundingIsNoStallAtTheShortestDelay(t *testing.T) {
	c := config()
	c.Delay, c.MinDelay = time.Millisecond, time.Millisecond
	m := start(t, c)
	m.shard.Tick(1900 * time.Microsecond)
	if m.deadline() != 2*time.Millisecond {
		t.Errorf("the second tick is due at %v, want 2ms", m.deadline())
	}
}

func TestFatalMoveHasNoFrame(t *testing.T) {
	m := start(t, config())
	m.input(words('w'), 0, nil)
	m.moves(10)
	m.step()
	if frames, over := m.take(); len(frames) != 0 || !over || m.Snake().Fate != game.HitWall {
		t.Errorf("got %d frames, game over %t and %v, want only a game over at the wall", len(frames), over, m.Snake().Fate)
	}
	m.step()
	m.end(wire.Stopping, "")
	if out := m.output(); len(out) != 0 {
		t.Errorf("%d bytes follow the game over", len(out))
	}
}

func TestWholeGameToAWin(t *testing.T) {
	c := tourConfig()
	c.Delay, c.MinDelay = 300*time.Millisecond, 80*time.Millisecond
	m := start(t, c)
	last := m.frame()
	for !m.over() {
		now := m.deadline()
		m.tour()
		frames, over := m.take()
		if len(frames) != 1 || over != m.over() {
			t.Fatalf("got %d frames and game over %t with %+v", len(frames), over, m.Snake())
		}
		f := frames[0]
		if f.Ate != (f.Score == last.Score+10) || f.Delay != max(300-f.Score, 80) {
			t.Fatalf("score %d then %d, with ate %t and delay %d", last.Score, f.Score, f.Ate, f.Delay)
		}
		if wait := m.deadline() - now; !over && wait.Milliseconds() != int64(f.Delay) {
			t.Fatalf("the frame promises %d ms, and the next tick is in %v", f.Delay, wait)
		}
		last = f
	}
	if want := slices.Repeat([]int32{1}, 30); !slices.Equal(last.Cells, want) || last.Score != 270 {
		t.Errorf("the last frame has score %d and the map %v, want 270 and a full board", last.Score, last.Cells)
	}
}

func TestSkippedFramesKeepTheMeal(t *testing.T) {
	m := start(t, tourConfig())
	for !m.Snake().Ate {
		m.tour()
	}
	for m.Snake().Ate {
		m.tour()
	}
	if f := m.frame(); !f.Ate || int(f.Score) != m.Snake().Score || int(f.HeadY) != m.Snake().Head.Col {
		t.Errorf("got %+v, want the newest frame with the ate flag", f)
	}
	m.tour()
	if f := m.frame(); f.Ate != m.Snake().Ate {
		t.Errorf("the next frame has ate %t", f.Ate)
	}
}

func TestSlowReaderGetsTheLastFrameBeforeTheEnd(t *testing.T) {
	m := start(t, config())
	for !m.over() {
		m.step()
	}
	if frames, over := m.take(); len(frames) != 1 || frames[0].HeadY != 29 || !over {
		t.Errorf("got %d frames and game over %t, want the one at the wall and then the end", len(frames), over)
	}
}

func TestOnlyASeedMakesGamesAlike(t *testing.T) {
	distinct := func(c *Config) int {
		firsts := map[string]bool{}
		for range 20 {
			m := start(t, c)
			firsts[string(m.output())] = true
		}
		return len(firsts)
	}
	c := config()
	seeded := distinct(c)
	c.Seed = nil
	if unseeded := distinct(c); seeded != 1 || unseeded == 1 {
		t.Errorf("20 games began in %d ways with a seed, and in %d without", seeded, unseeded)
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	m := start(t, config())
	circle, n := words('w', 'a', 's', 'd'), 0
	allocations := testing.AllocsPerRun(100, func() {
		m.input(circle[n%4*4:][:4], 0, nil)
		m.step()
		m.output()
		n++
	})
	if allocations != 0 || m.over() {
		t.Errorf("%v allocations a tick, and the snake is %v", allocations, m.Snake().Fate)
	}
}

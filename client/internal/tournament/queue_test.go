package tournament

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestABotThatServesOneAtATimeGetsOverAHiccup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Timers that fall due together run in any order. So no answer comes just as its time
		// is up, and each game takes a time of its own over a step.
		const games, moves, thinking, hiccup = 38, 20, 90 * time.Millisecond, 2 * time.Second
		q := &queue{slots: make(chan struct{}, 1), timeout: 500 * time.Millisecond}
		var mu sync.Mutex
		freeAt := time.Now().Add(hiccup)
		var missed atomic.Int32
		ask := func(ctx context.Context) {
			mu.Lock()
			if ctx.Err() == nil { // it works on a request even after that has been given up
				freeAt = time.Now().Add(max(time.Until(freeAt), 0) + thinking)
			}
			answered := time.After(time.Until(freeAt))
			mu.Unlock()
			select {
			case <-answered:
			case <-ctx.Done():
			}
			if ctx.Err() != nil {
				missed.Add(1)
			}
		}
		var playing sync.WaitGroup
		for game := range games {
			step := time.Duration(100+game) * time.Microsecond
			playing.Go(func() {
				for range moves {
					time.Sleep(step)
					q.move(t.Context(), ask)
				}
			})
		}
		playing.Wait()
		if n := missed.Load(); n > 3*games {
			t.Errorf("it missed %d moves of %d", n, games*moves)
		}
	})
}

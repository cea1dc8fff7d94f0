package logqueue

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A gate is a log that takes nothing until it is opened.
type gate struct {
	open chan struct{}
	bytes.Buffer
}

func (g *gate) Write(b []byte) (int, error) {
	<-g.open
	return g.Buffer.Write(b)
}

func TestStuckLogDropsAndCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := &gate{open: make(chan struct{})}
		q := New(slog.NewTextHandler(log, nil))
		q.Log(slog.LevelInfo, "first")
		synctest.Wait()
		for i := range capacity + 5 {
			q.Log(slog.LevelInfo, "more", slog.Int("n", i))
			q.Log(slog.LevelDebug, "unwanted")
		}
		close(log.open)
		q.Close()

		lines := strings.Split(strings.TrimSpace(log.String()), "\n")
		if len(lines) != capacity+2 {
			t.Fatalf("%d lines, want %d", len(lines), capacity+2)
		}
		for i, want := range map[int]string{0: "msg=first", 1: "n=0", capacity: "n=8191", capacity + 1: `msg="the log fell behind" dropped=5`} {
			if !strings.HasSuffix(lines[i], want) {
				t.Errorf("line %d is %s, want it to end in %s", i, lines[i], want)
			}
		}
	})
}

func TestCloseGivesUpOnAStuckLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := &gate{open: make(chan struct{})}
		defer close(log.open)
		q := New(slog.NewTextHandler(log, nil))
		q.Log(slog.LevelInfo, "stuck")
		start := time.Now()
		q.Close()
		if waited := time.Since(start); waited != time.Second {
			t.Errorf("Close took %v of the fake clock, want 1s", waited)
		}
	})
}

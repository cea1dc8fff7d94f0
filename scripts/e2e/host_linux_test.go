package e2e

import (
	"errors"
	"fmt"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"netsnake/scripts/internal/rig"
	"netsnake/wire"
)

const (
	hostCols  = 16
	hostDelay = 20 * time.Millisecond
)

// hostFlags give games that go on for ever with no key, all on one loop. Their
// frames are so small that a bystander's buffer holds some seconds of them.
func hostFlags(more ...string) []string {
	return append([]string{
		"--listen", "wrap=127.0.0.1:0", "--http", "127.0.0.1:0", "--pprof", "--loops", "1", "--max-per-addr", "0", "--drain", "0",
		"--rows", "5", "--cols", strconv.Itoa(hostCols), "--delay", hostDelay.String(), "--seed", "1",
	}, more...)
}

// A bystander is a healthy client, which checks that it gets every frame.
type bystander struct {
	frames atomic.Int64
	done   chan error // nil after a game over
}

func standBy(conn net.Conn) *bystander {
	b := &bystander{done: make(chan error, 1)}
	go func() {
		defer conn.Close()
		var last wire.Frame
		for decoder := wire.NewDecoder(conn); ; b.frames.Add(1) {
			f, err := decoder.Next()
			if err == nil && last.Cells != nil && (f.HeadX != last.HeadX || f.HeadY != (last.HeadY+1)%hostCols) {
				err = fmt.Errorf("the head jumped from %d,%d to %d,%d", last.HeadX, last.HeadY, f.HeadX, f.HeadY)
			}
			if last = f; errors.Is(err, wire.ErrGameOver) {
				b.done <- nil
				return
			} else if err != nil {
				b.done <- err
				return
			}
		}
	}()
	return b
}

// A host is a server with bystanders, beside which a test lets a fault loose.
type host struct {
	*rig.Server
	t                 *testing.T
	bystanders        []*bystander
	files, goroutines int // before the fault

	// The control has no fault, and shows how many frames this machine allows.
	control *rig.Server
	pacer   *bystander
}

// newHost takes the flags that server was given beyond hostFlags, as far as they set its pace.
func newHost(t *testing.T, server *rig.Server, flags ...string) *host {
	t.Helper()
	h := &host{Server: server, t: t, files: math.MaxInt, goroutines: math.MaxInt, control: rig.Netsnaked(t, hostFlags(flags...)...)}
	h.pacer = standBy(h.control.Dial())
	for range 4 {
		h.bystanders = append(h.bystanders, standBy(h.Dial()))
	}
	for range 5 { // a reading may count the tail of the request before it
		h.playOn(1)
		files, goroutines := h.held()
		h.files, h.goroutines = min(h.files, files), min(h.goroutines, goroutines)
	}
	return h
}

func (h *host) held() (files, goroutines int) {
	// It reads files in /proc to answer a request.
	open := slices.DeleteFunc(h.Proc().Files(), func(target string) bool { return strings.HasPrefix(target, "/proc") })
	return len(open), h.Goroutines()
}

// playOn waits until every bystander has had n more frames.
func (h *host) playOn(n int64) {
	h.t.Helper()
	var goals []int64
	for _, b := range h.bystanders {
		goals = append(goals, b.frames.Load()+n)
	}
	for i, b := range h.bystanders {
		rig.Await(h.t, "a bystander's frames", func() bool { return b.frames.Load() >= goals[i] || len(b.done) > 0 })
		if len(b.done) > 0 {
			h.t.Fatalf("a bystander's game ended after %d frames: %v", b.frames.Load(), <-b.done)
		}
	}
}

// playCalmly is playOn with a check that the server does not spin meanwhile. It
// needs about a hundredth of a core.
func (h *host) playCalmly(n int64) {
	h.t.Helper()
	began, before := time.Now(), h.Proc().CPU()
	h.playOn(n)
	if used, passed := h.Proc().CPU()-before, time.Since(began); used > passed/3 {
		h.t.Errorf("the server used %v of processor time in %v", used, passed)
	}
}

func (h *host) awaitMetric(name string, least float64) {
	h.t.Helper()
	rig.Await(h.t, fmt.Sprint(name, " to reach ", least), func() bool {
		h.playOn(5)
		return h.Metric(name) >= least
	})
}

// recover wants the server back as it was before the fault, and then stops it.
func (h *host) recover() {
	h.t.Helper()
	rig.Await(h.t, fmt.Sprintf("%d files and %d goroutines", h.files, h.goroutines), func() bool {
		h.playOn(2)
		files, goroutines := h.held()
		return files <= h.files && goroutines <= h.goroutines && int(h.Metric("netsnake_connections")) == len(h.bystanders)
	})
	if players, panics := h.Metric("netsnake_players"), h.Metric(`netsnake_drops_total{reason="panic"}`); int(players) != len(h.bystanders) || panics > 0 {
		h.t.Errorf("%v players and %v panics", players, panics)
	}
	if allowed, got := h.pacer.frames.Load(), h.bystanders[0].frames.Load(); got < allowed*3/4-15 {
		h.t.Errorf("the fault held the games up: %d frames, to the control's %d", got, allowed)
	}
	h.bystanders = append(h.bystanders, standBy(h.Dial()))
	h.playOn(5)

	h.Signal(syscall.SIGTERM)
	for _, b := range h.bystanders {
		if err := rig.Receive(h.t, b.done); err != nil {
			h.t.Errorf("a bystander, after %d frames: %v", b.frames.Load(), err)
		}
	}
	if status := h.Wait().Status; status != 0 {
		h.t.Errorf("netsnaked's status is %d, want 0", status)
	}
}

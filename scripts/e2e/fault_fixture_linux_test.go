package e2e

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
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
	faultCols  = 16
	faultDelay = 20 * time.Millisecond
)

// faultFlags make a server whose games never end without a key, all on one loop.
// Frames are so small that a client's buffer holds some seconds of them.
func faultFlags(more ...string) []string {
	return append([]string{
		"--listen", "wrap=127.0.0.1:0", "--http", "127.0.0.1:0", "--pprof", "--loops", "1", "--max-per-addr", "0", "--drain", "0",
		"--rows", "5", "--cols", strconv.Itoa(faultCols), "--delay", faultDelay.String(), "--seed", "1",
	}, more...)
}

// A healthyClient plays beside a fault, and checks that it gets every frame.
type healthyClient struct {
	frames atomic.Int64
	done   chan error // nil after a game over
}

func startHealthyClient(conn *net.TCPConn) *healthyClient {
	_ = conn.SetReadBuffer(1 << 20) // so that a stall of the test itself loses no frame; the kernel may cap it
	c := &healthyClient{done: make(chan error, 1)}
	go func() {
		defer conn.Close()
		var last wire.Frame
		for decoder := wire.NewDecoder(conn); ; c.frames.Add(1) {
			f, err := decoder.Next()
			if err == nil && last.Cells != nil && (f.HeadX != last.HeadX || f.HeadY != (last.HeadY+1)%faultCols) {
				err = fmt.Errorf("the head jumped from %d,%d to %d,%d", last.HeadX, last.HeadY, f.HeadX, f.HeadY)
			}
			last = f
			if errors.Is(err, wire.ErrGameOver) {
				c.done <- nil
				return
			} else if err != nil {
				c.done <- err
				return
			}
		}
	}()
	return c
}

// A faultFixture is a server with healthy clients, into which a test injects a fault.
type faultFixture struct {
	*rig.Server
	t                 *testing.T
	healthy           []*healthyClient
	files, goroutines int // before the fault
}

// startFaultFixture starts a server with faultFlags and these, and connects healthy clients.
func startFaultFixture(t *testing.T, flags ...string) *faultFixture {
	t.Helper()
	return newFaultFixture(t, rig.Netsnaked(t, faultFlags(flags...)...))
}

// newFaultFixture connects healthy clients to server.
func newFaultFixture(t *testing.T, server *rig.Server) *faultFixture {
	t.Helper()
	fx := &faultFixture{Server: server, t: t, files: math.MaxInt, goroutines: math.MaxInt}
	for range 4 {
		fx.healthy = append(fx.healthy, startHealthyClient(fx.Dial()))
	}
	for range 5 { // take the minimum, since a reading may count the previous HTTP request's socket
		fx.waitFrames(1)
		files, goroutines := fx.resources()
		fx.files, fx.goroutines = min(fx.files, files), min(fx.goroutines, goroutines)
	}
	return fx
}

func (fx *faultFixture) resources() (files, goroutines int) {
	// Leave out the files in /proc that the server opens to answer /metrics.
	open := slices.DeleteFunc(fx.Proc().Files(), func(target string) bool { return strings.HasPrefix(target, "/proc") })

	status, stacks := fx.Get("/debug/pprof/goroutine?debug=2")
	if status != http.StatusOK {
		fx.t.Fatal("no goroutine profile:", stacks)
	}
	for stack := range strings.SplitSeq(stacks, "\n\n") { // those of the HTTP server vary with our own requests
		if !strings.Contains(stack, "created by net/http") && !strings.Contains(stack, "prometheus") {
			goroutines++
		}
	}
	return len(open), goroutines
}

// waitFrames waits until every healthy client has had n more frames, with none skipped.
func (fx *faultFixture) waitFrames(n int64) {
	fx.t.Helper()
	var goals []int64
	for _, c := range fx.healthy {
		goals = append(goals, c.frames.Load()+n)
	}
	for i, c := range fx.healthy {
		rig.WaitUntil(fx.t, "a healthy client's frames", func() bool { return c.frames.Load() >= goals[i] || len(c.done) > 0 })
		if len(c.done) > 0 {
			fx.t.Fatalf("a healthy client's game ended after %d frames: %v", c.frames.Load(), <-c.done)
		}
	}
}

// waitFramesWithLowCPU is waitFrames with a check that the server does not busy-loop
// meanwhile. A healthy one uses about a hundredth of a core.
func (fx *faultFixture) waitFramesWithLowCPU(n int64) {
	fx.t.Helper()
	began, before := time.Now(), fx.Proc().CPU()
	fx.waitFrames(n)
	if used, passed := fx.Proc().CPU()-before, time.Since(began); used > passed/3 {
		fx.t.Errorf("the server used %v of processor time in %v", used, passed)
	}
}

func (fx *faultFixture) waitMetric(name string, least float64) {
	fx.t.Helper()
	rig.WaitUntil(fx.t, fmt.Sprint(name, " to reach ", least), func() bool {
		fx.waitFrames(5)
		return fx.Metric(name) >= least
	})
}

// checkRecovered waits until the server holds no more files and goroutines than before
// the fault, and its games go on. Then it stops the server.
func (fx *faultFixture) checkRecovered() {
	fx.t.Helper()
	rig.WaitUntil(fx.t, fmt.Sprintf("%d files and %d goroutines", fx.files, fx.goroutines), func() bool {
		fx.waitFrames(2)
		files, goroutines := fx.resources()
		return files <= fx.files && goroutines <= fx.goroutines && int(fx.Metric("netsnake_connections")) == len(fx.healthy)
	})
	if players, panics := fx.Metric("netsnake_players"), fx.Metric(`netsnake_drops_total{reason="panic"}`); int(players) != len(fx.healthy) || panics > 0 {
		fx.t.Errorf("%v players and %v panics", players, panics)
	}
	fx.healthy = append(fx.healthy, startHealthyClient(fx.Dial()))
	fx.waitFrames(10)

	fx.Signal(syscall.SIGTERM)
	for _, c := range fx.healthy {
		if err := rig.Receive(fx.t, c.done); err != nil {
			fx.t.Errorf("a healthy client, after %d frames: %v", c.frames.Load(), err)
		}
	}
	if status := fx.Wait().Status; status != 0 {
		fx.t.Errorf("netsnaked's status is %d, want 0", status)
	}
}

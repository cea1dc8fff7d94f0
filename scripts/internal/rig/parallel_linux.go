package rig

import (
	"flag"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"
)

// Tests mostly wait for a snake to move, so several can share a processor.
const slotsPerProcessor = 6

// testSlots is a semaphore for the tests that call [Parallel].
var testSlots chan struct{}

// raiseParallelism replaces go test's limit on parallel tests with testSlots, which
// a test can bypass. A -parallel on the command line still applies.
func raiseParallelism() error {
	testSlots = make(chan struct{}, slotsPerProcessor*runtime.GOMAXPROCS(0))

	// A goroutine that starts a process keeps its place under GOMAXPROCS until the child has
	// been scheduled. On a busy machine, two of those could stall every other test.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 16))
	return flag.Set("test.parallel", "1000")
}

// Parallel is t.Parallel with a limit on how many tests run at once, so that their
// games get enough CPU time. A test that only has parallel subtests calls t.Parallel.
func Parallel(t *testing.T) {
	t.Parallel()
	testSlots <- struct{}{}
	t.Cleanup(func() { <-testSlots })
	waitForSpareCPU(t)
}

// ParallelWithoutSlot is for a test that must sit out a long wait: one of the product's
// timeouts, or the making of Wine's prefix. It starts early, so that such waits overlap.
func ParallelWithoutSlot(t *testing.T) {
	t.Parallel()
	waitForSpareCPU(t)
}

// nextToStart is held by the test that is watching the run queue.
var nextToStart sync.Mutex

// waitForSpareCPU holds a test back while the processors are busy, as make -l does. It is for the
// race detector, whose programs are so slow that a crowd of them misses the product's deadlines.
func waitForSpareCPU(t *testing.T) {
	t.Helper()
	if raceFlags() == nil {
		return
	}
	Command(t, "netsnake") // or the tests would all start as the build ends

	const (
		samples, interval = 5, 20 * time.Millisecond // long enough for the previous test's programs to show
		limit             = 3 * time.Second          // since the load may not be ours
	)
	nextToStart.Lock()
	defer nextToStart.Unlock()
	for start := time.Now(); time.Since(start) < limit; {
		total := 0
		for range samples {
			time.Sleep(interval)
			total += runQueue()
		}
		if total <= samples*2*runtime.NumCPU() {
			return
		}
	}
}

// runQueue counts the machine's threads that are running or waiting for a processor.
func runQueue() (threads int) {
	var average float64
	_, _ = fmt.Sscanf(read("/proc", "loadavg"), "%f %f %f %d", &average, &average, &average, &threads)
	return threads
}

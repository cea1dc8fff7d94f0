package rig

import (
	"flag"
	"runtime"
	"testing"
)

// testSlots is a semaphore for the tests that call [Parallel].
var testSlots chan struct{}

// raiseParallelism replaces go test's limit on parallel tests with testSlots, which
// a test can bypass. A -parallel on the command line still applies.
func raiseParallelism() error {
	// Tests mostly wait for a snake to move, so several can share a processor.
	perProcessor := 6
	if raceFlags() != nil {
		perProcessor = 4
	}
	testSlots = make(chan struct{}, perProcessor*runtime.GOMAXPROCS(0))

	// A goroutine that starts a process keeps its place under GOMAXPROCS until the child has
	// been scheduled. On a busy machine, two of those could stall every other test.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 16))
	return flag.Set("test.parallel", "1000")
}

// Parallel is t.Parallel with a limit on how many tests run at once, so that their
// games get enough CPU time.
//
// A test calls t.Parallel instead, and so starts at once, if it has parallel subtests or
// must sit out a long wait: one of the product's timeouts, or the making of Wine's prefix.
func Parallel(t *testing.T) {
	t.Parallel()
	testSlots <- struct{}{}
	t.Cleanup(func() { <-testSlots })
}

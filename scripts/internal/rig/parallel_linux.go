package rig

import (
	"flag"
	"runtime"
	"testing"
)

// shortTestSlots is a semaphore for the tests that call [Parallel].
var shortTestSlots = make(chan struct{}, 4*runtime.GOMAXPROCS(0))

// raiseParallelism lets every test that calls t.Parallel start at once. The long
// ones mostly wait, for a snake to move or a timeout to expire, and would otherwise
// queue behind one another. A -parallel on the command line still wins.
func raiseParallelism() error {
	// A goroutine that starts a process keeps its place under GOMAXPROCS until the child has
	// been scheduled. On a busy machine, two of those could stall every other test.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 16))
	return flag.Set("test.parallel", "1000")
}

// Parallel is t.Parallel for a short test, which spends its time starting processes.
// Only a few of these run at once, so that they do not starve the games in other tests.
//
// A test that waits for seconds, or has parallel subtests, calls t.Parallel itself.
func Parallel(t *testing.T) {
	t.Parallel()
	shortTestSlots <- struct{}{}
	t.Cleanup(func() { <-shortTestSlots })
}

package rig

import (
	"testing"
	"time"
)

const (
	// waitTimeout bounds every wait. It is there to end a test that has failed,
	// and is far more than a slow machine needs to pass.
	waitTimeout = 90 * time.Second

	// Polling backs off, so that many tests can wait at once and cost little.
	minPollInterval = 10 * time.Millisecond
	maxPollInterval = 200 * time.Millisecond
)

// poll calls done until it returns true, and reports whether it did within waitTimeout.
func poll(done func() bool) bool { return pollOn(nil, done) }

// pollOn is poll that also calls done as soon as it can receive from wake.
func pollOn(wake <-chan struct{}, done func() bool) bool {
	for start := time.Now(); !done(); {
		waited := time.Since(start)
		if waited > waitTimeout {
			return false
		}
		time.Sleep(minPollInterval)
		select {
		case <-wake:
		case <-time.After(min(waited/10, maxPollInterval) - minPollInterval):
		}
	}
	return true
}

// WaitUntil waits for a condition, and fails the test if it does not come about.
func WaitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	if !poll(done) {
		t.Fatal("gave up waiting for", what)
	}
}

// Receive returns the next value from c, and fails the test if none comes.
func Receive[T comparable](t *testing.T, c <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-c:
	case <-time.After(waitTimeout):
		t.Fatal("nothing came")
	}
	return value
}

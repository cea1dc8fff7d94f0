package loop

import (
	"context"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"
)

// The tests that use real sockets are in package loop_test, and drive the loops through package epollsrv.

const SpareSockets, MaxListed = spareSockets, maxListed

// DivideTimeouts shortens the timeouts of the servers that start before restore is called.
func DivideTimeouts(by time.Duration) (restore func()) {
	t := defaultTimeouts
	defaultTimeouts = timeouts{t.stall / by, t.stallCheck / by, t.linger / by, t.hold / by, t.probe / by}
	return func() { defaultTimeouts = t }
}

// A Trap is a log that calls Spring when a loop uses it from within a given function.
type Trap struct {
	slog.Handler
	Within string
	Spring func()
}

func (t Trap) Enabled(context.Context, slog.Level) bool {
	if strings.Contains(string(debug.Stack()), t.Within) {
		t.Spring()
	}
	return true
}

package loop

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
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

// A server is written out as these.
type (
	State     = state
	SavedConn = savedConn
)

// DescribeSessions has a line for each session of a server that is not running.
func (s *Server) DescribeSessions() (lines []string) {
	for _, l := range s.loops {
		for c := range l.conns.All() {
			line := "no game"
			if seat := c.session.Seat(); seat != nil {
				line = fmt.Sprintf("%s in %s %q", c.session.Name(), seat.Room().Mode, seat.Room().Name())
			}
			if c.decoder.Message != nil {
				line += ", in mid-message"
			}
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	return lines
}

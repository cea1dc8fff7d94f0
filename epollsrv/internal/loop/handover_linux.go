package loop

import (
	"cmp"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/epollsrv/internal/session"
)

// logWait is how long a hand-over waits for the log's last records.
const logWait = 20 * time.Millisecond

// Snapshot is part of operator.Server.
func (s *Server) Snapshot() ([]byte, error) {
	s.upgrading.Lock()
	defer s.upgrading.Unlock()
	type part struct {
		state loopState
		err   error
	}
	saved := s.saveShared()
	for _, l := range s.loops {
		done := make(chan part, 1)
		scheduled := l.inbox.schedule(func() {
			state, err := l.save()
			done <- part{state, err}
		})
		if !scheduled {
			return nil, errDraining
		}
		select {
		case p := <-done:
			if saved.Loops = append(saved.Loops, p.state); p.err != nil {
				return nil, p.err
			}
		case <-time.After(pauseWait):
			return nil, errStuck
		}
	}
	return saved.encode()
}

// HandOver is part of operator.Server.
func (s *Server) HandOver(exec func(state []byte, fds []int) error) error {
	s.upgrading.Lock() // a drain waits for this
	defer s.upgrading.Unlock()
	if s.Draining() {
		return errDraining
	}
	if s.scores != nil && s.scores.queue.Err() != nil {
		return errSlowWrite
	}
	pausedAt := time.Since(s.started)
	resume, err := s.pause()
	defer resume()
	if err != nil {
		return err
	}
	defer func() {
		for _, l := range s.loops {
			l.shard.Postpone((time.Since(s.started) - pausedAt).Truncate(time.Millisecond))
		}
	}()

	saved := s.saveShared()
	saved.PausedAt, saved.Loops = pausedAt, make([]loopState, len(s.loops))
	err = s.forEachLoop(func(i int, l *loop) (err error) {
		saved.Loops[i], err = l.save()
		return err
	})
	if err != nil {
		return err
	}
	state, err := saved.encode()
	if err != nil {
		return err
	}
	if waitUntil(logWait, s.log.Idle); s.Draining() {
		return errDraining
	}
	return exec(state, saved.descriptors())
}

// forEachLoop calls f for all loops at once. They must not be running.
func (s *Server) forEachLoop(f func(i int, l *loop) error) error {
	errs := make([]error, len(s.loops))
	var group sync.WaitGroup
	for i, l := range s.loops {
		group.Go(func() { errs[i] = f(i, l) })
	}
	group.Wait()
	return cmp.Or(errs...)
}

// carryOn ends the pause that the process before this one began.
func (s *Server) carryOn() {
	pause := (time.Since(s.started) - *s.pausedAt).Truncate(time.Millisecond)
	for _, l := range s.loops {
		l.shard.Postpone(pause)
	}
	s.log.Log(slog.LevelInfo, "upgraded", slog.Duration("pause", pause), slog.Int64("online", s.Counters.Players.Load()))
}

// serveInherited sets the timers of the connections that the loop starts with, and sends what they have
// pending. It does that before any tick, since a world's players would skip one that they had yet to be sent.
func (l *loop) serveInherited() {
	var sessions []*session.Session
	for c := range l.conns.All() {
		sessions = append(sessions, c.session)
	}
	for l.addToBacklog(sessions); l.backlog.len() > 0; l.serveBacklog() {
		l.readClock()
	}
}

// monotonicClock goes on through an exec, which Go's own readings of it do not.
func monotonicClock() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // fails only for a bad clock or address
	return time.Duration(now.Nano())
}

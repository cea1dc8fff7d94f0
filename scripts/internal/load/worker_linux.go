package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

// An exitKind is how a player disconnects under churn.
type exitKind uint8

const (
	byClosing exitKind = iota
	byResetting
	byHalfClosing
	byCrashing
	exitKinds
)

// A slot holds one connection at a time. Under churn it is reused.
type slot struct {
	player
	live    *livePlayer   // if not nil, it plays in place of player
	fd      int           // -1 while it is empty
	leaveAt time.Duration // when it disconnects under churn, or 0
	leaving bool
}

// A worker is one goroutine with an epoll instance. Of n workers, each plays every nth game.
type worker struct {
	config         Config
	index, workers int
	start          time.Time

	epoll    int
	slots    []slot
	stats    stats
	receiver receiver

	received []int     // by slot: the bytes of the live stream
	resetAt  time.Time // since this

	// A live player moves by its own clock. These times count from start, and are
	// apart from the slots so that going through them all touches little memory.
	deadlines []time.Duration // by slot
	earliest  time.Duration   // none of them is before this
}

// globalIndex turns an index within this worker into one that is unique among all workers.
func (w *worker) globalIndex(n int) int { return n*w.workers + w.index }

// run plays until end. With Yield it locks and deprioritises its thread, so call
// it on a goroutine of its own.
func (w *worker) run(ctx context.Context, end time.Time) error {
	if w.config.Yield {
		runtime.LockOSThread() // never unlocked: only root could restore the thread's priority
		if err := unix.SchedSetAttr(0, &unix.SchedAttr{Policy: unix.SCHED_IDLE, Nice: 19}, 0); err != nil {
			return os.NewSyscallError("sched_setattr", err)
		}
	}
	for time.Now().Before(end) {
		if err := errors.Join(context.Cause(ctx), w.fillSlots()); err != nil {
			return err
		}
		events, err := w.receiver.wait(w.epoll)
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := w.read(e.Fd); err != nil {
				return err
			}
		}
		w.tickLive()
	}
	return nil
}

func (w *worker) fillSlots() error {
	for range batch {
		n := w.globalIndex(len(w.slots))
		if n >= w.config.Games || time.Since(w.start) < w.config.Ramp/time.Duration(w.config.Games)*time.Duration(n) {
			break
		}
		w.slots, w.deadlines = append(w.slots, slot{fd: -1}), append(w.deadlines, never)
		w.received = append(w.received, 0)
		if err := w.connect(int32(len(w.slots) - 1)); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) connect(i int32) error {
	fd, err := dial(w.config.Addr, 1+w.globalIndex(w.stats.Started))
	w.stats.Started++
	if err != nil {
		return err
	}
	now := wallClock()
	w.slots[i] = slot{fd: fd, player: player{due: now, arena: w.config.Arena > 0}}
	if w.config.Churn > 0 {
		w.slots[i].leaveAt = now + rand.N(2*w.config.Churn)
	}
	if w.config.Live || w.config.World {
		w.startLive(i)
		return w.watch(unix.EPOLL_CTL_ADD, i, unix.EPOLLIN|unix.EPOLLOUT)
	}
	return w.watch(unix.EPOLL_CTL_ADD, i, unix.EPOLLIN)
}

func (w *worker) watch(op int, i int32, events uint32) error {
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(w.epoll, op, w.slots[i].fd, &unix.EpollEvent{Events: events, Fd: i}))
}

func (w *worker) read(i int32) error {
	s, d := &w.slots[i], &w.config.Dialect
	if s.live != nil {
		return w.readLive(i)
	}
	b, arrived, err := w.receiver.receive(s.fd)
	if err == nil {
		err = s.consume(d, b, arrived, &w.stats)
	}
	switch {
	case (s.leaving || s.moves > 0) && errors.Is(err, wire.ErrGameOver): // in an arena, dying is part of the game
		return w.replace(i)
	case err != nil:
		return w.fail(s, err)
	case s.arena && !s.greeted: // a frame has shown that the connection is open
		s.greeted = true
		_, _ = unix.Write(s.fd, joinRequest(w.globalIndex(int(i)), w.config.Arena)) // the next read reports a broken link
	case s.leaving:
	case s.leaveAt != 0 && arrived > s.leaveAt:
		return w.leave(i, rand.N(exitKinds))
	default:
		if turn, due := s.steer(d); due {
			sendKey(s.fd, d.Keys[0][turn])
		}
	}
	return nil
}

func (w *worker) leave(i int32, how exitKind) error {
	s := &w.slots[i]
	s.leaving = true // it stops steering
	switch how {
	case byCrashing:
		return nil
	case byHalfClosing:
		_ = unix.Shutdown(s.fd, unix.SHUT_WR) // the next read reports a broken link
		return nil
	case byResetting:
		resetOnClose(s.fd)
	}
	return w.replace(i)
}

func (w *worker) replace(i int32) error {
	w.slots[i].close()
	return w.connect(i)
}

// fail counts a game as lost, or returns an error if there is no server at all.
func (w *worker) fail(s *slot, cause error) error {
	switch {
	case errors.Is(cause, unix.ECONNREFUSED):
		return fmt.Errorf("connect to %v: %w (is a server running there?)", w.config.Addr, cause)
	case errors.Is(cause, io.EOF):
		cause = errors.New("the server closed the connection")
	}
	w.recordLoss(s, cause)
	return nil
}

func (w *worker) recordLoss(s *slot, cause error) {
	w.stats.Lost[cause.Error()]++
	s.close()
}

// progress reports whether the slot's game has begun, and how late its next move is.
func (s *slot) progress(now time.Time) (playing bool, late time.Duration) {
	if s.live != nil {
		return s.live.playing(), now.Sub(s.live.due)
	}
	return s.frames > 0, time.Duration(now.UnixNano()) - s.due
}

func (s *slot) close() {
	if s.live != nil {
		s.live.leave()
	}
	if s.fd >= 0 {
		_ = unix.Close(s.fd) // Linux frees the descriptor whatever it returns
	}
	*s = slot{fd: -1}
}

func (w *worker) reset() {
	w.stats.reset()
	clear(w.received)
	w.resetAt = time.Now()
	for i := range w.slots {
		w.slots[i].since, w.slots[i].errorSum = 0, 0
	}
}

func (w *worker) close() {
	for i := range w.slots {
		w.slots[i].close()
	}
	_ = unix.Close(w.epoll)
}

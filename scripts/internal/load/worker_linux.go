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
	}
	return nil
}

func (w *worker) fillSlots() error {
	for range batch {
		n := w.globalIndex(len(w.slots))
		if n >= w.config.Games || time.Since(w.start) < w.config.Ramp/time.Duration(w.config.Games)*time.Duration(n) {
			break
		}
		w.slots = append(w.slots, slot{fd: -1})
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
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(w.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: i}))
}

func (w *worker) read(i int32) error {
	s, d := &w.slots[i], &w.config.Dialect
	b, arrived, err := w.receiver.receive(s.fd)
	if err == nil {
		err = s.consume(d, b, arrived, &w.stats)
	}
	switch {
	case errors.Is(err, unix.ECONNREFUSED):
		return fmt.Errorf("connect to %v: %w (is a server running there?)", w.config.Addr, err)
	case (s.leaving || s.moves > 0) && errors.Is(err, wire.ErrGameOver): // in an arena, dying is part of the game
		return w.replace(i)
	case errors.Is(err, io.EOF):
		w.recordLoss(s, errors.New("the server closed the connection"))
	case err != nil:
		w.recordLoss(s, err)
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

func (w *worker) recordLoss(s *slot, cause error) {
	w.stats.Lost[cause.Error()]++
	s.close()
}

func (s *slot) close() {
	if s.fd >= 0 {
		_ = unix.Close(s.fd) // Linux frees the descriptor whatever it returns
	}
	*s = slot{fd: -1}
}

func (w *worker) reset() {
	w.stats.reset()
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

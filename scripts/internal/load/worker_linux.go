package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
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

// fewGames is a load that measures no server's speed, and that may share its program with a test.
const fewGames = 16

// never is later than any deadline.
const never time.Duration = math.MaxInt64

// A slot holds one connection at a time. Under churn it is reused.
type slot struct {
	session    *session // nil while it is empty
	fd         int
	connecting bool      // it has yet to send its greeting
	leaveAt    time.Time // when it disconnects under churn
	leaving    bool      // it has stopped steering, and waits for the end
	received   int       // bytes since the last reset
}

// A worker is one goroutine with an epoll instance. Of n workers, each plays every nth game.
type worker struct {
	crew
	index, workers int
	start, resetAt time.Time
	dice           *rand.Rand

	epoll    int
	slots    []slot
	receiver receiver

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
		events, err := w.receiver.wait(w.epoll, w.config.Games > fewGames)
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := w.read(e.Fd); err != nil {
				return err
			}
		}
		w.actOnDeadlines()
	}
	return nil
}

func (w *worker) fillSlots() error {
	for range batch {
		n := w.globalIndex(len(w.slots))
		if n >= w.config.Games || time.Since(w.start) < w.config.Ramp/time.Duration(w.config.Games)*time.Duration(n) {
			break
		}
		w.slots, w.deadlines = append(w.slots, slot{}), append(w.deadlines, never)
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
	s, now := &w.slots[i], time.Now()
	*s = slot{fd: fd, connecting: w.config.greets(), received: s.received}
	s.session = newSession(&w.crew, w.globalIndex(int(i)), func(b []byte) { send(fd, b) }, now)
	s.leaveAt = now.Add(time.Duration(w.dice.Int64N(int64(2*w.config.Churn) + 1)))
	if s.connecting {
		return w.watch(unix.EPOLL_CTL_ADD, i, unix.EPOLLIN|unix.EPOLLOUT)
	}
	return w.watch(unix.EPOLL_CTL_ADD, i, unix.EPOLLIN)
}

func (w *worker) watch(op int, i int32, events uint32) error {
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(w.epoll, op, w.slots[i].fd, &unix.EpollEvent{Events: events, Fd: i}))
}

func (w *worker) read(i int32) error {
	s, now := &w.slots[i], time.Now()
	b, arrived, err := w.receiver.receive(s.fd)
	s.received += len(b)
	if err == nil {
		err = s.session.consume(b, arrived, now)
	}
	switch {
	case errors.Is(err, wire.ErrGameOver) && (s.leaving || w.config.Arena > 0 && s.session.moved): // in an arena, dying is part of the game
		return w.replace(i)
	case errors.Is(err, unix.ECONNREFUSED):
		return fmt.Errorf("connect to %v: %w (is a server running there?)", w.config.Addr, err)
	case errors.Is(err, io.EOF):
		w.lose(i, errors.New("the server closed the connection"))
	case err != nil:
		w.lose(i, err)
	case s.connecting:
		s.connecting = false
		send(s.fd, wire.AppendWord(nil, wire.Greeting))
		return w.watch(unix.EPOLL_CTL_MOD, i, unix.EPOLLIN)
	case s.leaving:
	case w.config.Churn > 0 && s.session.playing && now.After(s.leaveAt):
		return w.leave(i)
	default:
		w.act(i, now)
	}
	return nil
}

func (w *worker) act(i int32, now time.Time) {
	next, err := w.slots[i].session.player.act(now)
	w.deadlines[i] = never
	if err != nil {
		w.lose(i, err)
	} else if !next.IsZero() {
		w.deadlines[i] = next.Sub(w.start)
		w.earliest = min(w.earliest, w.deadlines[i])
	}
}

func (w *worker) actOnDeadlines() {
	elapsed := time.Since(w.start)
	if elapsed < w.earliest {
		return
	}
	w.earliest = never
	for i, deadline := range w.deadlines {
		if deadline <= elapsed {
			w.act(int32(i), time.Now())
		}
		w.earliest = min(w.earliest, w.deadlines[i])
	}
}

// leave ends a game under churn. A live player always says so, and closes.
func (w *worker) leave(i int32) error {
	s, how := &w.slots[i], byClosing
	if !w.config.isLive() {
		how = exitKind(w.dice.IntN(int(exitKinds)))
	}
	s.leaving = true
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
	w.disconnect(i)
	return w.connect(i)
}

func (w *worker) lose(i int32, cause error) {
	w.stats.Lost[cause.Error()]++
	w.disconnect(i)
}

func (w *worker) disconnect(i int32) {
	if s := &w.slots[i]; s.session != nil {
		s.session.player.leave()
		_ = unix.Close(s.fd) // Linux frees the descriptor whatever it returns
		s.session, w.deadlines[i] = nil, never
	}
}

func (w *worker) reset() {
	w.stats.reset()
	w.resetAt = time.Now()
	for i, s := range w.slots {
		w.slots[i].received = 0
		if s.session != nil {
			s.session.timing = timing{due: s.session.timing.due}
		}
	}
}

func (w *worker) close() {
	for i := range w.slots {
		w.disconnect(int32(i))
	}
	_ = unix.Close(w.epoll)
}

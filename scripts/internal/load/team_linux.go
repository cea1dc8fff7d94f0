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

// An exit is a way for a player to go, under churn.
type exit uint8

const (
	byClosing exit = iota
	byResetting
	byHalfClosing
	byCrashing
	exits
)

// A seat holds one game at a time.
type seat struct {
	player
	fd      int           // -1 while it is empty
	leaveAt time.Duration // under churn
	leaving bool
}

// A team is the games that one goroutine plays: one in every so many.
type team struct {
	config        Config
	number, teams int
	began         time.Time

	epoll    int
	seats    []seat
	tally    tally
	receiver receiver
}

// nth turns a number within the team into one within the crowd.
func (t *team) nth(n int) int { return n*t.teams + t.number }

// play must be the last thing that its goroutine does.
func (t *team) play(ctx context.Context, end time.Time) error {
	if t.config.Yield {
		runtime.LockOSThread() // for good: only root could restore the thread's priority
		if err := unix.SchedSetAttr(0, &unix.SchedAttr{Policy: unix.SCHED_IDLE, Nice: 19}, 0); err != nil {
			return os.NewSyscallError("sched_setattr", err)
		}
	}
	for time.Now().Before(end) {
		if err := errors.Join(context.Cause(ctx), t.fillSeats()); err != nil {
			return err
		}
		events, err := t.receiver.wait(t.epoll)
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := t.read(e.Fd); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *team) fillSeats() error {
	for range batch {
		n := t.nth(len(t.seats))
		if n >= t.config.Games || time.Since(t.began) < t.config.Ramp/time.Duration(t.config.Games)*time.Duration(n) {
			break
		}
		t.seats = append(t.seats, seat{fd: -1})
		if err := t.connect(int32(len(t.seats) - 1)); err != nil {
			return err
		}
	}
	return nil
}

func (t *team) connect(i int32) error {
	fd, err := dial(t.config.Addr, 1+t.nth(t.tally.Started))
	t.tally.Started++
	if err != nil {
		return err
	}
	now := wallClock()
	t.seats[i] = seat{fd: fd, player: player{due: now, arena: t.config.Arena > 0}}
	if t.config.Churn > 0 {
		t.seats[i].leaveAt = now + rand.N(2*t.config.Churn)
	}
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(t.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: i}))
}

func (t *team) read(i int32) error {
	s, d := &t.seats[i], &t.config.Dialect
	b, arrived, err := t.receiver.receive(s.fd)
	if err == nil {
		err = s.take(d, b, arrived, &t.tally)
	}
	switch {
	case errors.Is(err, unix.ECONNREFUSED):
		return fmt.Errorf("connect to %v: %w (is a server running there?)", t.config.Addr, err)
	case (s.leaving || s.moves > 0) && errors.Is(err, wire.ErrGameOver): // in an arena, dying is part of the game
		return t.replace(i)
	case errors.Is(err, io.EOF):
		t.lose(s, errors.New("the server closed the connection"))
	case err != nil:
		t.lose(s, err)
	case s.arena && !s.greeted: // a frame has shown that the connection is open
		s.greeted = true
		_, _ = unix.Write(s.fd, hello(t.nth(int(i)), t.config.Arena)) // the next read reports a broken link
	case s.leaving:
	case s.leaveAt != 0 && arrived > s.leaveAt:
		return t.leave(i, rand.N(exits))
	default:
		if turn, due := s.steer(d); due {
			sendKey(s.fd, d.Keys[0][turn])
		}
	}
	return nil
}

func (t *team) leave(i int32, how exit) error {
	s := &t.seats[i]
	s.leaving = true // and so steers no more
	switch how {
	case byCrashing:
		return nil
	case byHalfClosing:
		_ = unix.Shutdown(s.fd, unix.SHUT_WR) // the next read reports a broken link
		return nil
	case byResetting:
		abort(s.fd)
	}
	return t.replace(i)
}

func (t *team) replace(i int32) error {
	t.seats[i].vacate()
	return t.connect(i)
}

func (t *team) lose(s *seat, cause error) {
	t.tally.Lost[cause.Error()]++
	s.vacate()
}

func (s *seat) vacate() {
	if s.fd >= 0 {
		_ = unix.Close(s.fd) // Linux frees the descriptor whatever it returns
	}
	*s = seat{fd: -1}
}

func (t *team) reset() {
	t.tally.reset()
	for i := range t.seats {
		t.seats[i].since, t.seats[i].errorSum = 0, 0
	}
}

func (t *team) close() {
	for i := range t.seats {
		t.seats[i].vacate()
	}
	_ = unix.Close(t.epoll)
}

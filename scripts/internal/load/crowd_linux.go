package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/netip"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/wire"
)

const (
	// spareFiles is what the process may need besides its sockets.
	spareFiles = 64

	// maxTime is beyond any use, and far from overflowing.
	maxTime = 24 * time.Hour
)

// Config describes a crowd.
type Config struct {
	Addr    netip.AddrPort
	Dialect wire.Dialect
	Games   int

	// The games connect evenly over Ramp.
	Ramp time.Duration

	// With Churn, each game lasts about that long, and a new one takes its place.
	Churn time.Duration
}

// Validate reports the first thing in c that no machine would accept, or nil.
func (c Config) Validate() error {
	if c.Games < 1 {
		return fmt.Errorf("%d games: must be at least 1", c.Games)
	}
	if min(c.Ramp, c.Churn) < 0 || max(c.Ramp, c.Churn) > maxTime {
		return fmt.Errorf("a ramp of %v and a churn of %v: each must be 0 to %v", c.Ramp, c.Churn, maxTime)
	}
	return nil
}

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

// A Crowd plays many games from one goroutine.
type Crowd struct {
	config   Config
	epoll    int
	seats    []seat
	began    time.Time
	tally    tally
	receiver receiver
}

// New returns a crowd that has yet to connect, for a valid Config. It must be closed.
func New(c Config) (*Crowd, error) {
	var files unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_NOFILE, &files); err != nil {
		return nil, os.NewSyscallError("getrlimit", err)
	}
	if uint64(c.Games)+spareFiles > files.Cur {
		return nil, fmt.Errorf("%d games: must be 1 to %d, under a limit of %d open files", c.Games, int64(files.Cur)-spareFiles, files.Cur)
	}
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	crowd := &Crowd{config: c, epoll: epoll, seats: make([]seat, 0, c.Games), began: time.Now()}
	crowd.tally.Lost = map[string]int{}
	return crowd, nil
}

// Play plays for a time. It fails if ctx ends, or if it cannot connect.
func (c *Crowd) Play(ctx context.Context, length time.Duration) error {
	for end := time.Now().Add(length); time.Now().Before(end); {
		if err := errors.Join(context.Cause(ctx), c.fillSeats()); err != nil {
			return err
		}
		events, err := c.receiver.wait(c.epoll)
		if err != nil {
			return err
		}
		for _, e := range events {
			if err := c.read(e.Fd); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Crowd) fillSeats() error {
	for range batch {
		n := len(c.seats)
		if n == c.config.Games || time.Since(c.began) < c.config.Ramp/time.Duration(c.config.Games)*time.Duration(n) {
			break
		}
		c.seats = append(c.seats, seat{fd: -1})
		if err := c.connect(int32(n)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Crowd) connect(i int32) error {
	c.tally.Started++
	fd, err := dial(c.config.Addr, c.tally.Started)
	if err != nil {
		return err
	}
	now := wallClock()
	c.seats[i] = seat{fd: fd, player: player{due: now}}
	if c.config.Churn > 0 {
		c.seats[i].leaveAt = now + rand.N(2*c.config.Churn)
	}
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(c.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: i}))
}

func (c *Crowd) read(i int32) error {
	s, d := &c.seats[i], &c.config.Dialect
	b, arrived, err := c.receiver.receive(s.fd)
	if err == nil {
		err = s.take(d, b, arrived, &c.tally)
	}
	switch {
	case errors.Is(err, unix.ECONNREFUSED):
		return fmt.Errorf("connect to %v: %w (is a server running there?)", c.config.Addr, err)
	case s.leaving && errors.Is(err, wire.ErrGameOver):
		return c.replace(i)
	case errors.Is(err, io.EOF):
		c.lose(s, errors.New("the server closed the connection"))
	case err != nil:
		c.lose(s, err)
	case s.leaving:
	case s.leaveAt != 0 && arrived > s.leaveAt:
		return c.leave(i, rand.N(exits))
	default:
		if turn, due := s.steer(d); due {
			sendKey(s.fd, d.Keys[0][turn])
		}
	}
	return nil
}

func (c *Crowd) leave(i int32, how exit) error {
	s := &c.seats[i]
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
	return c.replace(i)
}

func (c *Crowd) replace(i int32) error {
	c.seats[i].vacate()
	return c.connect(i)
}

func (c *Crowd) lose(s *seat, cause error) {
	c.tally.Lost[cause.Error()]++
	s.vacate()
}

func (s *seat) vacate() {
	if s.fd >= 0 {
		_ = unix.Close(s.fd) // Linux frees the descriptor whatever it returns
	}
	*s = seat{fd: -1}
}

// Reset starts the frame counts and timings afresh.
func (c *Crowd) Reset() {
	c.tally.reset()
	for i := range c.seats {
		c.seats[i].since, c.seats[i].errorSum = 0, 0
	}
}

// Report sums up. Call it straight after Play, or frames will seem overdue.
func (c *Crowd) Report() Report {
	r, timed, now := c.tally.Report, 0, wallClock()
	for i := range c.seats {
		s := &c.seats[i]
		if late := now - s.due; s.fd >= 0 && late > time.Second {
			r.Overdue, r.Worst = r.Overdue+1, max(r.Worst, late)
		}
		if s.frames > 0 {
			r.Playing++
		}
		if fraction, known := s.drift(); known {
			timed, r.Drift = timed+1, r.Drift+fraction
		}
	}
	r.Lost, r.Drift = maps.Clone(r.Lost), r.Drift/float64(max(timed, 1))
	r.P50, r.P99 = c.tally.percentile(50), c.tally.percentile(99)
	return r
}

// Close leaves every game.
func (c *Crowd) Close() {
	for i := range c.seats {
		c.seats[i].vacate()
	}
	_ = unix.Close(c.epoll)
}

package load

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/game"
	"netsnake/wire"
)

const (
	// spareFiles is what the process may need besides its sockets.
	spareFiles = 64

	// maxTeams stays within that.
	maxTeams = 16

	// maxTime is beyond any use, and far from overflowing.
	maxTime = 24 * time.Hour
)

// Config describes a crowd.
type Config struct {
	Addr    netip.AddrPort
	Dialect wire.Dialect
	Games   int

	// With Arena, the games are played in named arenas, by so many players each.
	// One that dies comes straight back.
	Arena int

	// The games connect evenly over Ramp.
	Ramp time.Duration

	// With Churn, each game lasts about that long, and a new one takes its place.
	Churn time.Duration

	// With Yield, the crowd runs only on a processor that nothing else wants, so
	// that it never delays a server on the same machine.
	Yield bool
}

// Validate reports the first thing in c that no machine would accept, or nil.
func (c Config) Validate() error {
	if c.Games < 1 {
		return fmt.Errorf("%d games: must be at least 1", c.Games)
	}
	if c.Arena < 0 || c.Arena > game.ArenaSnakes {
		return fmt.Errorf("%d players in an arena: must be 1 to %d, or 0 for solo games", c.Arena, game.ArenaSnakes)
	}
	if min(c.Ramp, c.Churn) < 0 || max(c.Ramp, c.Churn) > maxTime {
		return fmt.Errorf("a ramp of %v and a churn of %v: each must be 0 to %v", c.Ramp, c.Churn, maxTime)
	}
	return nil
}

// A Crowd plays many games. It spreads over the processors, so as to weigh
// evenly on a server that shares them.
type Crowd struct{ teams []*team }

// New returns a crowd that has yet to connect, for a valid Config. It must be closed.
func New(c Config) (*Crowd, error) {
	var files unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_NOFILE, &files); err != nil {
		return nil, os.NewSyscallError("getrlimit", err)
	}
	if uint64(c.Games)+spareFiles > files.Cur {
		return nil, fmt.Errorf("%d games: must be 1 to %d, under a limit of %d open files", c.Games, int64(files.Cur)-spareFiles, files.Cur)
	}
	crowd, teams, began := new(Crowd), min(runtime.GOMAXPROCS(0), maxTeams), time.Now()
	for i := range teams {
		epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
		if err != nil {
			crowd.Close()
			return nil, os.NewSyscallError("epoll_create1", err)
		}
		t := &team{config: c, number: i, teams: teams, began: began, epoll: epoll}
		t.tally.Lost = map[string]int{}
		crowd.teams = append(crowd.teams, t)
	}
	return crowd, nil
}

// Play plays for a time. It fails if ctx ends, or if it cannot connect.
func (c *Crowd) Play(ctx context.Context, length time.Duration) error {
	end, errs := time.Now().Add(length), make([]error, len(c.teams))
	var playing sync.WaitGroup
	for i, t := range c.teams {
		playing.Go(func() { errs[i] = t.play(ctx, end) })
	}
	playing.Wait()
	return cmp.Or(errs...)
}

// Reset starts the frame counts and timings afresh.
func (c *Crowd) Reset() {
	for _, t := range c.teams {
		t.reset()
	}
}

// Report sums up. Call it straight after Play, or frames will seem overdue.
func (c *Crowd) Report() Report {
	sum, timed, now := &tally{Report: Report{Lost: map[string]int{}}}, 0, wallClock()
	for _, t := range c.teams {
		sum.add(&t.tally)
		for i := range t.seats {
			s := &t.seats[i]
			if late := now - s.due; s.fd >= 0 && late > time.Second {
				sum.Overdue, sum.Worst = sum.Overdue+1, max(sum.Worst, late)
			}
			if s.frames > 0 {
				sum.Playing++
			}
			if fraction, known := s.drift(); known {
				timed, sum.Drift = timed+1, sum.Drift+fraction
			}
		}
	}
	sum.P50, sum.P99, sum.Drift = sum.percentile(50), sum.percentile(99), sum.Drift/float64(max(timed, 1))
	return sum.Report
}

// Close leaves every game.
func (c *Crowd) Close() {
	for _, t := range c.teams {
		t.close()
	}
}

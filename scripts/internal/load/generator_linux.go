package load

import (
	"cmp"
	"context"
	"errors"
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
	// spareFiles is how many descriptors the process may need besides its sockets.
	spareFiles = 64

	// maxWorkers keeps the epoll descriptors, one for each worker, within spareFiles.
	maxWorkers = 16

	// maxTime limits Ramp and Churn, so that arithmetic on them cannot overflow.
	maxTime = 24 * time.Hour
)

// Config describes the load to generate.
type Config struct {
	Addr    netip.AddrPort
	Dialect wire.Dialect
	Games   int

	// Arena is the number of players in each arena, or 0 for solo games. A player
	// who dies in an arena reconnects at once.
	Arena int

	// With Live, the games are played on the live stream, whatever the Dialect.
	Live bool

	// With World, everybody plays on the live stream in the public world, and comes straight back after a crash.
	World bool

	// The games connect evenly over Ramp.
	Ramp time.Duration

	// With Churn, each game lasts about that long, and a new one takes its place.
	Churn time.Duration

	// With Yield, the workers run at idle priority (SCHED_IDLE), so
	// that they never delay a server on the same machine.
	Yield bool
}

// Validate returns an error for the first setting that is out of range.
func (c Config) Validate() error {
	if c.Games < 1 {
		return fmt.Errorf("%d games: must be at least 1", c.Games)
	}
	if c.Arena < 0 || c.Arena > game.ArenaSnakes {
		return fmt.Errorf("%d players in an arena: must be 1 to %d, or 0 for solo games", c.Arena, game.ArenaSnakes)
	}
	if c.World && c.Arena > 0 {
		return errors.New("the games can be in arenas or in the world, not both")
	}
	if min(c.Ramp, c.Churn) < 0 || max(c.Ramp, c.Churn) > maxTime {
		return fmt.Errorf("a ramp of %v and a churn of %v: each must be 0 to %v", c.Ramp, c.Churn, maxTime)
	}
	return nil
}

// A Generator plays many games. It has one worker for each processor, so that it
// takes time evenly from a server on the same machine.
type Generator struct{ workers []*worker }

// New returns a generator that has yet to connect, for a valid Config. It must be closed.
func New(c Config) (*Generator, error) {
	var files unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_NOFILE, &files); err != nil {
		return nil, os.NewSyscallError("getrlimit", err)
	}
	if uint64(c.Games)+spareFiles > files.Cur {
		return nil, fmt.Errorf("%d games: must be 1 to %d, under a limit of %d open files", c.Games, int64(files.Cur)-spareFiles, files.Cur)
	}
	generator, workers, start := new(Generator), min(runtime.GOMAXPROCS(0), maxWorkers), time.Now()
	for i := range workers {
		epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
		if err != nil {
			generator.Close()
			return nil, os.NewSyscallError("epoll_create1", err)
		}
		w := &worker{config: c, index: i, workers: workers, start: start, resetAt: start, epoll: epoll}
		w.stats.Lost = map[string]int{}
		generator.workers = append(generator.workers, w)
	}
	return generator, nil
}

// Run plays for the given time. It fails if ctx ends, or if it cannot connect.
func (g *Generator) Run(ctx context.Context, length time.Duration) error {
	end, errs := time.Now().Add(length), make([]error, len(g.workers))
	var playing sync.WaitGroup
	for i, w := range g.workers {
		playing.Go(func() { errs[i] = w.run(ctx, end) })
	}
	playing.Wait()
	return cmp.Or(errs...)
}

// Reset starts the counts and timings afresh.
func (g *Generator) Reset() {
	for _, w := range g.workers {
		w.reset()
	}
}

// Report merges the workers' statistics. Call it straight after Run, or frames will seem overdue.
func (g *Generator) Report() Report {
	config := g.workers[0].config
	sum, timed, now := &stats{Report: Report{Live: config.Live, World: config.World, Lost: map[string]int{}}}, 0, time.Now()
	for _, w := range g.workers {
		sum.add(&w.stats)
		for i := range w.slots {
			s, rate := &w.slots[i], float64(w.received[i])/now.Sub(w.resetAt).Seconds()
			sum.MeanBytes, sum.MostBytes = sum.MeanBytes+rate/float64(config.Games), max(sum.MostBytes, rate)
			playing, late := s.progress(now)
			if s.fd >= 0 && late > time.Second {
				sum.Overdue, sum.Worst = sum.Overdue+1, max(sum.Worst, late)
			}
			if playing {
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

// Close closes every connection.
func (g *Generator) Close() {
	for _, w := range g.workers {
		w.close()
	}
}

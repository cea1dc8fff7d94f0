package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"netsnake/scripts/internal/load"
	"netsnake/scripts/internal/proc"
	"netsnake/wire"
)

const (
	// connectRate is slow enough for every server's accept queue.
	connectRate = 2000 // a second

	// liveSlowdown leaves both ends of an encrypted link the time for their handshakes, and applies to plain ones alike.
	liveSlowdown = 2

	// worldSlowdown does so for a world, whose players need nearly all the processors' time by the end.
	worldSlowdown = 8

	// How long a server settles before it is measured idle, and under load.
	startTime, warmTime = 500 * time.Millisecond, 2 * time.Second

	// worldWarmTime lets the snakes of a world grow.
	worldWarmTime = 10 * time.Second

	// perArena is the number of players in each room of the arena load.
	perArena = 5

	// progressEvery is the time between lines of progress.
	progressEvery = 30 * time.Second
)

// A run is one measurement of one server.
type run struct {
	load.Report
	cpu       time.Duration
	memory    float64 // bytes a game
	delivered float64 // moves received, as a fraction of those expected
}

func (o options) loadConfig() load.Config {
	// A ramp of whole delays spreads the games' deadlines evenly.
	ramp := (time.Second / connectRate * time.Duration(o.games)).Truncate(o.delay) + o.delay
	return load.Config{Dialect: wire.DefaultDialect(), Games: o.games, Ramp: ramp, Churn: o.churn, Yield: o.yield}
}

func measure(ctx context.Context, s server, o options) (r run, err error) {
	c := o.loadConfig()
	c.Encrypted = strings.HasPrefix(s.name, "encrypted")
	settle := warmTime
	switch s.name {
	case "arena":
		c.Arena, o.delay = perArena, min(o.delay, wire.SharedDelay) // no shared game runs slower
	case "world", "encrypted-world":
		c.World, o.delay, settle = true, min(o.delay, wire.SharedDelay), worldWarmTime
		c.Extras = load.ExtrasFor(c.Games)
		c.Ramp *= worldSlowdown
	case "live", "encrypted": // its snakes wait for a countdown
		c.Live, settle = true, warmTime+wire.CountdownFrom*wire.CountdownStep
		c.Ramp *= liveSlowdown
	}
	c.Addr, err = proc.FreePort()
	if err != nil {
		return r, err
	}
	p, stop, err := s.start(ctx, c.Addr)
	if err != nil {
		return r, err
	}
	defer stop()
	time.Sleep(startTime)
	idle := p.Memory()

	generator, err := load.New(c)
	if err != nil {
		return r, err
	}
	defer generator.Close()
	play := func(length time.Duration) error {
		err := generator.Run(ctx, length)
		if p.Exited() {
			return fmt.Errorf("it exited: %q", s.logTail())
		}
		return err
	}
	if err := play(c.Ramp + settle); err != nil {
		return r, err
	}

	generator.Reset()
	began, before := time.Now(), p.CPU()
	for left := o.length; left > 0; left -= progressEvery {
		if err := play(min(left, progressEvery)); err != nil {
			return r, err
		}
		cpu, due := p.CPU()-before, float64(o.games)*time.Since(began).Seconds()/o.delay.Seconds()
		report, memory := generator.Report(), p.Memory()
		r = run{report, cpu, float64(memory-idle) / float64(report.Playing), float64(report.Moves) / due}
		fmt.Fprintf(os.Stderr, "  %.2f us a move, %.1f MB; %v\n", r.microsPerMove(), float64(memory)/1e6, report)
	}
	if r.Moves == 0 || r.Playing == 0 {
		return r, errors.Join(errors.New("no game went on"), r.Err())
	}
	return r, nil
}

func (r run) bytesPerGame() float64 { return r.memory }

func (r run) microsPerMove() float64 { return r.cpu.Seconds() * 1e6 / float64(r.Moves) }

package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"netsnake/scripts/internal/load"
	"netsnake/scripts/internal/proc"
	"netsnake/wire"
)

const (
	// connectRate is slow enough for every server's accept queue.
	connectRate = 2000 // a second

	// settleTime goes before each measurement, idle or loaded.
	settleTime = 2 * time.Second

	// progressEvery is the time between lines of progress.
	progressEvery = 30 * time.Second
)

// A run is one server's turn under load.
type run struct {
	load.Report
	cpu    time.Duration
	memory float64 // bytes a game
}

func measure(ctx context.Context, s server, o options) (r run, err error) {
	addr, err := proc.FreePort()
	if err != nil {
		return r, err
	}
	p, stop, err := s.start(ctx, addr)
	if err != nil {
		return r, err
	}
	defer stop()
	time.Sleep(settleTime / 4)
	idle := p.Memory()

	// A ramp of whole delays spreads the games' deadlines evenly.
	ramp := (time.Duration(o.games) * time.Second / connectRate).Truncate(o.delay) + o.delay
	crowd, err := load.New(load.Config{Addr: addr, Dialect: wire.DefaultDialect(), Games: o.games, Ramp: ramp, Churn: o.churn})
	if err != nil {
		return r, err
	}
	defer crowd.Close()
	if err := crowd.Play(ctx, ramp+settleTime); err != nil {
		return r, err
	}

	crowd.Reset()
	before := p.CPU()
	for left := o.length; left > 0; left -= progressEvery {
		if err := crowd.Play(ctx, min(left, progressEvery)); err != nil {
			return r, err
		}
		r.cpu = p.CPU() - before
		memory := p.Memory()
		r.Report, r.memory = crowd.Report(), float64(memory-idle)/float64(o.games)
		fmt.Fprintf(os.Stderr, "  %.2f us a frame, %.1f MB; %v\n", r.microsPerFrame(), float64(memory)/1e6, r.Report)
	}
	if err := r.Err(); err != nil {
		fmt.Fprintln(os.Stderr, " ", err)
	}
	if r.Frames == 0 || r.cpu <= 0 {
		return r, fmt.Errorf("it exited, or sent no frame in %v", o.length)
	}
	return r, nil
}

func (r run) microsPerFrame() float64 { return r.cpu.Seconds() * 1e6 / float64(r.Frames) }

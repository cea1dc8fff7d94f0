package shard

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

// warmUpTicks is a minute of play, by when snakes have their usual lengths.
const warmUpTicks = 400

// A crowd is live players in the public world, who steer as bots do and come straight back after a crash.
type crowd struct {
	*Shard
	peers []*peer
	dice  rand.PCG
	now   time.Duration
}

func newCrowd(players int) *crowd {
	c := &crowd{Shard: New(&Config{Config: room.Config{Dialect: wire.DefaultDialect(), Delay: wire.SharedDelay, MinDelay: delay, Seed: new(uint64(1)), Today: sameDay}}, 0)}
	for i := range players {
		p := new(newPeer(c.Shard, wire.World, 0))
		p.input(wire.AppendMessage(words(wire.Greeting), wire.Join{Name: fmt.Sprintf("load%04d", i), Live: true, Stay: true}), 0, nil)
		c.Enter(p.Session, 0, 0)
		c.peers = append(c.peers, p)
	}
	return c
}

// play sends what the players would between two ticks.
func (c *crowd) play() {
	var b []byte
	for _, p := range c.peers {
		seat := p.Seat()
		w := seat.Room().Board.(*world.World)
		b = live.Command{Op: live.OpPing}.Append(b[:0])
		if snake := seat.Snake(); seat.Waiting() {
			b = wire.AppendMessage(b, wire.Ready{})
		} else if seat.Placed && snake.Frozen <= 1 {
			d, _ := room.MoveInWorld(w, int(seat.SnakeID), bot.Player{Dice: &c.dice})
			b = live.Command{Op: live.OpTurn + live.Op(d), Value: w.Tick() + 1}.Append(b)
		}
		p.input(b, c.now, nil)
	}
}

func (c *crowd) tick() []*session.Session {
	c.now += wire.SharedDelay
	return c.Tick(c.now).Sessions
}

func (c *crowd) encode(sessions []*session.Session) (bytes int) {
	for _, s := range sessions {
		out, _ := c.Output(s)
		bytes += len(out)
	}
	return bytes
}

// threadTime returns how long the calling thread has run, which leaves out what other programs take.
func threadTime(b *testing.B) time.Duration {
	var t unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t); err != nil {
		b.Fatal(err)
	}
	return time.Duration(t.Nano())
}

// BenchmarkWorldTick times a tick and its encoding for everybody. The step is the part
// that the other rooms of the loop must wait for.
func BenchmarkWorldTick(b *testing.B) {
	for _, players := range []int{250, 2500, 4000} {
		b.Run(fmt.Sprint("players=", players), func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			c := newCrowd(players)
			for range warmUpTicks {
				c.play()
				c.tick()
			}
			c.encode(c.Upcoming())

			var steps, ticks []time.Duration
			bytes := 0
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				c.play()
				b.StartTimer()
				began := threadTime(b)
				sessions := c.tick()
				stepped := threadTime(b) - began
				bytes += c.encode(sessions)
				steps, ticks = append(steps, stepped), append(ticks, threadTime(b)-began)
			}
			slices.Sort(steps)
			slices.Sort(ticks)
			w := c.peers[0].Seat().Room().Board.(*world.World)
			b.ReportMetric(float64(ticks[b.N/2].Microseconds()), "p50-tick-µs")
			b.ReportMetric(float64(ticks[b.N/2])/float64(players), "p50-ns/player")
			b.ReportMetric(float64(steps[b.N/2].Microseconds()), "p50-step-µs")
			b.ReportMetric(float64(steps[b.N*99/100].Microseconds()), "p99-step-µs")
			b.ReportMetric(float64(bytes)/float64(players*b.N)/wire.SharedDelay.Seconds(), "B/s/player")
			b.ReportMetric(float64(w.Bodies.Count)/float64(w.Overview.Snakes), "cells/snake")
		})
	}
}

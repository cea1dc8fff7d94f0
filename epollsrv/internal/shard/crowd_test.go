package shard

import (
	"fmt"
	"math/rand/v2"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/world"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

// A crowd is encrypted live players in the public world, who steer as bots do and come straight back after a crash.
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
		p.Cipher = new(secure.Cipher)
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
			d, dash := room.MoveInWorld(w, int(seat.SnakeID), bot.Player{Dice: &c.dice})
			if d != snake.Heading {
				b = live.Command{Op: live.OpTurn + live.Op(d), Value: w.Tick() + 1}.Append(b)
			}
			if dash {
				b = live.Command{Op: live.OpDash, Value: w.Tick() + 1}.Append(b)
			}
		}
		c.takePlaintext(p.Session, &p.decoder, b, c.now, nil)
	}
}

func (c *crowd) tick() []*session.Session {
	c.now += wire.SharedDelay
	return c.Tick(c.now).Sessions
}

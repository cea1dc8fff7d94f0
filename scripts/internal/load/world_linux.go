package load

import (
	"errors"
	"fmt"
	"time"

	"netsnake/wire"
	"netsnake/wire/live"
)

// resetFlag is the bit of a window update's first byte that has the client forget what it had.
const resetFlag = 1

// worldRequest gives player n a name of a usual length, since names are much of what a world sends.
func worldRequest(n int) wire.Join {
	return wire.Join{Mode: wire.World, Name: fmt.Sprintf("load%04d", n), Bot: true, Stay: true}
}

// A worldPlayer is the part of a livePlayer that plays in the world.
type worldPlayer struct {
	started  bool // it has had a window
	tick     int
	arrived  time.Duration // when the bytes that are being read did, by the kernel's clock
	tickAt   time.Duration // and when those of the tick did
	steering worldSteering
}

// receiveWindow passes an update to the client, and counts the ticks that it confirms and skips.
func (p *livePlayer) receiveWindow(update []byte, now time.Time, st *stats) error {
	u, err := live.ParseUpdate(update)
	if err != nil {
		return err
	}
	p.client.Receive(live.Packet{Update: update}, now)
	window, _ := p.client.World()
	if window == nil || len(u.Window) == 0 {
		return errors.New("an update has no window of a world")
	}
	w := p.world
	if u.Window[0]&resetFlag != 0 && w.started {
		st.Jumps++
	}
	if ticks := window.Tick - w.tick; w.started && ticks > 0 {
		st.Moves, st.Missed = st.Moves+1, st.Missed+ticks-1
		st.pace.add(window.Tick, w.arrived, window.Delay)
		if w.arrived == w.tickAt {
			st.Bunched++
		} else if w.tickAt != 0 {
			st.addInterval(w.arrived - w.tickAt - time.Duration(ticks)*window.Delay)
		}
		w.tickAt = w.arrived
	}
	if !w.started || window.Tick != w.tick {
		p.due = now.Add(window.Delay)
	}
	w.started, w.tick = true, window.Tick
	return p.client.Status().Err
}

// steerInWorld chooses a direction once for each tick that a player would see.
func (p *livePlayer) steerInWorld(now time.Time) {
	window, own := p.client.World()
	if len(own.Body) == 0 || window.Tick+own.Lead == p.steeredAt || p.client.TurnPending() {
		return
	}
	p.steeredAt = window.Tick + own.Lead
	if d := p.world.steering.choose(window, own); d != own.Heading {
		p.client.Turn(d, now)
	}
}

// A pace sets a world's ticks against the clock, by when each first reached a player.
type pace struct {
	firstTick, lastTick int
	firstAt, lastAt     time.Duration
	delay               time.Duration
}

func (p *pace) add(tick int, at, delay time.Duration) {
	switch {
	case p.delay == 0: // others may have had this tick before the count began, so it starts with the next
		*p = pace{firstTick: tick + 1, lastTick: tick, delay: delay}
	case tick > p.lastTick, tick == p.lastTick && at < p.lastAt:
		p.lastTick, p.lastAt = tick, at
		if p.firstAt == 0 || tick == p.firstTick {
			p.firstTick, p.firstAt = tick, at
		}
	}
}

// result returns how many ticks have been timed, and how much longer they took than they should have.
func (p *pace) result() (ticks int, behind time.Duration) {
	ticks = max(p.lastTick-p.firstTick, 0)
	return ticks, p.lastAt - p.firstAt - time.Duration(ticks)*p.delay
}

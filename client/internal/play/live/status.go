package live

import (
	"math"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/wire"
	"netsnake/wire/live"
)

// clocks are the times from which the model's clocks count. They run without the server,
// which has nothing to say while a duel waits or the link is down.
type clocks struct {
	rosterEndsAt time.Time
	pausedAt     time.Time // when the server confirmed the pause
	waitEndsAt   time.Time // when the server drops a game whose link is down
}

// showStatus puts all that is not on the board in the model.
func (p *Protocol) showStatus() {
	g, status := p.game, p.client.Status()
	g.Room.TimeLeft = max(p.clocks.rosterEndsAt.Sub(p.now), 0)
	if g.Started {
		p.showStage(status)
	}
	p.showLink(status)
}

func (p *Protocol) showStage(status live.Status) {
	g := p.game
	g.Countdown = status.Countdown
	g.Pauses = model.Pauses{Used: status.Allowance.Used, Allowed: status.Allowance.Allowed}
	if status.Connection == live.Reconnecting {
		g.Countdown = 0
	}
	if g.Countdown > 0 && g.Countdown != p.countdown {
		g.Emit(model.CountedDown)
	}
	p.countdown = g.Countdown
	switch {
	case status.Pause != live.NotPaused:
		g.Stage = model.Paused
	case g.Stage == model.Paused, g.Countdown > 0, g.Room.Waiting, status.Connection == live.Reconnecting:
		g.Stage = model.Ready // until the snake moves again
	}
	// A new connection has the pause confirmed again, but the game has stood still all along.
	if status.Pause == live.NotPaused {
		g.PauseConfirmed = false
	} else if status.Pause == live.Paused && !g.PauseConfirmed {
		g.PauseConfirmed, p.clocks.pausedAt = true, p.now
	}
}

func (p *Protocol) showLink(status live.Status) {
	l := &p.game.Link
	switch status.Connection {
	case live.Reconnecting:
		if l.State != model.Reconnecting {
			p.clocks.waitEndsAt = p.endOfWait()
		}
		*l = model.LinkHealth{State: model.Reconnecting, WaitLeft: max(p.clocks.waitEndsAt.Sub(p.now), 0)}
	case live.Poor:
		*l = model.LinkHealth{State: model.Poor, RoundTrip: status.RoundTrip}
	default:
		*l = model.LinkHealth{State: model.Good, RoundTrip: status.RoundTrip}
	}
}

// endOfWait returns when the server will drop the game, if the link has just been lost.
func (p *Protocol) endOfWait() time.Time {
	switch {
	case p.game.Shared:
		return p.now.Add(live.SharedWait)
	case p.game.PauseConfirmed:
		return p.clocks.pausedAt.Add(wire.MaxPause)
	}
	return p.now.Add(live.SoloWait)
}

// untilNextSecond returns how long it is until a clock that runs down reaches a whole second.
func untilNextSecond(left time.Duration) time.Duration {
	if left <= 0 {
		return math.MaxInt64
	}
	return (left-1)%time.Second + 1
}

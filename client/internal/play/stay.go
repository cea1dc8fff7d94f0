package play

import (
	"slices"
	"time"

	"netsnake/wire"
)

// botReadyWait is how long the autopilot sits out before it says that it is ready, and then between repeats.
const botReadyWait = time.Second

// Ready asks for another game, for a player who is waiting. With start, the host of a series does not wait for the others.
func (c *Controller) Ready(start bool) {
	if c.game.Waiting() {
		c.live.Ready(start)
	}
}

// Follow has whoever watches a world follow the next snake, with -1 the one before, or with 0 the leader.
func (c *Controller) Follow(step int, now time.Time) {
	if c.live != nil && c.game.Watching {
		c.live.Follow(step, now)
	}
}

// ReachedPodium reports whether the series has ended, and the client was there for some of it.
func (c *Controller) ReachedPodium() bool { return c.sawRound && c.game.Series.Stage == wire.Podium }

// readyAutopilot needs no deadline, since a shared game's heartbeat is more frequent. After
// its podium the autopilot goes on only if a person wants to.
func (c *Controller) readyAutopilot(now time.Time) {
	series := &c.game.Series
	c.sawRound = c.sawRound || series.Stage == wire.Playing
	own, _ := series.Own()
	done := c.ReachedPodium() && !slices.ContainsFunc(series.People, func(p wire.Standing) bool { return p.Ready && !p.Bot })
	switch {
	case !c.request.Bot || !c.game.Waiting() || own.Ready || done:
		c.readyAt = time.Time{}
	case c.readyAt.IsZero():
		c.readyAt = now.Add(botReadyWait)
	case !now.Before(c.readyAt):
		c.readyAt = time.Time{}
		c.Ready(false)
	}
}

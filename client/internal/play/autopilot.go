package play

import (
	"time"

	"netsnake/client/internal/bot"
	"netsnake/client/internal/model"
	"netsnake/game"
	"netsnake/wire"
)

// runAutopilot steers, if the autopilot is playing. It waits for each turn to show
// before it chooses another. It never turns before the first move, because on a
// classic server that move shows which way up the board is.
func (c *Controller) runAutopilot(now time.Time) {
	g := &c.game
	if !c.request.Bot || !g.Running() || c.protocol.TurnPending() {
		return
	}
	d := g.Own.Heading
	switch {
	case g.Joined.Mode == wire.World && g.Stage == model.Moving:
		d = bot.SteerInWorld(g.Board, g.Own, g.Room.Lag)
	case g.Board.HasLevel && g.Stage == model.Moving:
		d = bot.SteerRoundWalls(g.Board, g.Own, g.Trail.Moves)
	case g.Board.HasLevel: // it has yet to move
	case g.Shared && g.Stage == model.Moving:
		d = bot.SteerAmongRivals(g.Board, g.Own, g.Room.Lag)
	case !g.Shared && g.Trail.Moves > 0:
		d = c.pilot.Steer(g.Board, g.Own)
	}
	// The rules refuse a "turn" that goes straight on or back, so it is not sent.
	if new(game.Turns).Push(g.Own.Heading, d) {
		c.protocol.Turn(d, now)
	}
}

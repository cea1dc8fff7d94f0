package play

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/game/bot"
)

// runAutopilot steers, if the autopilot is playing. It waits for each turn to show
// before it chooses another. It never turns before the first move, because on a
// classic server that move shows which way up the board is.
func (c *Controller) runAutopilot(now time.Time) {
	g := &c.game
	if !c.request.Bot || !g.Running() || c.protocol.TurnPending() || g.Board.At(g.Own.Head) != model.Head {
		return
	}
	d := g.Own.Heading
	switch {
	case g.Shared && g.Stage == model.Moving:
		d = bot.AmongRivals(g.BotView())
	case g.Board.HasLevel && g.Stage == model.Moving:
		d = bot.RoundWalls(g.BotView())
	case !g.Board.HasLevel && !g.Shared && g.Trail.Moves > 0:
		d = c.pilot.Steer(g.BotView())
	}
	// The rules refuse a "turn" that goes straight on or back, so it is not sent.
	if new(game.Turns).Push(g.Own.Heading, d) {
		c.turn(d, now)
	}
}

package greeted

import (
	"slices"

	"netsnake/client/internal/model"
	"netsnake/game"
	"netsnake/wire"
)

// message applies a message to the game. It ignores types that it has no use for.
func (p *Protocol) message(m wire.Message) {
	g := p.game
	switch m := m.(type) {
	case wire.Joined:
		if g.Stage == model.Waiting {
			g.Joined = wire.Joined{Mode: model.Clean(m.Mode), Speed: model.Clean(m.Speed), Room: model.Clean(m.Room), Snake: m.Snake}
			p.setShared(g.Joined.Mode.Shared())
		}
	case wire.Roster:
		// A later server's own mode is shared if a roster comes before the first frame.
		if g.Stage == model.Waiting && !slices.Contains(wire.Modes(), g.Joined.Mode) {
			p.setShared(true)
		}
		g.SetRoster(m)
	case wire.Countdown:
		if g.Running() {
			g.Stage, g.Countdown = model.Ready, m.Count
		}
	case wire.Pause:
		g.PauseConfirmed = m.Paused && g.Stage == model.Paused
	case wire.Result:
		p.result(m)
	case wire.Goodbye:
		g.Outcome.Reason, g.Outcome.Goodbye = m.Reason, m.Text
	}
}

func (p *Protocol) setShared(shared bool) { p.game.Shared, p.game.CanPause = shared, !shared }

func (p *Protocol) result(r wire.Result) {
	g := p.game
	r.Killer.Name, r.Duel.Winner.Name = model.Clean(r.Killer.Name), model.Clean(r.Duel.Winner.Name)
	g.Outcome.Cause, g.Outcome.Killer, g.Outcome.Duel, g.Outcome.Rank = r.Cause, r.Killer, r.Duel, r.Rank
	if model.IsCrash(r.Cause) && !g.Watching && g.Started && r.Heading >= int(game.Up) && r.Heading <= int(game.Right) {
		g.Crash(game.Direction(r.Heading))
	}
}

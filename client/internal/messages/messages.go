// Package messages owns what a server's messages mean for the model of a game. The
// greeted and streamed protocols share it.
//
// It knows nothing of frames, updates or links.
package messages

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
)

// Begin notes what any server that has sent a welcome offers.
func Begin(g *model.Game) { g.Capabilities = model.Capabilities{CanPause: true, HasLeaderboard: true} }

// Apply applies a message to g. It ignores types that it has no use for.
func Apply(g *model.Game, m wire.Message) {
	switch m := m.(type) {
	case wire.Joined:
		if g.Stage == model.Waiting { // the token is a secret, and stays out of the model
			g.Joined = wire.Joined{Mode: model.Clean(m.Mode), Speed: model.Clean(m.Speed), Room: model.Clean(m.Room), Level: model.Clean(m.Level), Snake: m.Snake, Stay: m.Stay}
			g.Joined.NameStatus = model.Clean(m.NameStatus)
			g.Watching = g.Watching || m.Stay && m.Snake < 0
			setShared(g, g.Joined.Mode.Shared())
		}
	case wire.Roster:
		// A later server's own mode is shared if a roster comes before the first board.
		if g.Stage == model.Waiting && !slices.Contains(wire.Modes(), g.Joined.Mode) {
			setShared(g, true)
		}
		g.SetRoster(m)
	case wire.Standings:
		if g.Joined.Stay {
			g.SetStandings(m)
		}
	case wire.Countdown:
		if g.Running() {
			g.Stage, g.Countdown = model.Ready, m.Count
		}
	case wire.Pause:
		g.PauseConfirmed = m.Paused && g.Stage == model.Paused
		if m.Paused {
			g.Pauses = model.Pauses{Used: m.Used, Allowed: m.Allowed}
		}
	case wire.Notice:
		g.Notice, g.Notices = model.CleanLine(m.Text), g.Notices+1
	case wire.Result:
		applyResult(g, m)
	case wire.Goodbye:
		g.Outcome.Reason, g.Outcome.Goodbye = m.Reason, m.Text
	}
}

func setShared(g *model.Game, shared bool) { g.Shared, g.CanPause = shared, !shared }

func applyResult(g *model.Game, r wire.Result) {
	o := &g.Outcome
	r.Killer.Name, r.Duel.Winner.Name = model.Clean(r.Killer.Name), model.Clean(r.Duel.Winner.Name)
	o.Cause, o.Killer, o.Duel = r.Cause, r.Killer, r.Duel
	o.Rank, o.Rating = r.Rank, r.Rating
	o.Unranked, o.TooSlow = r.Unranked, r.TooSlow
	if model.IsCrash(r.Cause) && !g.Watching && g.Started && r.Heading >= int(game.Up) && r.Heading <= int(game.Right) {
		g.Crash(game.Direction(r.Heading))
	}
}

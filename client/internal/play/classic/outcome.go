package classic

import (
	"netsnake/client/internal/play/model"
	"netsnake/wire"
)

// guessOutcome works out why the game ended, which a classic server does not say.
// The fatal move has no frame: it was the turn that had been sent, or else
// straight on. If neither way is blocked, the cause stays unknown.
func (p *Protocol) guessOutcome() {
	g := p.game
	turn, _ := p.turns.Peek()
	switch {
	case g.Own.Length == len(g.Board.Tiles):
		g.Outcome.Cause = wire.Won
		return
	case g.Joined.Mode == wire.Duel && p.snakes.outlived: // only a duel's winner is sent its last move
		g.Outcome.Cause = wire.Survived
		g.Outcome.Duel = wire.Verdict{Winner: wire.Player{Name: wire.Anonymous}, Cause: wire.Survived}
		return
	case p.sent.Pending() && !g.Board.Free(g.Board.Next(g.Own.Head, turn)):
		g.Crash(turn)
	case !g.Board.Free(g.Board.Next(g.Own.Head, g.Own.Heading)):
		g.Crash(g.Own.Heading)
	default:
		return
	}
	switch tile := g.Board.At(g.Outcome.Site); {
	case tile == model.Body:
		g.Outcome.Cause = wire.HitSelf
	case tile == model.Rival && g.Joined.Mode.Shared():
		g.Outcome.Cause = wire.HitRival
	default:
		g.Outcome.Cause = wire.HitWall
	}
}

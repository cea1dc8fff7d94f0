package ui

import (
	"time"

	"netsnake/client/internal/audio"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/saved"
	"netsnake/wire"
)

// leave gives the game up, unless it is over.
func (p *gamePage) leave() {
	if p.game.Stage != model.Over {
		p.controller.Leave()
		p.finish()
	}
}

// finish saves the score and the replay of a game that has just ended, and closes its link unless a rank is to come.
func (p *gamePage) finish() {
	g := p.game
	if !g.AwaitsRank {
		p.host.Leave()
	}
	p.nav.clearNotice()
	p.question, p.endedAt = question{}, p.now
	p.keepLast()
	switch {
	case g.Started && !g.Watching:
		p.recordLife(g.Life())
	case !g.Started && p.quitOnFailure && g.Outcome.Err != nil && !p.willRetry() && !p.foundRoomFull():
		p.nav.Quit()
	}
}

// recordLife saves the score of a game that the player has just played, and sounds its end.
func (p *gamePage) recordLife(life model.Life) {
	kind := scoreKind(p.game)
	p.previousBest = p.prefs.state.Best(kind)
	mayMigrate := p.previousBest > 0 && kind.Walls != "" // see saved.State.Record
	if !p.request.Bot && (life.Score > p.previousBest || mayMigrate) {
		score := saved.Best{Kind: kind, Score: life.Score, Date: p.now.Format(time.DateOnly)}
		p.prefs.update(func(s *saved.State) { s.Record(score) })
	}
	p.recordProgress(life)
	p.keepBest(life)
	switch {
	case life.Won:
		p.host.Play(audio.Win)
	case life.Cause == wire.Survived && life.Duel.Cause == "":
		p.host.Play(audio.Beep) // the round's time is up
	case life.Err == nil && !life.Left:
		p.host.Play(audio.Lose)
	}
}

// foundRoomFull reports whether the player was turned away from a room that can still be watched.
func (p *gamePage) foundRoomFull() bool {
	r := p.request
	return !p.game.Started && p.game.Outcome.Reason == wire.Full && p.game.HasLeaderboard && !r.Watch && (r.Room != "" || r.ID != 0 || r.Mode.Shared())
}

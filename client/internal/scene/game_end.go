package scene

import (
	"fmt"
	"time"

	"netsnake/client/internal/model"
	"netsnake/client/internal/saved"
	"netsnake/client/internal/sound"
	"netsnake/wire"
)

// leave gives the game up, unless it is over.
func (p *gamePage) leave() {
	if p.game.Stage != model.Over {
		p.controller.Leave()
		p.finish()
	}
}

// finish closes the link of a game that has just ended, and saves its score.
func (p *gamePage) finish() {
	g, kind := p.game, scoreKind(p.game)
	p.host.Leave()
	p.nav.clearNotice()
	p.question = question{}
	p.endedAt, p.previousBest = p.now, p.prefs.state.Best(kind)
	if !g.Started {
		if p.quitOnFailure && g.Outcome.Err != nil {
			p.nav.Quit()
		}
		return
	}
	if g.Score > p.previousBest && !p.request.Bot {
		score := saved.Best{Kind: kind, Score: g.Score, Date: p.now.Format(time.DateOnly)}
		p.prefs.update(func(s *saved.State) { s.Record(score) })
	}
	switch o := g.Outcome; {
	case g.Watching:
	case g.Won():
		p.host.Play(sound.Win)
	case o.Err == nil && !o.Left:
		p.host.Play(sound.Lose)
	}
}

// scoreKind returns the kind under which a game's score is saved. A server that
// starts at an unusual delay gets a kind of its own, named after that delay.
func scoreKind(g *model.Game) saved.Kind {
	speed := oneOf(wire.Speeds(), g.Joined.Speed, wire.Normal)
	kind := saved.Kind{Mode: oneOf(wire.Modes(), g.Joined.Mode, "other"), Speed: string(speed), Rows: g.Board.Rows, Cols: g.Board.Cols}
	if kind.Mode == wire.World { // its size changes with its population
		kind.Rows, kind.Cols = 0, 0
	}
	usual := speed.Scale(wire.DefaultDelay)
	if g.Shared || g.Joined.Mode.Shared() {
		usual = wire.SharedDelay
	}
	if g.FirstDelay != usual {
		kind.Speed = fmt.Sprintf("%dms", g.FirstDelay.Milliseconds())
	}
	return kind
}

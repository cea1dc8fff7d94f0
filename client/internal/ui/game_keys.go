package ui

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/wire"
)

// escapeDelay is how long Esc is ignored after a crash: it was probably meant as a pause.
const escapeDelay = 400 * time.Millisecond

func isPause(k key.Key) bool { return k == key.Pause || k == ' ' || k == key.Escape }

func (p *gamePage) toggles(k key.Key) bool {
	return isPause(k) && p.game.Visible() && p.game.Stage != model.Over
}

func (p *gamePage) label(action key.Key) text.Message { return p.prefs.label(action) }

func (p *gamePage) press(k key.Key) {
	g := p.game
	repeated := p.repeats.isRepeat(k, p.now, g.Stage != model.Over && !g.Benched())
	pauses := isPause(k)
	switch d, steers := k.Direction(); {
	case !p.suspendAt.IsZero(): // no key may resume a game that is about to be suspended
	case p.projector != nil && (g.Stage != model.Over || p.willRetry()):
		p.pressOnProjector(k)
	case g.Stage == model.Over:
		if !repeated {
			p.pressAfterEnd(k)
		}
	case k == key.Quit:
		p.ask(k)
	case p.question.open() && p.answer(k):
	case g.Benched() && g.Visible() && g.Link.State != model.Reconnecting:
		if !repeated {
			p.pressOnBench(k)
		}
	case steers:
		p.controller.Turn(d, p.now)
	case k == key.Escape && (!g.Visible() || g.Queuing() || g.Watching):
		p.leaveRoom()
	case !g.Visible():
	case g.Stage == model.Paused && (pauses || k == key.Enter):
		p.resume()
	case k == key.EndGame && (g.Stage == model.Paused || !g.CanPause || g.Link.State == model.Reconnecting):
		if p.mustAsk() {
			p.ask(k)
		} else {
			p.leave()
		}
	case pauses && g.CanPause:
		p.pause()
	case pauses && g.Shared:
		p.nav.notify("A shared game has no pause. %s leaves it.", p.label(key.EndGame))
	case pauses:
		p.notifyMissing("This server speaks only the classic protocol, which has no pause.", "With --classic, the protocol has no pause.")
	}
}

func (p *gamePage) resume() {
	p.controller.Resume(p.now)
	p.lastHeard = p.now
	p.pauseIfTooSmall()
}

func (p *gamePage) pressAfterEnd(k key.Key) {
	switch g := p.game; {
	case k == key.Enter && p.foundRoomFull():
		p.watchInstead()
	case k == key.Enter && p.nextLevel() != nil:
		p.playNextLevel()
	case k == key.Enter || k == key.Again:
		p.playAgain()
	case k == key.Scores && p.hasLeaderboard():
		p.nav.showLeaderboard(p.addr, p, p.table())
	case k != key.Escape:
	case !g.Started:
		p.goBack()
	case p.now.Sub(p.endedAt) >= escapeDelay:
		if g.AwaitsRank {
			p.host.Leave()
		}
		p.stopAutopilot()
		p.nav.showAfterGame(p.back)
	}
}

func (p *gamePage) playAgain() {
	next := gameSetup{addr: p.addr, request: p.request, level: p.level, back: p.back}
	if p.game.Started {
		next.request.ID = 0 // that room may have closed, and its mode and name find the next
	}
	if p.game.Shared && p.request.Room != "" {
		// Whoever is first back opens the room again, so all ask for the mode that it had.
		next.request.Mode = p.game.Joined.Mode
	}
	p.nav.startGame(next)
}

func (p *gamePage) watchInstead() {
	next := gameSetup{addr: p.addr, request: p.request, back: p.back}
	next.request.Watch, next.request.Bot = true, false
	p.nav.startGame(next)
}

func (p *gamePage) hasLeaderboard() bool {
	return p.addr != "" && p.game.Started && p.game.HasLeaderboard && !p.game.NoScores
}

// table returns the game's table of the leaderboard. A level that a player chose has none.
func (p *gamePage) table() wire.Table {
	g := p.game
	if p.request.Level != "" {
		return wire.Table{}
	}
	return wire.Table{Mode: g.Joined.Mode, Speed: g.Joined.Speed, Rows: g.Board.Rows, Cols: g.Board.Cols, Level: g.Joined.Level}
}

func (p *gamePage) goBack() {
	p.stopAutopilot()
	p.nav.show(p.back)
}

// stopAutopilot undoes --bot, so that the next game is the player's own.
func (p *gamePage) stopAutopilot() { p.prefs.request.Bot = false }

package ui

import (
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
)

// A question stands between a letter and the end of a moving game. Only Enter says yes:
// a player who meant that letter to steer will press it again.
type question struct {
	command key.Key   // key.Quit or key.EndGame, or key.None if nothing is being asked
	until   time.Time // when it lapses, in a game that goes on meanwhile
}

func (q question) open() bool { return q.command != key.None }

// waits reports whether the game has been paused for the answer.
func (q question) waits() bool { return q.open() && q.until.IsZero() }

// mustAsk reports whether the player is steering a snake, or was until a question paused it.
func (p *gamePage) mustAsk() bool {
	g := p.game
	return p.question.open() || g.Visible() && g.Running() && !g.Queuing() && !g.Watching && !p.request.Bot
}

func (p *gamePage) ask(command key.Key) {
	if p.game.Link.State != model.Reconnecting {
		p.pause()
	}
	p.question = (question{command: command})
	if p.game.Stage != model.Paused {
		p.question.until = p.now.Add(noticeTime)
	}
}

func (p *gamePage) expireQuestion() {
	if !p.question.waits() && !p.now.Before(p.question.until) {
		p.question = question{}
	}
}

// answer handles a key while a question is open, and reports whether that has used it up.
// In a game that goes on, any key says no, and one that steers still does.
func (p *gamePage) answer(k key.Key) (used bool) {
	q := p.question
	if q.waits() && k != key.Enter && !isPause(k) {
		return true
	}
	p.question = question{}
	switch {
	case k == key.Enter && q.command == key.Quit:
		p.nav.Quit()
	case k == key.Enter && p.game.Benched():
		p.leaveRoom()
	case k == key.Enter:
		p.leave()
	case q.waits():
		p.resume()
	default:
		return k == key.Escape
	}
	return true
}

func (q question) title() text.Message {
	if q.command == key.Quit {
		return "Quit?"
	}
	return "Leave?"
}

func (p *gamePage) questionPanel() view.Panel {
	return messagePanel(p.Translator, view.Accent, p.question.title(), p.T("Meant to steer? See Controls, under Options."), "Enter", "yes", "Esc", "play on")
}

// drawQuestion asks on line y, where it hides none of the board, unless a panel is asking.
func (p *gamePage) drawQuestion(c view.Canvas, y int) (drawn bool) {
	if !p.question.open() || p.panelAsks() {
		return false
	}
	c.Footer(min(y, c.Height-1), append(view.Text(view.Alert, c.T(p.question.title())+"  "), c.Keys("Enter", "yes", "Esc", "no")...))
	return true
}

func (p *gamePage) panelAsks() bool {
	g := p.game
	return p.question.waits() && g.Link.State != model.Reconnecting && view.NewLayout(p.format, g.Board.Rows, g.Board.Cols).Fits
}

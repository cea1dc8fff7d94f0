package ui

import (
	"fmt"
	"slices"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
)

const (
	// lagLimit is how late a frame may be before the player is told. Resending a
	// packet that is lost once or twice takes less.
	lagLimit = 1500 * time.Millisecond

	// fewPauses is how many are left when the countdown starts to say so.
	fewPauses = 3

	// bonusMeterWidth is how many moves the bonus's meter can show.
	bonusMeterWidth = 30
)

// A playingPage is a match's page while the player has a snake: moving, paused, or about to enter.
type playingPage struct {
	*match
	question question
}

func (p *playingPage) press(k key.Key) {
	g := p.game
	p.repeats.isRepeat(k, p.now, true)
	switch d, steers := k.Direction(); {
	case !p.suspendAt.IsZero(): // no key may resume a game that is about to be suspended
	case k == key.Quit:
		p.ask("Quit?", p.Quit)
	case p.question.answer(k):
	case steers && rotates(g, p.format.Upright):
		p.controller.Turn(model.Unrotate(d), p.now)
	case steers:
		p.controller.Turn(d, p.now)
	case p.isDash(k):
		p.controller.Dash(p.now)
	case k == key.Escape && g.Queuing():
		p.goBack()
	case g.Stage == model.Paused && (isPause(k) || k == key.Enter):
		p.resume()
	case k == key.EndGame && (g.Stage == model.Paused || !g.CanPause() || g.Link.State == model.Reconnecting):
		if p.mustAsk() {
			p.ask("Leave?", p.leave)
		} else {
			p.leave()
		}
	case isPause(k) && g.CanPause():
		p.pause()
	case isPause(k) && g.Shared:
		p.notify("A shared game has no pause. %s leaves it.", p.label(key.EndGame))
	case isPause(k):
		p.notifyMissing("This server speaks only the classic protocol, which has no pause.", "With --classic, the protocol has no pause.")
	}
}

// mustAsk reports whether the player is steering a snake, or was until a question paused it.
func (p *playingPage) mustAsk() bool {
	return p.question.open() || p.game.Running() && !p.game.Queuing() && !p.request.Bot
}

func (p *playingPage) ask(title text.Message, onYes func()) {
	if p.game.Link.State != model.Reconnecting {
		p.pause()
	}
	p.question = question{title: title, onYes: onYes, until: p.now.Add(noticeTime)}
	if p.game.Stage == model.Paused {
		p.question.resume = p.resume
	}
}

func (p *playingPage) pause() { p.controller.Pause(p.now) }

func (p *playingPage) resume() {
	p.controller.Resume(p.now)
	p.heardAt = p.now
	p.resize()
}

func (p *playingPage) fits() bool {
	rows, cols := shownSize(p.game, p.format.Upright)
	return view.NewLayout(p.format, rows, cols).Fits
}

// resize pauses a game that the player cannot see.
func (p *playingPage) resize() {
	if p.format.Hidden || !p.fits() {
		p.pause()
	}
}

func (p *playingPage) tick() {
	p.match.tick()
	p.question.expire(p.now)
}

// prepareSuspend waits for the server to confirm a pause, if the game can have one.
func (p *playingPage) prepareSuspend() bool {
	p.question = question{}
	p.pause()
	if p.game.Stage != model.Paused {
		return p.match.prepareSuspend()
	}
	p.suspendAt = p.now.Add(suspendTimeout)
	p.tick()
	return false
}

func (p *playingPage) status() status {
	s := p.match.status()
	s.asksToQuit = p.mustAsk()
	s.deadlines = append(s.deadlines, p.question.until, p.lagWarningAt())
	return s
}

// lagWarningAt returns when silence means trouble. It is the zero time for a link with a heartbeat, which reports its own.
func (p *playingPage) lagWarningAt() time.Time {
	if p.game.Link.State != model.Unmonitored {
		return time.Time{}
	}
	return p.heardAt.Add(p.game.Delay + lagLimit)
}

func (p *playingPage) draw(c view.Canvas) *footer {
	g := p.game
	panelAsks := p.question.resume != nil && g.Link.State != model.Reconnecting && p.fits()
	panel := p.obstaclePanel()
	switch {
	case panel != nil:
	case panelAsks:
		panel = new(messagePanel(p.Translator, view.Accent, p.question.title, p.T("Meant to steer? See Controls, under Options."), "Enter", "yes", "Esc", "play on"))
	case g.Stage == model.Paused:
		panel = new(p.pausePanel())
	}
	if c.Touch && panel == nil && !p.question.open() { // its buttons stay, whatever the line beneath the board says
		c.Offer(p.usualKeys())
	}
	return p.drawRoom(c, panel, func(c view.Canvas, below footing) *footer {
		switch warnAt := p.lagWarningAt(); {
		case p.question.open() && !panelAsks:
			p.question.draw(c, below.y)
		case !below.layout.Fits:
		case !warnAt.IsZero() && !p.now.Before(warnAt):
			c.Notice(below.y, c.T("Waiting for the server..."))
		case panel != nil || g.Queuing() || below.taken:
			return &footer{y: below.y}
		case g.Series.Active():
			return &footer{min(below.y, c.Height-1), p.seriesLine(c.Width, p.keys(below.layout))}
		default:
			return &footer{below.y, p.ghost.beside(c, p.keys(below.layout))}
		}
		return nil
	})
}

// seriesLine puts the player's team and the round before the keys.
func (p *playingPage) seriesLine(width int, keys view.Line) view.Line {
	round, own := roundLine(p.Translator, p.game), p.game.Series.OwnTeam()
	if own == 0 {
		return view.FirstThatFits(width, spaced(round, keys), round)
	}
	team := p.TeamBadge(own)
	return view.FirstThatFits(width, spaced(team, round, keys), spaced(team, keys), spaced(team, round))
}

// keys returns the line beneath the board.
func (p *playingPage) keys(layout view.Layout) view.Line {
	switch g := p.game; {
	case g.Stage == model.Ready && g.Countdown > 0:
		return p.countdownLine()
	case g.Own.Stands && g.TouchesTeammate():
		return p.Say(view.Alert, "A teammate is in the way. Turn!")
	case g.Own.Stands:
		return p.Say(view.Alert, "A rival is in the way. Turn!")
	case p.teachesDash():
		return p.Say(view.Accent, "Space dashes. Cut a rival off to score.")
	case g.Room.World != nil && len(g.Room.World.Crashes) > 0:
		return p.CrashLine(g.Room.World)
	case g.BonusTicks > 0:
		return bonusLine(p.Translator, g.BonusTicks, p.format.Width)
	case layout.Dense() && g.Room.World == nil:
		return p.Say(view.Dim, "Full size needs %s", formatSize(layout.Wants))
	}
	return p.usualKeys()
}

func (p *playingPage) usualKeys() view.Line {
	var keys []text.Message
	if !p.request.Bot {
		keys = append(keys, "arrows", "steer")
	}
	if !p.request.Bot && p.game.Room.World != nil {
		keys = append(keys, "Space", "dash")
	}
	if p.game.CanPause() {
		keys = append(keys, p.label(key.Pause), "pause")
	} else {
		keys = append(keys, p.label(key.EndGame), "end game")
	}
	if !p.setup.NoSound {
		keys = append(keys, p.label(key.Mute), "sound")
	}
	return p.Keys(append(keys, p.label(key.Quit), "quit")...)
}

// teachesDash is true early in the player's first game in a world, while the first dash is to be had.
func (p *playingPage) teachesDash() bool {
	g := p.game
	const earlyScore = 100
	return g.Room.World != nil && g.Own.CanDash() && g.Score < earlyScore && !p.hasDashed && !p.request.Bot && p.records.firstOfItsKind
}

// countdownLine also warns when pauses run short. One that follows a stall or a lost link shows no panel, and counts all the same.
func (p *playingPage) countdownLine() view.Line {
	count := p.Say(view.Accent, "Get ready... %d", p.game.Countdown)
	var warning view.Line
	switch pauses := p.game.Pauses; {
	case pauses.Allowed == 0 || pauses.Left() > fewPauses:
		return count
	case pauses.Left() < 0:
		warning = p.Say(view.Alert, describeUnranked(wire.TooManyPauses))
	default:
		warning = p.Say(view.Alert, "Pauses left: %d", pauses.Left())
	}
	return view.FirstThatFits(p.format.Width, spaced(count, warning), warning)
}

// bonusLine shows how long the bonus has left, in so many columns.
func bonusLine(t view.Translator, ticks, width int) view.Line {
	stats := view.Stats(t.T("Bonus"), fmt.Sprintf("+%d", game.BonusScore), t.T("Moves left"), fmt.Sprintf("%2d ", ticks))
	return slices.Concat(stats, view.Meter(view.Accent, ticks, max(min(bonusMeterWidth, width-stats.Width()), 0)))
}

func (p *playingPage) pausePanel() view.Panel {
	title, body := text.Message("Paused"), p.T("The game waits up to %.0f minutes.", wire.MaxPause.Minutes())
	width := screen.Width(body) // so that it keeps its size when the server answers
	if !p.game.PauseConfirmed {
		title, body = "Pausing...", p.T("The server has yet to confirm.")
	}
	panel := messagePanel(p.Translator, view.Accent, title, body, p.label(key.Pause), "resume", p.label(key.EndGame), "end game", p.label(key.Quit), "quit")
	if allowance := p.allowanceLine(); allowance != nil {
		panel.Lines = slices.Insert(panel.Lines, 2, allowance) // under the body
	}
	panel.Width = width
	return panel
}

// allowanceLine says how many more pauses a paused game can have and be ranked. It is nil if they are not counted.
func (p *playingPage) allowanceLine() view.Line {
	switch pauses := p.game.Pauses; {
	case pauses.Allowed == 0 || !p.game.PauseConfirmed:
		return nil
	case pauses.Left() < 0:
		return p.Say(view.Alert, "Going on leaves this game unranked. End it now to keep its rank.")
	case pauses.Left() == 0:
		return p.Say(view.Alert, "One more pause, and this game is not ranked.")
	default:
		return p.Say(view.Dim, "Pauses left in this ranked game: %d", pauses.Left())
	}
}

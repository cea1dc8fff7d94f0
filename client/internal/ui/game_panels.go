package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// messagePanel returns a panel with one piece of text, above a line of keys.
func messagePanel(t view.Translator, role view.Role, title text.Message, body string, keys ...text.Message) view.Panel {
	return view.Panel{Title: t.Say(role, title), Lines: []view.Line{nil, view.Text(view.Plain, body), nil, t.Keys(keys...)}}
}

// connectionPanel returns what is shown while there is no board.
func (p *gamePage) connectionPanel() view.Panel {
	g, retry := p.game, []text.Message{"Enter", "try again", "Esc", "back", p.label(key.Quit), "quit"}
	switch {
	case p.foundRoomFull():
		body := capitalize(p.T("%.200s. You can still watch.", goodbye(g.Outcome)))
		return messagePanel(p.Translator, view.Accent, "Full", body, "Enter", "watch", p.label(key.Again), "try again", "Esc", "back")
	case g.Outcome.Err != nil:
		return messagePanel(p.Translator, view.Alert, "No game", capitalize(p.Explain(g.Outcome.Err)), retry...)
	case g.Stage == model.Over:
		return messagePanel(p.Translator, view.Accent, "No game", p.T("You left before it began."), retry...)
	}
	return messagePanel(p.Translator, view.Accent, "Connecting", cmp.Or(p.addr, p.T("a game on this machine")), "Esc", "cancel", p.label(key.Quit), "quit")
}

// panel returns what lies over the board, if anything does.
func (p *gamePage) panel() (_ view.Panel, shown bool) {
	switch g := p.game; {
	case g.Link.State == model.Reconnecting:
		return p.reconnectingPanel(), true
	case g.Queuing() && !g.Series.BetweenRounds() && !g.Benched():
		return p.waitingPanel(), true
	case g.Running():
		return view.Panel{}, false
	case p.panelAsks():
		return p.questionPanel(), true
	case g.Stage == model.Paused:
		return p.pausePanel(), true
	}
	return p.resultPanel(), true
}

func (p *gamePage) pausePanel() view.Panel {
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

func (p *gamePage) reconnectingPanel() view.Panel {
	g, left := p.game, roundUp(p.game.Link.WaitLeft)
	wait := p.T("The game waits for %s.", formatClock(left))
	switch {
	case g.Watching:
		wait = p.T("Your place is kept for %.0f s.", left.Seconds())
	case g.Shared:
		wait = p.T("Your seat is kept for %.0f s.", left.Seconds())
	case g.Stage == model.Paused:
		wait = p.T("The paused game waits for %s.", formatClock(left))
	}
	if left == 0 {
		wait = p.T("The server may have stopped waiting.")
	}
	lines := []view.Line{nil, p.Say(view.Plain, "The link is down."), view.Text(view.Strong, wait), nil, p.Keys(p.label(key.EndGame), "give up", p.label(key.Quit), "quit")}
	return view.Panel{Title: p.Say(view.Alert, "Reconnecting"), Lines: lines, Width: 36}
}

func roundUp(d time.Duration) time.Duration { return (d + time.Second - 1).Truncate(time.Second) }

func (p *gamePage) waitingPanel() view.Panel {
	title, body := text.Message("Waiting for a rival"), p.T("The duel starts when somebody joins.")
	switch g := p.game; {
	case !g.Room.Waiting:
		title, body = "Waiting for a place", p.T("Your snake enters when there is room.")
	case g.Room.Clock > 0:
		body = p.T("If nobody comes, a bot plays in %d s.", max(roundUp(g.Room.TimeLeft)/time.Second, 1))
	case g.Joined.Room != "" && !g.Watching:
		body = p.T(`It starts when a friend joins the room "%s".`, g.Joined.Room)
	}
	panel := messagePanel(p.Translator, view.Accent, title, body, "Esc", "leave", p.label(key.Quit), "quit")
	panel.Width = 36 // so that it keeps its size as the seconds run down
	return panel
}

func (p *gamePage) resultPanel() (panel view.Panel) {
	g := p.game
	title, why := describeLife(p.Translator, g.Life())
	if p.reachedGoal() {
		title, why = p.describeWin()
	}
	panel.Title, panel.Lines = title, []view.Line{nil}
	if why != "" {
		panel.Lines = append(panel.Lines, view.Text(view.Plain, why), nil)
	}
	if g.IgnoresTurns {
		panel.Lines = append(panel.Lines, p.Say(view.Accent, ignoredTurnsHint), nil)
	}
	if !g.Watching {
		panel.Lines = append(panel.Lines, p.levelResult()...)
		panel.Lines = append(panel.Lines, view.Stats(p.T("Score"), strconv.Itoa(g.Score), p.T("Length"), strconv.Itoa(g.Own.Length), p.T("Time"), formatClock(g.Elapsed)), p.personalBest())
		panel.Lines = slices.Concat(panel.Lines, p.rankResult(), p.nameResult())
		panel.Lines = append(panel.Lines, nil)
	}
	keys := []text.Message{"Enter", p.againLabel(), "Esc", "menu", p.label(key.Quit), "quit"}
	if _, fromList := p.back.(*levelsPage); fromList {
		keys[3] = "levels"
	}
	if p.nextLevel() != nil {
		keys = slices.Replace(keys, 1, 2, "next level", p.label(key.Again), "play again")
	}
	if p.willRetry() {
		keys = []text.Message{"Enter", "next game", "Esc", "leave", p.label(key.Quit), "quit"}
	} else if p.hasLeaderboard() {
		keys = append(keys, p.label(key.Scores), "top scores")
	}
	panel.Lines = append(panel.Lines, p.Keys(keys...))
	return panel
}

// againLabel says what Enter does once the game is over.
func (p *gamePage) againLabel() text.Message {
	switch {
	case p.game.Watching:
		return "join again"
	case p.game.Outcome.Duel.Cause != "":
		return "rematch"
	}
	return "play again"
}

// personalBest compares the score with the player's best.
func (p *gamePage) personalBest() view.Line {
	switch {
	case p.request.Bot:
		return p.Say(view.Dim, "The autopilot sets no records.")
	case p.game.Score <= p.previousBest:
		return view.Stats(p.T("Personal best"), strconv.Itoa(p.previousBest))
	case p.previousBest == 0:
		return p.Say(view.Accent, "New personal best!")
	}
	return p.Say(view.Accent, "New personal best, up from %d!", p.previousBest)
}

// capitalize makes the first letter a capital.
func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func formatClock(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/key"
	"netsnake/client/internal/model"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// messagePanel returns a panel with one piece of text, above a line of keys.
func messagePanel(role view.Role, title, text string, keys ...string) view.Panel {
	return view.Panel{Title: view.Text(role, title), Lines: []view.Line{nil, view.Text(view.Plain, text), nil, view.Keys(keys...)}}
}

// connectionPanel returns what is shown while there is no board.
func (p *gamePage) connectionPanel() view.Panel {
	g, retry := p.game, []string{"Enter", "try again", "Esc", "back", p.label(key.Quit), "quit"}
	switch {
	case p.foundRoomFull():
		return messagePanel(view.Accent, "Full", fmt.Sprintf("%.200s. You can still watch.", capitalize(g.Outcome.Goodbye)), "Enter", "watch", p.label(key.Again), "try again", "Esc", "back")
	case g.Outcome.Err != nil:
		return messagePanel(view.Alert, "No game", capitalize(g.Outcome.Err.Error()), retry...)
	case g.Stage == model.Over:
		return messagePanel(view.Accent, "No game", "You left before it began.", retry...)
	}
	return messagePanel(view.Accent, "Connecting", cmp.Or(p.addr, "a game on this machine"), "Esc", "cancel", p.label(key.Quit), "quit")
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
	title, text := "Paused", fmt.Sprintf("The game waits up to %.0f minutes.", wire.MaxPause.Minutes())
	width := len(text) // so that it keeps its size when the server answers
	if !p.game.PauseConfirmed {
		title, text = "Pausing...", "The server has yet to confirm."
	}
	panel := messagePanel(view.Accent, title, text, p.label(key.Pause), "resume", p.label(key.EndGame), "end game", p.label(key.Quit), "quit")
	panel.Width = width
	return panel
}

func (p *gamePage) reconnectingPanel() view.Panel {
	g, left := p.game, roundUp(p.game.Link.WaitLeft)
	what, wait := "The link is down.", "The game waits for "+formatClock(left)+"."
	switch {
	case g.Watching:
		wait = fmt.Sprintf("Your place is kept for %.0f s.", left.Seconds())
	case g.Shared:
		wait = fmt.Sprintf("Your seat is kept for %.0f s.", left.Seconds())
	case g.Stage == model.Paused:
		wait = "The paused game waits for " + formatClock(left) + "."
	}
	if left == 0 {
		wait = "The server may have stopped waiting."
	}
	lines := []view.Line{nil, view.Text(view.Plain, what), view.Text(view.Strong, wait), nil, view.Keys(p.label(key.EndGame), "give up", p.label(key.Quit), "quit")}
	return view.Panel{Title: view.Text(view.Alert, "Reconnecting"), Lines: lines, Width: 36}
}

func roundUp(d time.Duration) time.Duration { return (d + time.Second - 1).Truncate(time.Second) }

func (p *gamePage) waitingPanel() view.Panel {
	title, text := "Waiting for a rival", "The duel starts when somebody joins."
	switch g := p.game; {
	case !g.Room.Waiting:
		title, text = "Waiting for a place", "Your snake enters when there is room."
	case g.Room.Clock > 0:
		text = fmt.Sprintf("If nobody comes, a bot plays in %d s.", max(roundUp(g.Room.TimeLeft)/time.Second, 1))
	case g.Joined.Room != "" && !g.Watching:
		text = `It starts when a friend joins the room "` + g.Joined.Room + `".`
	}
	panel := messagePanel(view.Accent, title, text, "Esc", "leave", p.label(key.Quit), "quit")
	panel.Width = 36 // so that it keeps its size as the seconds run down
	return panel
}

func (p *gamePage) resultPanel() (panel view.Panel) {
	g := p.game
	title, why := describeLife(g.Life())
	if p.reachedGoal() {
		title, why = p.describeWin()
	}
	panel.Title, panel.Lines = title, []view.Line{nil}
	if why != "" {
		panel.Lines = append(panel.Lines, view.Text(view.Plain, why), nil)
	}
	if g.IgnoresTurns {
		panel.Lines = append(panel.Lines, view.Text(view.Accent, ignoredTurnsHint), nil)
	}
	if !g.Watching {
		panel.Lines = append(panel.Lines, p.levelResult()...)
		panel.Lines = append(panel.Lines, view.Stats("Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Own.Length), "Time", formatClock(g.Elapsed)), p.personalBest())
		if rank := g.Outcome.Rank; rank > 0 {
			panel.Lines = append(panel.Lines, view.Text(view.Accent, fmt.Sprintf("Number %d on this server, as %s.", rank, cmp.Or(p.request.Name, wire.Anonymous))))
		}
		panel.Lines = append(panel.Lines, p.nameResult()...)
		if g.Outcome.TooSlow && p.addr != "" && p.request.Level == "" {
			panel.Lines = append(panel.Lines, view.Text(view.Dim, "The game fell too far behind the clock to be ranked."))
		}
		panel.Lines = append(panel.Lines, nil)
	}
	keys := []string{"Enter", p.againLabel(), "Esc", "menu", p.label(key.Quit), "quit"}
	if _, fromList := p.back.(*levelsPage); fromList {
		keys[3] = "levels"
	}
	if p.nextLevel() != nil {
		keys = slices.Replace(keys, 1, 2, "next level", p.label(key.Again), "play again")
	}
	if p.willRetry() {
		keys = []string{"Enter", "next game", "Esc", "leave", p.label(key.Quit), "quit"}
	} else if p.hasLeaderboard() {
		keys = append(keys, p.label(key.Scores), "top scores")
	}
	panel.Lines = append(panel.Lines, view.Keys(keys...))
	return panel
}

// againLabel says what Enter does once the game is over.
func (p *gamePage) againLabel() string {
	switch {
	case p.game.Watching:
		return "join again"
	case p.game.Outcome.Duel.Cause != "":
		return "rematch"
	}
	return "play again"
}

// describeLife returns a title for a game that is over, and a sentence on why.
func describeLife(o model.Life) (title view.Line, why string) {
	gameOver := view.Text(view.Alert, "Game over")
	switch {
	case o.Err != nil:
		return view.Text(view.Alert, "Connection lost"), capitalize(o.Err.Error())
	case o.Duel.Cause != "":
		return describeDuel(o)
	case o.Cause == wire.Won:
		return view.Text(view.Accent, "You win"), "You filled the board!"
	case o.Left:
		return gameOver, "You left the game."
	case o.Goodbye != "":
		return gameOver, fmt.Sprintf("It ended because %.200s.", o.Goodbye)
	}
	return gameOver, describeLoss("You", "yourself", o.Cause, displayName(o.Killer, "a rival"))
}

func describeDuel(o model.Life) (title view.Line, why string) {
	winner, loser := displayName(o.Duel.Winner, ""), displayName(o.Loser, "A rival")
	switch {
	case o.Duel.Winner.Name == "":
		title, why = view.Text(view.Accent, "Draw"), describeDraw(o.Duel.Cause)
	case o.Watched:
		title, why = view.Text(view.Accent, o.Duel.Winner.Name+" wins"), describeLoss(loser, "their own body", o.Duel.Cause, winner)
	case o.Won:
		title, why = view.Text(view.Accent, "You win"), describeLoss(loser, "their own body", o.Duel.Cause, "you")
	default:
		title, why = view.Text(view.Alert, "You lose"), describeLoss("You", "yourself", o.Duel.Cause, winner)
	}
	return title, why
}

// describeDraw says why a duel was drawn. It returns nothing for an unknown cause.
func describeDraw(cause wire.Cause) string {
	switch {
	case cause == wire.TimeUp:
		return "Time is up, and neither is longer."
	case cause == wire.HeadOn:
		return "Head-on, and neither was longer."
	case model.IsCrash(cause) || cause == wire.Forfeit || cause == wire.LostLink:
		return "Both are out on the same move."
	}
	return ""
}

// describeLoss tells how a snake lost, or returns nothing for an unknown cause.
func describeLoss(who, self string, cause wire.Cause, other string) string {
	switch cause {
	case wire.HitWall:
		return who + " hit the wall."
	case wire.HitSelf:
		return who + " ran into " + self + "."
	case wire.HitRival:
		return who + " ran into " + other + "."
	case wire.HeadOn:
		return who + " lost head-on to " + other + "."
	case wire.TimeUp:
		return "Time is up. " + who + " had the shorter snake."
	case wire.Forfeit:
		return who + " left the duel."
	case wire.LostLink:
		return who + " lost the link, and crashed."
	}
	return ""
}

func displayName(p wire.Player, unnamed string) string {
	if p.Bot {
		return p.Name + " (bot)"
	}
	return cmp.Or(p.Name, unnamed)
}

// personalBest compares the score with the player's best.
func (p *gamePage) personalBest() view.Line {
	switch {
	case p.request.Bot:
		return view.Text(view.Dim, "The autopilot sets no records.")
	case p.game.Score <= p.previousBest:
		return view.Stats("Personal best", strconv.Itoa(p.previousBest))
	case p.previousBest == 0:
		return view.Text(view.Accent, "New personal best!")
	}
	return view.Text(view.Accent, fmt.Sprintf("New personal best, up from %d!", p.previousBest))
}

// capitalize makes the first letter a capital.
func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func formatClock(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

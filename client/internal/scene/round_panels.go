package scene

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"netsnake/client/internal/play"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// messagePanel returns a panel with one piece of text, above a line of keys.
func messagePanel(role view.Role, title, text string, keys ...string) view.Panel {
	return view.Panel{Title: view.Say(role, title), Lines: []view.Line{nil, view.Say(view.Plain, text), nil, view.Keys(keys...)}}
}

// connectionPanel returns what is shown while there is no board.
func (r *round) connectionPanel() view.Panel {
	g, retry := r.game, []string{"Enter", "try again", "Esc", "back", "q", "quit"}
	switch {
	case r.rewatches() || g.Stage != play.Over && !r.rewatchUntil.IsZero():
		return messagePanel(view.Accent, "Waiting for a game", "It is shown as soon as somebody plays.", "Esc", "leave", "q", "quit")
	case g.Outcome.Err != nil:
		return messagePanel(view.Alert, "No game", sentence(g.Outcome.Err.Error()), retry...)
	case g.Stage == play.Over:
		return messagePanel(view.Accent, "No game", "You left before it began.", retry...)
	}
	return messagePanel(view.Accent, "Connecting", cmp.Or(r.addr, "a game on this machine"), "Esc", "cancel", "q", "quit")
}

// panel returns what lies over the board, if anything does.
func (r *round) panel() (p view.Panel, shown bool) {
	switch g := r.game; {
	case g.Queuing():
		return r.waitingPanel(), true
	case g.Running():
		return p, false
	case g.Stage == play.Paused:
		text := fmt.Sprintf("The game waits up to %.0f minutes.", wire.MaxPause.Minutes())
		return messagePanel(view.Accent, "Paused", text, "p", "resume", "x", "end game", "q", "quit"), true
	}
	return r.resultPanel(), true
}

func (r *round) waitingPanel() view.Panel {
	title, text := "Waiting for a rival", "The duel starts when somebody joins."
	switch g := r.game; {
	case !g.Room.Waiting:
		title, text = "Waiting for a place", "Your snake enters when there is room."
	case g.Room.Clock > 0:
		text = fmt.Sprintf("If nobody comes, a bot plays in %d s.", max((g.Room.Left+time.Second-1)/time.Second, 1))
	case g.Kind.Room != "" && !g.Watching():
		text = `It starts when a friend joins the room "` + g.Kind.Room + `".`
	}
	p := messagePanel(view.Accent, title, text, "Esc", "leave", "q", "quit")
	p.Width = 36 // so that it keeps its size as the seconds run down
	return p
}

func (r *round) resultPanel() (p view.Panel) {
	g := r.game
	title, why := r.ending()
	p.Title, p.Lines = title, []view.Line{nil}
	if why != "" {
		p.Lines = append(p.Lines, view.Say(view.Plain, why), nil)
	}
	if !g.Watching() {
		p.Lines = append(p.Lines, view.Figures("Score", strconv.Itoa(g.Score), "Length", strconv.Itoa(g.Board.Length), "Time", clock(g.Elapsed)), r.standing())
		if rank := g.Outcome.Rank; rank > 0 {
			p.Lines = append(p.Lines, view.Say(view.Accent, fmt.Sprintf("Number %d on this server, as %s.", rank, cmp.Or(r.request.Name, wire.Anonymous))))
		}
		p.Lines = append(p.Lines, nil)
	}
	keys := []string{"Enter", r.again(), "Esc", "menu", "q", "quit"}
	if r.hasLeaders() {
		keys = append(keys, "t", "top scores")
	}
	p.Lines = append(p.Lines, view.Keys(keys...))
	return p
}

// again says what Enter does once the game is over.
func (r *round) again() string {
	switch {
	case r.game.Watching():
		return "watch again"
	case r.game.Outcome.Duel.Cause != "":
		return "rematch"
	}
	return "play again"
}

// ending returns a title for a game that is over, and a sentence on why.
func (r *round) ending() (title view.Line, why string) {
	o, gameOver := r.game.Outcome, view.Say(view.Alert, "Game over")
	switch {
	case o.Err != nil:
		return view.Say(view.Alert, "Connection lost"), sentence(o.Err.Error())
	case o.Duel.Cause != "":
		return r.verdict()
	case o.Cause == wire.Won:
		return view.Say(view.Accent, "You win"), "You filled the board!"
	case o.Left:
		return gameOver, "You left the game."
	case o.Goodbye != "":
		return gameOver, fmt.Sprintf("It ended because %.200s.", o.Goodbye)
	}
	return gameOver, befell("You", "yourself", o.Cause, called(o.Killer, "a rival"))
}

func (r *round) verdict() (title view.Line, why string) {
	g, o := r.game, r.game.Outcome
	winner, loser := called(o.Duel.Winner, ""), called(g.Loser(), "A rival")
	switch {
	case o.Duel.Winner.Name == "":
		title, why = view.Say(view.Accent, "Draw"), whyDrawn(o.Duel.Cause)
	case g.Watching():
		title, why = view.Say(view.Accent, o.Duel.Winner.Name+" wins"), befell(loser, "their own body", o.Duel.Cause, winner)
	case g.Won():
		title, why = view.Say(view.Accent, "You win"), befell(loser, "their own body", o.Duel.Cause, "you")
	default:
		title, why = view.Say(view.Alert, "You lose"), befell("You", "yourself", o.Duel.Cause, winner)
	}
	return title, why
}

// whyDrawn returns nothing for an unknown cause.
func whyDrawn(cause wire.Cause) string {
	switch {
	case cause == wire.TimeUp:
		return "Time is up, and neither is longer."
	case cause == wire.HeadOn:
		return "Head-on, and neither was longer."
	case play.IsCrash(cause) || cause == wire.Forfeit:
		return "Both are out on the same move."
	}
	return ""
}

// befell tells how a snake lost, or returns nothing for an unknown cause.
func befell(who, self string, cause wire.Cause, other string) string {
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
	}
	return ""
}

func called(p wire.Player, unnamed string) string {
	if p.Bot {
		return p.Name + " (bot)"
	}
	return cmp.Or(p.Name, unnamed)
}

// standing compares the score with the player's best.
func (r *round) standing() view.Line {
	switch {
	case r.request.Bot:
		return view.Say(view.Dim, "The autopilot sets no records.")
	case r.game.Score <= r.best:
		return view.Figures("Personal best", strconv.Itoa(r.best))
	case r.best == 0:
		return view.Say(view.Accent, "New personal best!")
	}
	return view.Say(view.Accent, fmt.Sprintf("New personal best, up from %d!", r.best))
}

// sentence gives an error's text a capital.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

func clock(d time.Duration) string {
	seconds := int(d.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

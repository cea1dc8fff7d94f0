package ui

import (
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// endPanel returns the panel over a game that has ended.
func endPanel(title view.Line, why string, rest ...view.Line) view.Panel {
	lines := []view.Line{nil}
	if why != "" {
		lines = append(lines, view.Text(view.Plain, why), nil)
	}
	return view.Panel{Title: title, Lines: append(lines, rest...)}
}

// describeEnd is describeLife for a game that may have a goal.
func describeEnd(t view.Translator, g *model.Game, life model.Life) (title view.Line, why string) {
	if g.Goal > 0 && life.Cause == wire.Won {
		return t.Say(view.Accent, "Level complete"), t.T("You reached the goal.")
	}
	return describeLife(t, life)
}

// describeLife returns a title for a game that is over, and a sentence on why.
func describeLife(t view.Translator, o model.Life) (title view.Line, why string) {
	gameOver := t.Say(view.Alert, "Game over")
	switch {
	case o.Reason == wire.Removed:
		return gameOver, t.T("The host has removed you from this room.")
	case o.Err != nil:
		return t.Say(view.Alert, "Connection lost"), capitalize(t.Explain(o.Err))
	case o.Duel.Cause != "":
		return describeDuel(t, o)
	case o.Cause == wire.Won:
		return t.Say(view.Accent, "You win"), t.T("You filled the board!")
	case o.Left:
		return gameOver, t.T("You left the game.")
	case o.Goodbye != "":
		return gameOver, t.T("It ended because %.200s.", goodbye(o.Outcome))
	}
	return gameOver, describeOwnLoss(t, o.Cause, displayName(t, o.Killer, "a rival"))
}

func goodbye(o model.Outcome) error { return text.Goodbye{Reason: o.Reason, Text: o.Goodbye} }

func describeDuel(t view.Translator, o model.Life) (title view.Line, why string) {
	cause, winner, loser := o.Duel.Cause, displayName(t, o.Duel.Winner, ""), displayName(t, o.Loser, "A rival")
	switch {
	case o.Duel.Winner.Name == "":
		return t.Say(view.Accent, "Draw"), t.T(describeDraw(cause))
	case o.Watched:
		return t.Say(view.Accent, "%s wins", o.Duel.Winner.Name), describeLoss(t, cause, loser, winner)
	case o.Won:
		return t.Say(view.Accent, "You win"), describeWonDuel(t, cause, loser)
	}
	return t.Say(view.Alert, "You lose"), describeOwnLoss(t, cause, winner)
}

// describeDraw says why a duel was drawn. Like the three that follow, it returns nothing for an unknown cause.
func describeDraw(cause wire.Cause) text.Message {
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

// describeOwnLoss tells how the player lost.
func describeOwnLoss(t view.Translator, cause wire.Cause, rival string) string {
	switch cause {
	case wire.HitWall:
		return t.T("You hit the wall.")
	case wire.HitSelf:
		return t.T("You ran into yourself.")
	case wire.HitRival:
		return t.T("You ran into %s.", rival)
	case wire.HeadOn:
		return t.T("You lost head-on to %s.", rival)
	case wire.TimeUp:
		return t.T("Time is up. You had the shorter snake.")
	case wire.Forfeit:
		return t.T("You left the duel.")
	case wire.LostLink:
		return t.T("You lost the link, and crashed.")
	}
	return ""
}

// describeWonDuel tells how a rival lost to the player.
func describeWonDuel(t view.Translator, cause wire.Cause, loser string) string {
	switch cause {
	case wire.HitRival:
		return t.T("%s ran into you.", loser)
	case wire.HeadOn:
		return t.T("%s lost head-on to you.", loser)
	}
	return describeLoss(t, cause, loser, "") // the other causes name no winner
}

// describeLoss tells how one rival lost to another.
func describeLoss(t view.Translator, cause wire.Cause, loser, winner string) string {
	switch cause {
	case wire.HitWall:
		return t.T("%s hit the wall.", loser)
	case wire.HitSelf:
		return t.T("%s ran into their own body.", loser)
	case wire.HitRival:
		return t.T("%s ran into %s.", loser, winner)
	case wire.HeadOn:
		return t.T("%s lost head-on to %s.", loser, winner)
	case wire.TimeUp:
		return t.T("Time is up. %s had the shorter snake.", loser)
	case wire.Forfeit:
		return t.T("%s left the duel.", loser)
	case wire.LostLink:
		return t.T("%s lost the link, and crashed.", loser)
	}
	return ""
}

func displayName(t view.Translator, p wire.Player, unnamed text.Message) string {
	if p.Bot {
		return t.T("%s (bot)", p.Name)
	}
	if p.Name == "" || p.Name == wire.HiddenName {
		return t.T(unnamed)
	}
	return p.Name
}

func describeUnranked(reason wire.Unranked) text.Message {
	switch reason {
	case wire.TooManyPauses:
		return "Not ranked: too many pauses."
	case wire.TooManyNames:
		return "Not ranked: too many new names have come from your address. Try later."
	}
	return "Not ranked."
}

package ui

import (
	"cmp"

	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// fewPauses is how many are left when the countdown starts to say so.
const fewPauses = 3

func describeUnranked(reason wire.Unranked) text.Message {
	switch reason {
	case wire.TooManyPauses:
		return "Not ranked: too many pauses."
	case wire.TooManyNames:
		return "Not ranked: too many new names have come from your address. Try later."
	}
	return "Not ranked."
}

// rankResult returns the result's lines on the game's rank, or on why it has none.
func (p *gamePage) rankResult() []view.Line {
	switch o := p.game.Outcome; {
	case o.Rank > 0:
		return []view.Line{p.Say(view.Accent, "Number %d on this server, as %s.", o.Rank, cmp.Or(p.request.Name, wire.Anonymous))}
	case o.Unranked != "":
		return []view.Line{p.Say(view.Dim, describeUnranked(o.Unranked))}
	case p.game.Pauses.Left() < 0: // a game that is left has no result to say so
		return []view.Line{p.Say(view.Dim, describeUnranked(wire.TooManyPauses))}
	case o.TooSlow && p.addr != "" && p.request.Level == "":
		return []view.Line{p.Say(view.Dim, "The game fell too far behind the clock to be ranked.")}
	}
	return nil
}

// allowanceLine says how many more pauses a paused game can have and be ranked. It is nil if they are not counted.
func (p *gamePage) allowanceLine() view.Line {
	switch pauses := p.game.Pauses; {
	case pauses.Allowed == 0 || !p.game.PauseConfirmed:
		return nil
	case pauses.Left() < 0:
		return p.Say(view.Alert, describeUnranked(wire.TooManyPauses))
	case pauses.Left() == 0:
		return p.Say(view.Alert, "One more pause, and this game is not ranked.")
	default:
		return p.Say(view.Dim, "Pauses left in this ranked game: %d", pauses.Left())
	}
}

// countdownLine also warns when pauses run short. One that follows a stall or a lost link shows no panel, and counts all the same.
func (p *gamePage) countdownLine() view.Line {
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

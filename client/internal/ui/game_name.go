package ui

import (
	"fmt"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// reactToServer is react for what the server says about the player's name, and for its operator's notices.
func (p *gamePage) reactToServer(before *model.Game) {
	g := p.game
	if g.Joined.NameStatus != before.Joined.NameStatus {
		p.notifyNameProblem()
	}
	if g.Notices > before.Notices {
		p.nav.notify("The host says: %s", g.Notice)
	}
}

// notifyNameProblem says why a name is not and will not be the player's, if that is so.
func (p *gamePage) notifyNameProblem() {
	switch p.game.Joined.NameStatus {
	case wire.NameTaken:
		p.nav.notify("Somebody else owns the name %s here, so you are an unranked guest.", p.request.Name)
	case wire.NameUnchecked:
		p.nav.notify("The server could not check your name, so you are a guest.")
	case wire.NameMixed:
		p.nav.notify("Nobody can own your name, since it mixes alphabets.")
	case wire.NameTooMany:
		p.nav.notify("You own %d names here already, so anybody can use this one.", wire.MaxOwnedNames)
	}
}

// nameResult returns the result's lines on what the game has done for the player's name.
func (p *gamePage) nameResult() []view.Line {
	switch o, status := p.game.Outcome, p.game.Joined.NameStatus; {
	case o.Rating != wire.RatingChange{}:
		return []view.Line{view.Stats(p.T("Duel rating"), fmt.Sprintf("%d (%+d)", o.Rating.Points, o.Rating.Change))}
	case status == wire.NameTaken:
		return []view.Line{p.Say(view.Dim, "Not ranked: somebody else owns that name here.")}
	case status == wire.NameFree && o.Rank > 0:
		return []view.Line{p.Say(view.Dim, "The name is now yours on this server.")}
	}
	return nil
}

package scene

import (
	"fmt"

	"netsnake/client/internal/model"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// reactToServer is react for what the server says about the player's name, and for its operator's notices.
func (p *gamePage) reactToServer(before *model.Game) {
	g := p.game
	if g.Joined.NameStatus != before.Joined.NameStatus {
		p.nav.notify(nameProblem(g.Joined.NameStatus, p.request.Name))
	}
	if g.Notices > before.Notices {
		p.nav.notify(fmt.Sprintf("The host says: %s", g.Notice))
	}
}

// nameProblem says why a name is not and will not be the player's, if that is so.
func nameProblem(status wire.NameStatus, name string) string {
	switch status {
	case wire.NameTaken:
		return fmt.Sprintf("Somebody else owns the name %s here, so you are an unranked guest.", name)
	case wire.NameUnchecked:
		return "The server could not check your name, so you are a guest."
	case wire.NameMixed:
		return "Nobody can own your name, since it mixes alphabets."
	case wire.NameTooMany:
		return fmt.Sprintf("You own %d names here already, so anybody can use this one.", wire.MaxOwnedNames)
	}
	return ""
}

// nameResult returns the result's lines on what the game has done for the player's name.
func (p *gamePage) nameResult() []view.Line {
	switch o, status := p.game.Outcome, p.game.Joined.NameStatus; {
	case o.Rating != wire.RatingChange{}:
		return []view.Line{view.Stats("Duel rating", fmt.Sprintf("%d (%+d)", o.Rating.Points, o.Rating.Change))}
	case status == wire.NameTaken:
		return []view.Line{view.Text(view.Dim, "Not ranked: somebody else owns that name here.")}
	case status == wire.NameFree && o.Rank > 0:
		return []view.Line{view.Text(view.Dim, "The name is now yours on this server.")}
	}
	return nil
}

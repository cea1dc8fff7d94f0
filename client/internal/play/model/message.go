package model

import (
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"netsnake/game"
	"netsnake/wire"
)

// Hear applies a server's message. It ignores types that it has no use for.
func (g *Game) Hear(m wire.Message) {
	switch m := m.(type) {
	case wire.Joined:
		if g.Stage == NoBoard { // the token is a secret, and stays out of the model
			g.Joined = wire.Joined{Mode: Clean(m.Mode), Speed: Clean(m.Speed), Room: Clean(m.Room), Level: Clean(m.Level), Snake: m.Snake, Stay: m.Stay}
			g.Joined.NameStatus, g.Joined.Skill = Clean(m.NameStatus), Clean(m.Skill)
			g.Watching = g.Watching || m.Stay && m.Snake < 0
			g.Shared = g.Joined.Mode.Shared()
		}
	case wire.Roster:
		// A later server's own mode is shared if a roster comes before the first board.
		if g.Stage == NoBoard && !slices.Contains(wire.Modes(), g.Joined.Mode) {
			g.Shared = true
		}
		g.setRoster(m)
	case wire.Standings:
		if g.Joined.Stay {
			g.setStandings(m)
		}
	case wire.Notice:
		kind := Announced
		if m.Refusal {
			kind = Refused
		}
		g.events = append(g.events, Event{Kind: kind, Text: cleanText(m.Text, wire.MaxNotice)})
	case wire.Result:
		g.setResult(m)
	case wire.Goodbye:
		g.Outcome.Reason, g.Outcome.Goodbye = m.Reason, m.Text
	}
}

func (g *Game) setResult(r wire.Result) {
	o := &g.Outcome
	r.Killer.Name, r.Duel.Winner.Name = Clean(r.Killer.Name), Clean(r.Duel.Winner.Name)
	o.Cause, o.Killer, o.Duel = r.Cause, r.Killer, r.Duel
	o.Rank, o.Rating, o.Story = r.Rank, r.Rating, r.Story
	o.Unranked, o.TooSlow = r.Unranked, r.TooSlow
	if IsCrash(r.Cause) && !g.Watching && g.Started && r.Heading >= int(game.Up) && r.Heading <= int(game.Right) {
		g.Crash(game.Direction(r.Heading))
	}
}

// Clean makes a name from a server safe to print, whatever it holds, and composes its letters.
func Clean[T ~string](name T) T { return T(cleanText(string(name), wire.MaxName)) }

func cleanText(text string, limit int) string {
	if len(text) <= limit && isPrintableASCII(text) {
		return text // a world's names are cleaned on every tick
	}
	var clean []rune
	for _, char := range norm.NFC.String(text) {
		allowed := wire.CheckName("a"+string(char)+"a") == nil // in the middle of a name
		if !allowed || len(clean) == 0 && unicode.IsMark(char) {
			char = '?'
		}
		clean = append(clean, char)
		if len(clean) == limit {
			break
		}
	}
	return string(clean)
}

func isPrintableASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

package ui

import (
	"math"
	"slices"
	"strings"
	"time"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/wire"
)

// endShown is how long the board stays after a round, before the standings take its place.
const endShown = 1200 * time.Millisecond

// An audience is what the pages of those who watch share: looking round, and the standings between rounds.
type audience struct {
	*match
	tableWanted bool // the standings have been asked for during a round
}

func (a *audience) tick() {
	a.match.tick()
	a.tableWanted = a.tableWanted && a.game.Series.Stage == wire.Playing
}

func (a *audience) status() status {
	s := a.match.status()
	if a.showsTable() {
		s.board = nil
	}
	return s
}

// pressToLook handles the keys that change what a watcher sees.
func (a *audience) pressToLook(k key.Key) {
	switch k {
	case key.Scores:
		a.tableWanted = !a.tableWanted && a.game.Series.Stage == wire.Playing
	case key.Left:
		a.controller.Follow(-1, a.now)
	case key.Right:
		a.controller.Follow(1, a.now)
	}
}

// showsTable reports whether the standings have the whole screen.
func (a *audience) showsTable() bool {
	g := a.game
	due := g.Series.BetweenRounds() && a.now.Sub(a.stageAt) >= endShown
	return g.Running() && g.Link.State != model.Reconnecting && (due || a.tableWanted)
}

// drawWatched is drawRoom, unless the standings have the whole screen.
func (a *audience) drawWatched(c view.Canvas, panel *view.Panel, drawFooting func(view.Canvas, footing) *footer) *footer {
	if !a.showsTable() {
		return a.drawRoom(c, panel, drawFooting)
	}
	a.drawTable(c)
	return drawFooting(c, footing{y: c.Height - 1, showsAddress: c.Height >= tallScreen || a.invitesAbove()})
}

// footer returns one with a watcher's keys, unless a panel has its own.
func (a *audience) footer(c view.Canvas, below footing, keys view.Line) *footer {
	switch g := a.game; {
	case !below.layout.Fits && !a.showsTable():
		return nil
	case !g.Running() || g.Link.State == model.Reconnecting:
		return &footer{y: below.y}
	}
	return &footer{min(below.y, c.Height-1), keys}
}

// roundBeneath is roundLine for the line of keys. The standings have the round in their title.
func (a *audience) roundBeneath() view.Line {
	if a.showsTable() {
		return nil
	}
	return roundLine(a.Translator, a.game)
}

// drawTable draws the screen between two rounds, or the podium.
func (a *audience) drawTable(c view.Canvas) {
	g, s := a.game, &a.game.Series
	tall, podium := c.Height >= tallScreen, s.Stage == wire.Podium
	y, gap := drawTableTitle(c, tableTitle(c.Translator, s))
	bottom := c.Height - 2
	room, host, news := view.Stats(c.T("Room"), g.Joined.Room), a.hostLine(), a.tableNews()
	c.Center(y, view.FirstThatFits(c.Width, spaced(room, host, news), spaced(host, news), spaced(room, host), news))
	if lines := a.statusLine().lifeLines(); !podium {
		if a.invitesAbove() && (!g.Spectator || !tall) {
			lines = []view.Line{a.invitation().line, nil}
		}
		y++
		c.Center(y, view.FirstThatFits(c.Width, lines...))
	}
	y += 1 + gap
	if a.game.Spectator && tall {
		most := view.Large
		if podium {
			most = view.Medium
		}
		bottom -= int(most) + 4
		a.invitation().draw(c, bottom+1, most)
	}
	drawRanking(c, s, y, bottom, g.Spectator)
	c.Center(c.Height-2, a.waitLine(c.Width))
}

// invitesAbove reports whether the standings have the way to join above them: friends are still arriving, and the footer is needed for keys.
func (a *audience) invitesAbove() bool {
	g := a.game
	return g.Lives == 0 && g.Series.Stage == wire.Gathering && (!g.Spectator || g.Series.Hosting)
}

// hostLine says who is in charge of the room.
func (a *audience) hostLine() view.Line {
	s, name := &a.game.Series, a.T("not playing")
	if i := slices.IndexFunc(s.People, func(p wire.Standing) bool { return p.Host }); i >= 0 {
		name = s.People[i].Name
	} else if s.Hosting {
		name = a.T("this screen")
	}
	return view.Stats(a.T("Host (of a room)"), name)
}

// hostKeys returns those that only the host has, or nil.
func (a *audience) hostKeys() (page, start view.Line) {
	s := &a.game.Series
	if s.Hosting {
		page = a.Keys(a.label(key.Host), "host's page")
	}
	if s.Hosting && s.BetweenRounds() {
		start = a.Keys(a.label(key.Start), "start now")
	}
	return page, start
}

// pressAsHost reports whether k is one of those, and if so obeys it.
func (a *audience) pressAsHost(k key.Key) (used bool) {
	switch {
	case !a.game.Series.Hosting || !a.game.Running():
		return false
	case k == key.Start:
		a.controller.Ready(true)
	case k == key.Host:
		a.show(newHostPage(a.match))
	default:
		return false
	}
	return true
}

// tableNews returns the player's place, or else what is played.
func (a *audience) tableNews() view.Line {
	s, mode := &a.game.Series, a.game.Joined.Mode
	switch own, place := s.Own(); {
	case own.Team > 0:
		return a.Compose(view.Strong, "Your team is %s", a.TeamBadge(own.Team))
	case place > 0 && s.Leader() != "":
		return a.Say(view.Strong, "You are %[2]v of %[3]d, with %[1]d points.", own.Points, text.Ordinal(place), len(s.People))
	case s.Stage == wire.Podium:
		return a.Say(view.Plain, "After %d rounds", s.Rounds)
	case mode == wire.Duel:
		return a.Say(view.Plain, "A duel won is a point. The winner stays on.")
	case mode == wire.World:
		return a.Say(view.Plain, "Your best score in each round is your points.")
	}
	return a.Say(view.Plain, "Your greatest length in each round is your points.")
}

// waitLine says what the next round is waiting for.
func (a *audience) waitLine(width int) view.Line {
	s := &a.game.Series
	present, ready := s.Attendance()
	count, next := a.Compose(view.Dim, "%s ready", a.Say(view.Strong, "%d of %d", ready, present)), view.Line(nil)
	if seats := seatsOf(a.game.Joined.Mode); present > seats && s.BetweenRounds() {
		next = view.Stats(a.T("Next"), strings.Join(a.NextUp(s, seats), ", "))
	}
	wait := a.Say(view.Plain, "Waiting until people are ready")
	if s.Stage == wire.Podium {
		wait = a.Say(view.Plain, "A new series starts when people are ready")
	}
	switch {
	case s.Stage == wire.Playing && s.Clock > 0:
		return clockLine(a.Translator, s)
	case s.Stage == wire.Playing:
		return nil
	case s.Held:
		wait = a.Say(view.Alert, "The host is holding the next round")
	case s.Clock > 0:
		wait = a.Say(view.Accent, "Starts in %d s", max(roundUp(s.TimeLeft)/time.Second, 1))
	case present < 2 && ready == present && s.Stage == wire.Gathering:
		return a.Say(view.Plain, `It starts when a friend joins the room "%s".`, a.game.Joined.Room)
	}
	return view.FirstThatFits(width, spaced(wait, count, next), spaced(wait, count), wait, count)
}

// seatsOf returns how many play at once.
func seatsOf(mode wire.Mode) int {
	switch mode {
	case wire.Duel:
		return 2
	case wire.Arena:
		return game.ArenaSnakes
	}
	return math.MaxInt
}

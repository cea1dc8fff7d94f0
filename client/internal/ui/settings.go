package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"netsnake/client/internal/term/key"
	"netsnake/client/internal/text"
	"netsnake/client/internal/ui/view"
	"netsnake/game"
	"netsnake/game/level"
	"netsnake/wire"
)

// What the pages offer. The flags take any value that a server does.
var (
	roundChoices  = []int{1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50}
	secondChoices = []int{15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800}
	botChoices    = []int{0, 1, 2, 3, 4, 5, 8, 12, 16, wire.MaxBots}
	teamChoices   = []int{0, 2, 3, wire.MaxTeams}
	sharedModes   = []wire.Mode{wire.Duel, wire.Arena, wire.World}
)

var roomHints = map[wire.Mode]text.Message{
	wire.Duel:  "Two play, and the winner stays on.",
	wire.Arena: "Six play, and the rest take turns.",
	wire.World: "Everybody plays at once.",
}

// A formRow is a line of a roomForm. Left and right step through its values, unless it has a field to type in or is only an action.
type formRow struct {
	option
	field  *nameField
	secret bool
	enter  func() // nil if Enter submits the form
}

// A roomForm is a room's settings as they are being chosen, by its opener or its host.
type roomForm struct {
	wire.Settings
	modes    []wire.Mode
	password nameField
	cursor   cursor
}

// stepAmong moves a value to the next choice in a direction, if there is one. The value need not be one of them.
func stepAmong(choices []int, value *int) func(int) {
	return func(by int) {
		i, found := slices.BinarySearch(choices, *value)
		if found || by < 0 {
			i += by
		}
		if i >= 0 && i < len(choices) {
			*value = choices[i]
		}
	}
}

func countOrNone(t view.Translator, n int) string {
	if n == 0 {
		return t.T("none")
	}
	return strconv.Itoa(n)
}

func formatSeconds(n int) string { return formatClock(time.Duration(n) * time.Second) }

// rows returns those that the mode has a use for.
func (f *roomForm) rows(t view.Translator) (rows []formRow) {
	add := func(label text.Message, value string, hint text.Message, step func(int)) {
		rows = append(rows, formRow{option: option{label, value, t.T(hint), step}})
	}
	add("Mode", t.T(text.Message(f.Mode)), roomHints[f.Mode], func(by int) { f.Mode = cycle(f.modes, f.Mode, by) })
	add("Rounds", strconv.Itoa(f.Rounds), "After the last there is a podium.", stepAmong(roundChoices, &f.Rounds))
	if f.Mode != wire.Duel {
		add("Round time", formatSeconds(f.Seconds), "Minutes and seconds.", stepAmong(secondChoices, &f.Seconds))
	}
	if toggle := func(int) { f.Listed = !f.Listed }; f.Listed {
		add("Listed", t.T("yes"), "Everybody on the server sees it.", toggle)
	} else {
		add("Listed", t.T("no"), "Only those who know its name can find it.", toggle)
	}
	bots := botChoices
	if f.Mode != wire.World {
		levels := []string{""}
		for _, l := range level.Campaign() {
			levels = append(levels, l.Name)
		}
		add("Level", cmp.Or(t.Level(f.Level), t.T("none")), "Walls to play among, from the campaign.", func(by int) { f.Level = cycle(levels, f.Level, by) })
		bots = bots[:game.ArenaSnakes]
	}
	if f.Mode != wire.Duel {
		skill := cmp.Or(f.Skill, wire.NormalSkill)
		add("Teams", countOrNone(t, f.Teams), "Teammates cannot kill each other.", stepAmong(teamChoices, &f.Teams))
		add("Bots", countOrNone(t, f.Bots), "With none, some come while a player is alone.", stepAmong(bots, &f.Bots))
		add("Bots' skill", t.T(text.Message(skill)), skillHints[skill], func(by int) { f.Skill = cycle(wire.Skills(), skill, by) })
	}
	password := option{label: "Password", value: t.T("none"), hint: t.T("Type one to keep strangers out.")}
	return append(rows, formRow{option: password, field: &f.password, secret: true})
}

// chosen returns the settings, without those that the mode has no use for.
func (f *roomForm) chosen() wire.Settings {
	s := f.Settings
	switch s.Mode {
	case wire.Duel:
		s.Seconds, s.Teams, s.Bots = 0, 0, 0
	case wire.Arena:
		s.Bots = min(s.Bots, game.ArenaSnakes-1)
	case wire.World:
		s.Level = ""
	}
	return s
}

func (f *roomForm) selected(rows []formRow) formRow { return rows[min(int(f.cursor), len(rows)-1)] }

// edit handles the keys that move the cursor, or change the row that it is on.
func (f *roomForm) edit(k key.Key, rows []formRow) {
	f.cursor.move(k, len(rows))
	switch row := f.selected(rows); {
	case row.secret:
		row.field.editUpTo(wire.MaxPassword, k)
	case row.field != nil:
		row.field.edit(k)
	case row.step != nil && horizontalStep(k) != 0:
		row.step(horizontalStep(k))
	}
}

// draw shows a note in place of the selected row's hint, unless that is nil.
func (f *roomForm) draw(c view.Canvas, title text.Message, rows []formRow, note view.Line) {
	const hintWidth = 46
	width, at := min(rowWidth(c), fieldLabelWidth+wire.MaxName+8), min(f.cursor, cursor(len(rows)-1))
	var lines []view.Line
	for i, row := range rows {
		label := view.Fit(c.T(row.label), fieldLabelWidth)
		switch {
		case row.field != nil && i == int(at):
			lines = append(lines, row.field.line(label, width, row.secret))
		case row.field != nil:
			lines = append(lines, at.lineToEdit(i, width, label+cmp.Or(string(row.field.shown(row.secret)), row.value)))
		case row.step != nil:
			lines = append(lines, at.choice(i, width, label, row.value, false))
		default:
			lines = append(lines, at.line(i, width, row.value))
		}
	}
	if note == nil {
		note = view.Text(view.Dim, rows[at].hint)
	}
	c.Panel(view.Panel{Title: c.Say(view.Accent, title), Lines: scrollBetween(c, []view.Line{nil}, lines, []view.Line{nil, note, nil}, int(at)), Width: hintWidth})
}

// describeRoom says in a few words what a room plays.
func describeRoom(t view.Translator, room wire.Standings) string {
	s := room.Settings
	parts := []string{t.T("the room plays %s", text.Message(s.Mode)), t.T("%d rounds", s.Rounds)}
	add := func(has bool, part string) {
		if has {
			parts = append(parts, part)
		}
	}
	add(s.Mode != wire.Duel, formatSeconds(s.Seconds))
	add(s.Level != "", t.Level(s.Level))
	add(s.Teams > 0, t.T("%d teams", s.Teams))
	add(s.Bots > 0, t.T("%d bots (%s)", s.Bots, text.Message(s.Skill)))
	add(!s.Listed, t.T("unlisted"))
	add(!room.Locked, t.T("no password"))
	return strings.Join(parts, ", ")
}

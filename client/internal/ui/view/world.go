package view

import (
	"slices"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/game"
	"netsnake/wire"
)

const (
	// A moving camera names the nearest few rivals. More would hide the board, and cost bytes on each scroll.
	maxNames     = 6
	nameDistance = 18
	nameWidth    = 12
)

// namedRivals returns the snakes whose names are written. A dense board has room only for the leaders'.
func (p *painter) namedRivals() []model.Resident {
	w := p.game.Room.World
	distance := func(s model.Resident) int { return s.Head.Distance(w.Focus.Head) }
	named := slices.DeleteFunc(slices.Clone(w.Rivals), func(s model.Resident) bool {
		if p.scrolls {
			return !p.large() && distance(s) > nameDistance || !p.cells().holds(s.Head.Col, s.Head.Row)
		}
		leaders := w.Leaders
		if p.Dense() {
			leaders = leaders[:min(len(leaders), maxNames)]
		}
		return (p.Dense() || len(w.Rivals) > 5*maxNames) && !slices.ContainsFunc(leaders, func(l model.Resident) bool { return l.ID == s.ID })
	})
	slices.SortStableFunc(named, func(a, b model.Resident) int { return distance(a) - distance(b) })
	if p.scrolls {
		return named[:min(len(named), maxNames*(p.cell.Width-1))]
	}
	return named
}

// writeNames writes each name on bare ground beside its head, so that it hides nothing.
func (p *painter) writeNames() {
	for _, s := range p.namedRivals() {
		name := Shorten(p.NameOf(s.Name, s.Bot), nameWidth)
		head, width := p.spriteOf(s.Head), screen.Width(name)
		if p.glide.entering(&p.game.Board, s.Head, s.Heading) {
			head = head.back(s.Heading, p.cell.Width/2)
		}
		middle := head.x + (head.w-width)/2
		places := []rect{{middle, head.y - 2, width, 1}, {middle, head.bottom() + 1, width, 1}, {head.right() + 1, head.y, width, 1}, {head.x - 1 - width, head.y, width, 1}}
		if s.Heading == game.Up || s.Heading == game.Down {
			places = slices.Concat(places[2:], places[:2])
		}
		style := screen.Style{Fg: p.theme.inkOf(p.look(s.ID, s.Team)), Bg: p.theme.field[0]}
		if i := slices.IndexFunc(places, p.isBare); i >= 0 {
			x, y := p.onScreen(places[i])
			p.Text(x, y, name, style)
		}
	}
}

func (p *painter) onScreen(r rect) (x, y int) {
	return p.Left + r.x - p.picture.x, p.Top + (r.y-p.picture.y)/2
}

// isBare reports whether the line that has r shows nothing but ground there.
func (p *painter) isBare(r rect) bool {
	if !p.view.holds(r.x, r.y) || !p.view.holds(r.right()-1, r.y) {
		return false
	}
	x, y := p.onScreen(r)
	return !slices.ContainsFunc(p.Cells[y*p.Screen.Width+x:][:r.w], func(c screen.Cell) bool {
		return !p.theme.isGround(c.Bg) || c.Char != ' ' && !p.theme.isGround(c.Fg)
	})
}

// NameOf marks a bot first, where a short line does not cut that off.
func (t Translator) NameOf(name string, isBot bool) string {
	if isBot {
		return t.T("bot") + ":" + name
	}
	return name
}

// CrashLine tells of a world's latest crash. One in which the player had a part comes first.
func (t Translator) CrashLine(w *model.World) Line {
	for _, c := range slices.Backward(w.Crashes) {
		switch {
		case c.Killer.Own && !c.Victim.Own && w.Streak > 1:
			return slices.Concat(t.crashLine(c, Accent), Text(Plain, "   "), t.Say(Strong, "Streak: %d", w.Streak))
		case c.Victim.Own || c.Killer.Own:
			return t.crashLine(c, Accent)
		}
	}
	return t.crashLine(w.Crashes[len(w.Crashes)-1], Plain)
}

func (t Translator) crashLine(c model.Crash, role Role) Line {
	victim, killer := Text(role, t.NameOf(c.Victim.Name, c.Victim.Bot)), Text(role, t.NameOf(c.Killer.Name, c.Killer.Bot))
	if c.Victim.Own {
		victim = t.Say(role, "You")
	} else if c.Killer.Own {
		killer = t.Say(role, "you")
	}
	switch {
	case c.Cause == wire.HitWall:
		return t.Compose(Dim, "%s hit the wall", victim)
	case c.Cause == wire.HitSelf:
		return t.Compose(Dim, "%s got in a knot", victim)
	case c.Killer.Name == "" && !c.Killer.Own:
		return t.Compose(Dim, "%s crashed", victim)
	case c.Cause == wire.HeadOn:
		return t.Compose(Dim, "%s lost head-on to %s", victim, killer)
	}
	return t.Compose(Dim, "%s ran into %s", victim, killer)
}

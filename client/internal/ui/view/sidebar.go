package view

import (
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/play/model"
	"netsnake/client/internal/term/screen"
	"netsnake/client/internal/text"
	"netsnake/game"
	"netsnake/wire/live"
)

// Sidebar draws a world's minimap and its best snakes beside the board, if there is room.
func (c Canvas) Sidebar(l Layout, g *model.Game) {
	if !l.HasRoster() {
		return
	}
	c = withTeams(c, g)
	w, x, width := g.Room.World, l.roster, l.rosterWidth
	if width > narrowestSidebar+2 {
		width-- // a margin
	}
	y, last := l.Top+1, l.Top+l.Height-1
	count := c.T("%d snakes", w.Population)
	if screen.Width(c.titleOf(g))+1+screen.Width(count) > width {
		count = strconv.Itoa(w.Population)
	}
	title := Shorten(c.titleOf(g), width-screen.Width(count)-1)
	c.Write(x, l.Top, Text(Accent, title))
	c.Write(x+width-screen.Width(count), l.Top, Text(Dim, count))

	const leastLeaders = 4
	if lines := (width*live.MinimapRows/live.MinimapCols + 1) / 2; y+lines+leastLeaders <= last {
		c.minimap(rect{x, y, width, lines}, w)
		y += lines + 1
	}
	y = c.leaders(rect{x, y, width, last + 1 - y}, w) + 1
	for _, crash := range slices.Backward(w.Crashes) {
		if y >= last-4 {
			break
		}
		if line := c.crashLine(crash, Plain); line.Width() <= width {
			c.Write(x, y, line)
			y++
		}
	}
}

func (c Canvas) titleOf(g *model.Game) string {
	if g.Joined.Room != "" {
		return g.Joined.Room
	}
	return c.T(text.Message(g.Joined.Mode))
}

// leaders lists as many as fit in r, and then the focus if it is not among them. It returns the next line.
func (c Canvas) leaders(r rect, w *model.World) (y int) {
	isFocus := func(s model.Resident) bool { return s.ID == w.Focus.ID }
	shown := w.Leaders[:min(len(w.Leaders), r.h)]
	apart := w.Focus.Length > 0 && w.Rank > len(shown) && !slices.ContainsFunc(shown, isFocus)
	if apart {
		shown = shown[:min(len(shown), r.h-1)]
	}
	digits := max(len(strconv.Itoa(w.Rank)), 2)
	for i, s := range shown {
		c.leader(rect{r.x, r.y + i, r.w, 1}, fmt.Sprintf("%*d", digits, i+1), s, isFocus(s))
	}
	y = r.y + len(shown)
	if apart {
		c.leader(rect{r.x, y, r.w, 1}, fmt.Sprintf("%*d", digits, w.Rank), w.Focus, true)
		y++
	}
	return y
}

func (c Canvas) leader(r rect, rank string, s model.Resident, isFocus bool) {
	swatch, role, name := c.rivalTile(c.look(s.ID, s.Team)), Plain, c.NameOf(s.Name, s.Bot)
	if s.Own {
		swatch, role, name = c.theme.ownHeadTile(game.Right, true), Accent, c.T("you")
	} else if isFocus {
		role = Strong
	}
	score := " " + strconv.Itoa(s.Score())
	c.Write(r.x, r.y, Text(Dim, rank))
	x := r.x + len(rank) + 1
	if r.w < rosterWidth {
		c.Text(x-1, r.y, swatch.narrow, swatch.style)
	} else {
		c.Text(x, r.y, swatch.wide, swatch.style)
		x += 3
	}
	c.Write(x, r.y, Text(role, Fit(name, max(r.right()-x-len(score), 0))+score))
}

// minimap shades the crowded parts of the world, and marks the first three leaders and the focus.
func (c Canvas) minimap(r rect, w *model.World) {
	const rows, cols = live.MinimapRows, live.MinimapCols
	t, p := c.theme, newPicture(rect{w: r.w, h: 2 * r.h}, c.theme.page)
	defer p.release()
	dot := func(x, y int, char string, color screen.Color) { // a whole character, which takes far fewer bytes than two halves
		p.fill(rect{x, 2 * y, 1, 2}, color)
		if !hasPixels(c.Format) {
			p.write(x, 2*y, char, screen.Style{Fg: color})
		} else if c.Depth == screen.Colors16 && color.Basic == t.page.Basic { // the map would have no outline
			p.write(x, 2*y, char, screen.Style{Fg: t.faint})
		}
	}
	for y := range r.h {
		shades := w.Minimap[y*rows/r.h*cols : (((y+1)*rows-1)/r.h+1)*cols] // the rows that this line stands for
		for x := range r.w {
			shade := uint8(0)
			for i := (2*x + 1) * cols / (2 * r.w); i < len(shades); i += cols {
				shade = max(shade, shades[i])
			}
			dot(x, y, ".:+*"[shade:][:1], t.crowd[shade])
		}
	}
	mark := func(at game.Point, char string, color screen.Color) {
		x, y := min(at.Col*r.w/w.Cols, r.w-1), min(at.Row*2*r.h/w.Rows, 2*r.h-1)
		if hasPixels(c.Format) {
			p.fill(rect{x, y, 1, 1}, color)
		} else {
			dot(x, y/2, char, color)
		}
	}
	for i, s := range slices.Backward(w.Leaders[:min(len(w.Leaders), 3)]) {
		if s.ID != w.Focus.ID {
			mark(s.Head, strconv.Itoa(i+1), coatOf(c.look(s.ID, s.Team)).head)
		}
	}
	mark(w.Focus.Head, "@", t.crown)
	c.show(p, r.x, r.y, true)
}

package status

import (
	_ "embed"
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"netsnake/epollsrv"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
)

// topEntries is how much of a table the page shows unfolded.
const topEntries = 10

//go:embed front.css
var style string

// frontPage is built from nodes, which escape their text. Package html/template would double the size of the program.
func frontPage(source Source) g.Node {
	scores := h.P(g.Text("This server keeps no scores."))
	if source.Store != nil {
		scores = leaderboard(scoresOf(source.Store))
	}
	return h.Doctype(h.HTML(h.Lang("en"),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.TitleEl(g.Text("netsnake")),
			h.Link(h.Rel("icon"), h.Href("data:,")),
			h.StyleEl(g.Raw(style)),
		),
		h.Body(
			h.H1(g.Text("netsnake")),
			load(source.Stats()),
			h.H2(g.Text("Playing now")),
			playing(source.Playing()),
			h.H2(g.Text("Best scores")),
			scores,
		),
	))
}

// isolated keeps a name in a right-to-left script from reordering the text round it.
func isolated(name string) g.Node { return g.El("bdi", g.Text(name)) }

func load(stats epollsrv.Stats) g.Node {
	text := fmt.Sprintf("%d online, %d rooms open", stats.Players, stats.Rooms)
	if stats.Rooms == 1 {
		text = fmt.Sprintf("%d online, 1 room open", stats.Players)
	}
	if stats.Draining {
		text += "; the server is stopping"
	}
	return h.P(g.Text(text+". "), h.A(h.Href(""), g.Text("Refresh")))
}

func playing(players []epollsrv.Player) g.Node {
	if len(players) == 0 {
		return h.P(g.Text("Nobody."))
	}
	return h.Ul(h.Class("cards"), g.Map(players, func(p epollsrv.Player) g.Node {
		return h.Li(
			isolated(p.Name),
			h.Small(g.Text(string(p.Mode)), g.If(p.Bot, g.Text(", bot"))),
			h.Span(h.Class("score"), g.Text(strconv.Itoa(p.Score))),
		)
	}))
}

func leaderboard(s scores) g.Node {
	return g.Group{
		g.If(len(s.Tables) == 0, h.P(g.Text("None yet."))),
		h.Div(h.Class("cards"), g.Map(s.Tables, scoreCard)),
		g.If(len(s.Ratings) > 0, ratingCard(s.Ratings)),
		h.Footer(
			g.Text("A name belongs to the first key that scores under it. Until then anyone can. "),
			h.A(h.Href("scores.json"), g.Text("The scores as JSON")),
		),
	}
}

func scoreCard(table store.Table) g.Node {
	var rows g.Group
	for i, e := range table.Entries {
		rows = append(rows, row(i+1, e.Name, strconv.Itoa(e.Score), e.Date))
	}
	top, rest := rows[:min(len(rows), topEntries)], rows[min(len(rows), topEntries):]
	return h.Section(
		h.H3(g.Textf("%s ", table.Mode), g.If(table.Level != "", isolated(table.Level)), g.Text(" "), h.Small(g.Text(describe(table.TableID)))),
		h.Table(top),
		g.If(len(rest) > 0, h.Details(h.Summary(g.Textf("%d more", len(rest))), h.Table(rest))),
	)
}

// describe gives what tells a table from the others of its mode and level.
func describe(id store.TableID) string {
	text := fmt.Sprintf("%d×%d", id.Rows, id.Cols)
	if !id.Mode.Shared() {
		text = fmt.Sprintf("%s, %s", id.Speed, text)
	}
	switch {
	case id.Delay != id.MinDelay:
		text += fmt.Sprintf(", %d to %d ms", id.Delay, id.MinDelay)
	case id.Delay != 0:
		text += fmt.Sprintf(", %d ms", id.Delay)
	}
	if id.Skill != "" {
		text += fmt.Sprintf(", %s bots", id.Skill)
	}
	if id.Walls != "" {
		text += fmt.Sprintf(", walls %.6s", id.Walls)
	}
	return text
}

func ratingCard(ratings []wire.Rating) g.Node {
	var rows g.Group
	for i, r := range ratings {
		rows = append(rows, row(i+1, r.Name, r.Text(), fmt.Sprintf("%d played", r.Duels)))
	}
	return g.Group{
		h.H2(g.Text("Duel ratings")),
		h.Div(h.Class("cards"), h.Section(h.Table(rows))),
	}
}

func row(rank int, name, score, note string) g.Node {
	return h.Tr(
		h.Td(h.Class("rank"), g.Text(strconv.Itoa(rank))),
		h.Td(h.Class("name"), isolated(name)),
		h.Td(h.Class("score"), g.Text(score)),
		h.Td(h.Class("date"), g.Text(note)),
	)
}

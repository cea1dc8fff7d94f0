package scene

import (
	"cmp"
	"fmt"
	"slices"

	"netsnake/client/internal/key"
	"netsnake/client/internal/leaderboard"
	"netsnake/client/internal/link"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// leaders shows a server's leaderboard, one table at a time.
type leaders struct {
	listing
	query  *leaderboard.Query
	played wire.Table // the one to open at, if any
	table  int
}

func (c *Client) showLeaders(addr string, origin page, played wire.Table) {
	l := &leaders{query: leaderboard.New(c.host.Send), played: played}
	l.listing = listing{Client: c, origin: origin, title: "Leaderboard", content: l.rows}
	c.page, c.notice = l, ""
	c.host.Connect(addr, c.setup.Request.Hello())
}

func (l *leaders) take(events []link.Event) {
	if l.query.Done {
		return
	}
	l.query.Take(events, l.now)
	if !l.query.Done {
		return
	}
	l.host.Leave()
	if l.played.Mode != "" {
		l.open(l.played)
	}
	if len(l.query.Tables) > 1 {
		l.arrows = "scroll, turn"
	}
}

// open turns to a table, even an empty one, and scrolls to the player's entry.
func (l *leaders) open(table wire.Table) {
	const above = 5 // the rows shown before that entry
	q := l.query
	if l.table = slices.IndexFunc(q.Tables, func(t wire.Scores) bool { return t.Table == table }); l.table < 0 {
		l.table, q.Tables = 0, slices.Insert(q.Tables, 0, wire.Scores{Table: table})
	}
	l.first = slices.IndexFunc(q.Tables[l.table].Entries, l.isOwn) - above
}

func (l *leaders) isOwn(e wire.Entry) bool { return e.Name == cmp.Or(l.options.Name, wire.Anonymous) }

func (l *leaders) press(k key.Key) {
	if n := len(l.query.Tables); l.query.Done && n > 0 && sideways(k) != 0 {
		l.table, l.first = (l.table+sideways(k)+n)%n, 0
	}
	l.listing.press(k)
	if l.page != l {
		l.host.Leave()
	}
}

func (l *leaders) rows(width int) (heading view.Line, rows []view.Line) {
	none := view.Say(view.Dim, "No scores yet. Be the first!")
	switch q := l.query; {
	case q.Err != nil:
		return view.Say(view.Alert, sentence(q.Err.Error())), nil
	case !q.Done:
		return view.Say(view.Dim, "Asking the server..."), nil
	case len(q.Tables) == 0:
		return none, nil
	}
	table := l.query.Tables[l.table]
	for i, e := range table.Entries {
		role := view.Plain
		if l.isOwn(e) {
			role = view.Accent
		}
		row := view.Say(view.Dim, fmt.Sprintf("%3d ", i+1)).Then(role, view.Fit(e.Name, wire.MaxName)).Then(view.Strong, fmt.Sprintf(" %6d", e.Score))
		if width >= widthWithDate {
			row = row.Then(view.Dim, "  "+view.Fit(e.Date, 10))
		}
		rows = append(rows, row)
	}
	if rows == nil {
		rows = []view.Line{none}
	}
	heading = view.Say(view.Strong, leaderboard.Title(table.Table))
	if len(l.query.Tables) > 1 {
		heading = slices.Concat(view.Say(view.Dim, "« "), heading, view.Say(view.Dim, " »"))
	}
	return heading, rows
}

package scene

import (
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
	query *leaderboard.Query
	kind  wire.Joined // whose table comes first
	table int
}

func (c *Client) showLeaders(addr string, origin page, kind wire.Joined) {
	l := &leaders{query: leaderboard.New(c.host.Send), kind: kind}
	l.listing = listing{Client: c, origin: origin, title: "Leaderboard", content: l.rows}
	c.page, c.notice = l, ""
	request := c.setup.Request
	request.Classic = false // only messages can ask
	c.host.Connect(addr, request.Hello())
}

func (l *leaders) take(events []link.Event) {
	if l.query.Done {
		return
	}
	if l.query.Take(events, l.now); !l.query.Done {
		return
	}
	l.host.Leave()
	l.table = max(slices.IndexFunc(l.query.Tables, func(t wire.Scores) bool {
		return t.Mode == l.kind.Mode && (t.Speed == l.kind.Speed || t.Mode.Shared())
	}), 0)
	if len(l.query.Tables) > 1 {
		l.arrows = "scroll, turn"
	}
}

func (l *leaders) press(k key.Key) {
	if n := len(l.query.Tables); l.query.Done && n > 0 && sideways(k) != 0 {
		l.table, l.first = (l.table+sideways(k)+n)%n, 0
	}
	if l.listing.press(k); l.page != l {
		l.host.Leave()
	}
}

func (l *leaders) rows(width int) (heading view.Line, rows []view.Line) {
	const widthWithDate = 40
	switch q := l.query; {
	case q.Err != nil:
		return view.Say(view.Alert, sentence(q.Err.Error())), nil
	case !q.Done:
		return view.Say(view.Dim, "Asking the server..."), nil
	case len(q.Tables) == 0:
		return view.Say(view.Dim, "No scores yet. Be the first!"), nil
	}
	table := l.query.Tables[l.table]
	for i, e := range table.Entries {
		role := view.Plain
		if e.Name == l.options.Name {
			role = view.Accent
		}
		row := view.Say(view.Dim, fmt.Sprintf("%3d ", i+1)).Then(role, view.Fit(e.Name, wire.MaxName)).Then(view.Strong, fmt.Sprintf(" %6d", e.Score))
		if width >= widthWithDate {
			row = row.Then(view.Dim, "  "+view.Fit(e.Date, 10))
		}
		rows = append(rows, row)
	}
	if heading = view.Say(view.Strong, leaderboard.Title(table.Table)); len(l.query.Tables) > 1 {
		heading = slices.Concat(view.Say(view.Dim, "« "), heading, view.Say(view.Dim, " »"))
	}
	return heading, rows
}

package scene

import (
	"fmt"
	"slices"
	"time"

	"netsnake/client/internal/key"
	"netsnake/client/internal/leaderboard"
	"netsnake/client/internal/link"
	"netsnake/client/internal/view"
	"netsnake/wire"
)

// A leaderboardPage shows a server's leaderboard, one table at a time.
type leaderboardPage struct {
	listPage
	network Network
	query   *leaderboard.Query
	player  string     // whose entries are highlighted
	openAt  wire.Table // the table to show first, if any
	table   int        // the index of the one that is showing
}

func newLeaderboardPage(nav navigator, network Network, back page, player string, openAt wire.Table) *leaderboardPage {
	l := &leaderboardPage{network: network, query: leaderboard.New(network.Send), player: player, openAt: openAt}
	l.listPage = listPage{nav: nav, back: back, title: "Leaderboard", content: l.rows}
	return l
}

func (l *leaderboardPage) receive(events []link.Event, now time.Time) {
	if l.query.Done {
		return
	}
	l.query.Receive(events, now)
	if !l.query.Done {
		return
	}
	l.network.Leave()
	if l.openAt.Mode != "" {
		l.open(l.openAt)
	}
	if len(l.query.Tables) > 1 {
		l.arrowsHint = "scroll, turn"
	}
}

// open shows a table, even an empty one, and scrolls to the player's entry.
func (l *leaderboardPage) open(table wire.Table) {
	const above = 5 // the rows shown before that entry
	q := l.query
	matches := func(t wire.Scores) bool {
		if table.Level != "" { // its table has the size of the server's board, and not its own
			t.Rows, t.Cols = table.Rows, table.Cols
		}
		return t.Table == table
	}
	if l.table = slices.IndexFunc(q.Tables, matches); l.table < 0 {
		l.table, q.Tables = 0, slices.Insert(q.Tables, 0, wire.Scores{Table: table})
	}
	l.scrollTo(slices.IndexFunc(q.Tables[l.table].Entries, l.isOwn) - above)
}

func (l *leaderboardPage) isOwn(e wire.Entry) bool {
	return wire.NameKey(e.Name) == wire.NameKey(l.player)
}

func (l *leaderboardPage) press(k key.Key) {
	if n, step := len(l.query.Tables), horizontalStep(k); l.query.Done && n > 0 && step != 0 {
		l.table, l.top = (l.table+step+n)%n, 0
	}
	if closesList(k) {
		l.network.Leave()
	}
	l.listPage.press(k)
}

func (l *leaderboardPage) rows(width int) (heading view.Line, rows []view.Line) {
	none := view.Text(view.Dim, "No scores yet. Be the first!")
	switch q := l.query; {
	case q.Err != nil:
		return view.Text(view.Alert, capitalize(q.Err.Error())), nil
	case !q.Done:
		return view.Text(view.Dim, "Asking the server..."), nil
	case len(q.Tables) == 0:
		return none, nil
	}
	table := l.query.Tables[l.table]
	for i, e := range table.Entries {
		role := view.Plain
		if l.isOwn(e) {
			role = view.Accent
		}
		row := view.Text(view.Dim, fmt.Sprintf("%3d ", i+1)).Then(role, view.Fit(e.Name, wire.MaxName)).Then(view.Strong, fmt.Sprintf(" %6d", e.Score))
		if width >= widthWithDate {
			row = row.Then(view.Dim, "  "+view.Fit(e.Date, 10))
		}
		rows = append(rows, row)
	}
	if rows == nil {
		rows = []view.Line{none}
	}
	heading = view.Text(view.Strong, leaderboard.Title(table.Table))
	if len(l.query.Tables) > 1 {
		heading = slices.Concat(view.Text(view.Dim, "« "), heading, view.Text(view.Dim, " »"))
	}
	return heading, rows
}

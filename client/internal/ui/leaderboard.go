package ui

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"netsnake/client/internal/leaderboard"
	"netsnake/client/internal/link"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A leaderboardPage shows a server's leaderboard, one table at a time.
type leaderboardPage struct {
	listPage
	view.Translator
	network Network
	query   *leaderboard.Query
	player  string     // whose entries are highlighted
	openAt  wire.Table // the table to show first, if any
	table   int        // the index of the one that is showing; the ratings come after the query's tables
}

func newLeaderboardPage(nav navigator, network Network, prefs *preferences, back page, openAt wire.Table) *leaderboardPage {
	l := &leaderboardPage{Translator: prefs.Translator, network: network, query: leaderboard.New(network.Send), player: prefs.playerName(), openAt: openAt}
	l.listPage = listPage{nav: nav, back: back, title: "Leaderboard", content: l.rows, note: l.note}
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
	if l.count() > 1 {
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
	l.table = slices.IndexFunc(q.Tables, matches)
	if l.table < 0 {
		l.table, q.Tables = 0, slices.Insert(q.Tables, 0, wire.Scores{Table: table})
	}
	l.scrollTo(slices.IndexFunc(q.Tables[l.table].Entries, func(e wire.Entry) bool { return l.isOwn(e.Name) }) - above)
}

func (l *leaderboardPage) isOwn(name string) bool {
	return wire.NameKey(name) == wire.NameKey(l.player)
}

func (l *leaderboardPage) count() int { return len(l.query.Tables) + min(len(l.query.Ratings), 1) }

func (l *leaderboardPage) press(k key.Key) {
	if n, step := l.count(), horizontalStep(k); l.query.Done && n > 0 && step != 0 {
		l.table, l.top = (l.table+step+n)%n, 0
	}
	if closesList(k) {
		l.network.Leave()
	}
	l.listPage.press(k)
}

func (l *leaderboardPage) note() view.Line {
	if q := l.query; q.Done && q.Err == nil && l.table == len(q.Tables) && q.HasProvisional() {
		return l.Say(view.Dim, leaderboard.ProvisionalNote)
	}
	return nil
}

func (l *leaderboardPage) rows(width int) (heading view.Line, rows []view.Line) {
	none := l.Say(view.Dim, "No scores yet. Be the first!")
	switch q := l.query; {
	case q.Err != nil:
		return view.Text(view.Alert, capitalize(l.Explain(q.Err))), nil
	case !q.Done:
		return l.Say(view.Dim, "Asking the server..."), nil
	case l.count() == 0:
		return none, nil
	}
	add := func(name, points, note string) {
		role := view.Plain
		if l.isOwn(name) {
			role = view.Accent
		}
		row := view.Text(view.Dim, fmt.Sprintf("%3d ", len(rows)+1)).Then(role, view.Fit(name, wire.MaxName)).Then(view.Strong, fmt.Sprintf(" %6s", points))
		if width >= widthWithDate {
			row = row.Then(view.Dim, "  "+view.Fit(note, 10))
		}
		rows = append(rows, row)
	}
	if q := l.query; l.table < len(q.Tables) {
		heading = view.Text(view.Strong, leaderboard.Title(l.Language, q.Tables[l.table].Table))
		for _, e := range q.Tables[l.table].Entries {
			add(e.Name, strconv.Itoa(e.Score), e.Date)
		}
	} else {
		heading = l.Say(view.Strong, "duel ratings")
		for _, r := range q.Ratings {
			add(r.Name, r.Text(), l.T("%d played", r.Duels))
		}
	}
	if rows == nil {
		rows = []view.Line{none}
	}
	if l.count() > 1 {
		heading = slices.Concat(view.Text(view.Dim, "« "), heading, view.Text(view.Dim, " »"))
	}
	return heading, rows
}

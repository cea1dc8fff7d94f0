package ui

import (
	"fmt"
	"slices"
	"strconv"

	"netsnake/client/internal/link/query"
	"netsnake/client/internal/term/key"
	"netsnake/client/internal/ui/view"
	"netsnake/wire"
)

// A leaderboardPage shows a server's leaderboard, one table at a time.
type leaderboardPage struct {
	listPage
	view.Translator
	board  *query.Leaderboard // nil until the server has answered
	cancel func()             // stops asking
	table  int                // the index of the one that is showing; the ratings come after the board's tables
}

// showLeaderboard opens at a table, unless that is the zero one.
func (s *shell) showLeaderboard(addr string, back page, openAt wire.Table) {
	l := &leaderboardPage{Translator: s.prefs.Translator}
	l.listPage = listPage{basePage: basePage{s}, back: back, title: "Leaderboard", content: l.rows, note: l.note}
	s.show(l)
	l.cancel = s.host.FetchScores(addr, func(board query.Leaderboard) {
		retry := func() { s.showLeaderboard(addr, back, openAt) }
		if s.page == l && s.askIfServerChanged(board.Err, retry, func() { s.show(back) }) {
			return
		}
		l.board = &board
		if openAt.Mode != "" {
			l.open(openAt)
		}
		if l.count() > 1 {
			l.arrowsHint = "scroll, turn"
		}
	})
}

// open shows a table, even an empty one, and scrolls to the player's entry.
func (l *leaderboardPage) open(table wire.Table) {
	const above = 5 // the rows shown before that entry
	q := l.board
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
	return wire.NameKey(name) == wire.NameKey(l.prefs.playerName())
}

func (l *leaderboardPage) count() int { return len(l.board.Tables) + min(len(l.board.Ratings), 1) }

func (l *leaderboardPage) press(k key.Key) {
	if step := horizontalStep(k); l.board != nil && l.count() > 0 && step != 0 {
		l.table, l.top = (l.table+step+l.count())%l.count(), 0
	}
	if closesList(k) {
		l.cancel()
	}
	l.listPage.press(k)
}

func (l *leaderboardPage) note() view.Line {
	if q := l.board; q != nil && q.Err == nil && l.table == len(q.Tables) && q.HasProvisional() {
		return l.Say(view.Dim, query.ProvisionalNote)
	}
	return nil
}

func (l *leaderboardPage) rows(width int) (heading view.Line, rows []view.Line) {
	none := l.Say(view.Dim, "No scores yet. Be the first!")
	switch q := l.board; {
	case q == nil:
		return l.Say(view.Dim, "Asking the server..."), nil
	case q.Err != nil:
		return view.Text(view.Alert, capitalize(l.Explain(q.Err))), nil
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
	if q := l.board; l.table < len(q.Tables) {
		heading = view.Text(view.Strong, query.Title(l.Language, q.Tables[l.table].Table))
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
		heading = heading.WithArrows(0, 0, heading.Width()-1)
	}
	return heading, rows
}

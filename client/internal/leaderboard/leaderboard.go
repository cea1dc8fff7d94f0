// Package leaderboard owns asking a server for its best scores: a link's events
// go in, and tables that are safe to print come out.
//
// It does no I/O, and reads no clock.
package leaderboard

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// These bound what a hostile server can make the client hold.
const maxTables, maxEntries = 64, 1000

// A Query is one request for the scores. Its link must start with the greeting.
type Query struct {
	Done   bool
	Err    error
	Tables []wire.Scores

	Ratings []wire.Rating // of duels, the best first

	send     func([]byte)
	welcomed bool
	timer    classic.WelcomeTimer
}

// New returns a Query that calls send with whatever is due to go to the server.
func New(send func([]byte)) *Query { return &Query{send: send} }

// Receive handles the events that have come from the link.
func (q *Query) Receive(events []link.Event, now time.Time) {
	for _, e := range events {
		switch {
		case q.Done:
		case e.Message != nil:
			q.message(e.Message)
		case e.End && e.Err == nil && !q.welcomed:
			q.Done, q.Err = true, classic.ErrNoWelcome
		case e.End:
			q.Done, q.Err = true, cmp.Or(e.Err, errors.New("the server gave no scores"))
		default:
			q.timer.Start(now)
		}
	}
	if !q.Done && !q.welcomed && q.timer.Expired(now) {
		q.Done, q.Err = true, classic.ErrNoWelcome
	}
}

func (q *Query) message(m wire.Message) {
	switch m := m.(type) {
	case wire.Welcome:
		q.welcomed = true
		q.send(wire.AppendMessage(nil, wire.Scores{}))
	case wire.Scores:
		m.Mode, m.Speed, m.Level = model.Clean(m.Mode), model.Clean(m.Speed), model.Clean(m.Level)
		m.Entries = m.Entries[:min(len(m.Entries), maxEntries)]
		for i, e := range m.Entries {
			m.Entries[i] = wire.Entry{Name: model.Clean(e.Name), Score: e.Score, Date: model.Clean(e.Date)}
		}
		q.Tables = append(q.Tables, m)
		if len(q.Tables) > maxTables {
			q.Done, q.Err = true, i18n.Errorf("the server sent over %d tables of scores", maxTables)
		}
	case wire.Ratings:
		q.Ratings = m.Entries[:min(len(m.Entries), maxEntries)]
		for i, r := range q.Ratings {
			q.Ratings[i].Name = model.Clean(r.Name)
		}
	case wire.Goodbye:
		q.Done = true
		if m.Reason != wire.Answered {
			q.Err = i18n.Errorf("no scores: %.200s", text.Goodbye(m))
		}
	}
}

// Title names a table.
func Title(lang text.Language, t wire.Table) string {
	mode, speed := lang.T(text.Message(t.Mode)), lang.T(text.Message(t.Speed))
	board := cmp.Or(lang.Level(t.Level), fmt.Sprintf("%dx%d", t.Rows, t.Cols))
	if t.Mode.Shared() || t.Mode == wire.Daily {
		return fmt.Sprintf("%s, %s", mode, board)
	}
	return fmt.Sprintf("%s, %s, %s", mode, speed, board)
}

// ProvisionalNote explains the mark that wire.Rating.Text gives.
const ProvisionalNote text.Message = "? = too few duels yet"

// HasProvisional reports whether any of the ratings has that mark.
func (q *Query) HasProvisional() bool {
	return slices.ContainsFunc(q.Ratings, func(r wire.Rating) bool { return r.Provisional })
}

// Text returns the tables of one mode and speed, or of all where those are empty.
func (q *Query) Text(mode wire.Mode, speed wire.Speed) string {
	var tables []string
	for _, t := range q.Tables {
		if cmp.Or(mode, t.Mode) != t.Mode || cmp.Or(speed, t.Speed) != t.Speed {
			continue
		}
		var table strings.Builder
		fmt.Fprintln(&table, Title(text.English, t.Table))
		for i, e := range t.Entries {
			fmt.Fprintf(&table, "%4d  %6d  %s  %s\n", i+1, e.Score, e.Date, e.Name) // last, since consoles disagree on its width
		}
		tables = append(tables, table.String())
	}
	if len(q.Ratings) > 0 && cmp.Or(mode, wire.Duel) == wire.Duel && cmp.Or(speed, wire.Normal) == wire.Normal {
		var table strings.Builder
		heading := "duel ratings, with the duels played"
		if q.HasProvisional() {
			heading += " (" + string(ProvisionalNote) + ")"
		}
		fmt.Fprintln(&table, heading)
		for i, r := range q.Ratings {
			fmt.Fprintf(&table, "%4d  %6s  %10d  %s\n", i+1, r.Text(), r.Duels, r.Name)
		}
		tables = append(tables, table.String())
	}
	return cmp.Or(strings.Join(tables, "\n"), "No scores yet.\n")
}

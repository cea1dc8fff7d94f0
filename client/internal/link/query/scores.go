package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"netsnake/client/internal/play/classic"
	"netsnake/client/internal/play/model"
	"netsnake/client/internal/text"
	"netsnake/game/i18n"
	"netsnake/wire"
)

// These bound what a hostile server can make the client hold.
const maxTables, maxEntries = 64, 1000

// A Leaderboard is a server's answer about its best scores.
type Leaderboard struct {
	Err     error
	Tables  []wire.Scores
	Ratings []wire.Rating // of duels, the best first
}

// Scores asks for the leaderboard.
func (s Server) Scores(ctx context.Context) (b Leaderboard) {
	_, b.Err = s.ask(ctx, question{wire.Scores{}, nil, b.answer, classic.ErrNoWelcome, errors.New("the server gave no scores")})
	return b
}

func (b *Leaderboard) answer(m wire.Message) (done bool, err error) {
	switch m := m.(type) {
	case wire.Scores:
		m.Mode, m.Speed, m.Level = model.Clean(m.Mode), model.Clean(m.Speed), model.Clean(m.Level)
		m.Entries = m.Entries[:min(len(m.Entries), maxEntries)]
		for i, e := range m.Entries {
			m.Entries[i] = wire.Entry{Name: model.Clean(e.Name), Score: e.Score, Date: model.Clean(e.Date)}
		}
		b.Tables = append(b.Tables, m)
		if len(b.Tables) > maxTables {
			return true, i18n.Errorf("the server sent over %d tables of scores", maxTables)
		}
	case wire.Ratings:
		b.Ratings = m.Entries[:min(len(m.Entries), maxEntries)]
		for i, r := range b.Ratings {
			b.Ratings[i].Name = model.Clean(r.Name)
		}
	case wire.Goodbye:
		if m.Reason != wire.Answered {
			return true, i18n.Errorf("no scores: %.200s", text.Goodbye(m))
		}
		return true, nil
	}
	return false, nil
}

// Title names a table.
func Title(lang text.Language, t wire.Table) string {
	mode, speed := lang.T(text.Message(t.Mode)), lang.T(text.Message(t.Speed))
	board := cmp.Or(lang.Level(t.Level), fmt.Sprintf("%dx%d", t.Rows, t.Cols))
	switch {
	case t.Mode == wire.World && t.Level == wire.DashLevel:
		return mode
	case t.Mode == wire.World:
		return lang.T("world, before the dash")
	}
	if t.Mode.Shared() || t.Mode == wire.Daily {
		return fmt.Sprintf("%s, %s", mode, board)
	}
	return fmt.Sprintf("%s, %s, %s", mode, speed, board)
}

// ProvisionalNote explains the mark that wire.Rating.Text gives.
const ProvisionalNote text.Message = "? = too few duels yet"

// HasProvisional reports whether any of the ratings has that mark.
func (b *Leaderboard) HasProvisional() bool {
	return slices.ContainsFunc(b.Ratings, func(r wire.Rating) bool { return r.Provisional })
}

// Text returns the tables of one mode and speed, or of all where those are empty.
func (b *Leaderboard) Text(mode wire.Mode, speed wire.Speed) string {
	var tables []string
	for _, t := range b.Tables {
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
	if len(b.Ratings) > 0 && cmp.Or(mode, wire.Duel) == wire.Duel && cmp.Or(speed, wire.Normal) == wire.Normal {
		var table strings.Builder
		heading := "duel ratings, with the duels played"
		if b.HasProvisional() {
			heading += " (" + string(ProvisionalNote) + ")"
		}
		fmt.Fprintln(&table, heading)
		for i, r := range b.Ratings {
			fmt.Fprintf(&table, "%4d  %6s  %10d  %s\n", i+1, r.Text(), r.Duels, r.Name)
		}
		tables = append(tables, table.String())
	}
	return cmp.Or(strings.Join(tables, "\n"), "No scores yet.\n")
}

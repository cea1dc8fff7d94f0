package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"netsnake/wire"
)

const (
	// maxEntries is the length of a full table.
	maxEntries = 100

	// keptDays is for how many days after its own the table of a daily challenge is kept.
	keptDays = 7
)

// A Player is a name, and the public key that was proved with it, if any.
type Player struct{ Name, Key string }

// A Game is what one player's game came to.
type Game struct {
	Player
	Table  wire.Table
	Points int   // 0 if it has no score for a table
	Duel   *Duel // nil unless it may be rated
}

// An Outcome is what a Game has earned.
type Outcome struct {
	Rank   int               // its place in its table, from 1, or 0 if it is not there
	Rating wire.RatingChange // zero unless it was rated
}

// Record stores what some games have earned, all or none. A game that is recorded twice counts once.
func (s *Store) Record(ctx context.Context, games []Game) (outcomes []Outcome, err error) {
	err = s.update(ctx, func(t *transaction) { outcomes = t.record(games) })
	if err != nil {
		return nil, err
	}
	return outcomes, nil
}

func (t *transaction) record(games []Game) []Outcome {
	var players []Player
	for _, g := range games {
		if players = append(players, g.Player); g.Duel != nil {
			players = append(players, g.Duel.Players[:]...)
		}
	}
	t.fetchPlayers(players)
	t.pruneDays()

	keys, entered := nameKeys{}, make([]wire.Entry, len(games))
	for i, g := range games {
		if g.Points == 0 || !t.claim(g.Player) {
			continue
		}
		entry := wire.Entry{Name: g.Name, Score: g.Points, Date: t.now.Format(time.DateOnly)}
		if list, ok := enter(t.entries(g.Table), entry, keys); ok {
			t.setEntries(g.Table, list)
			entered[i] = entry
		}
	}

	// Only now are the places known: a later score may have pushed an earlier one down, or out.
	outcomes := make([]Outcome, len(games))
	for i, g := range games {
		if outcomes[i].Rank = 1 + slices.Index(t.entries(g.Table), entered[i]); g.Duel != nil {
			outcomes[i].Rating = t.rate(g.Duel, g.Player)
		}
	}
	return outcomes
}

func (t *transaction) pruneDays() {
	oldest := t.now.AddDate(0, 0, -keptDays).Format(time.DateOnly)
	for _, table := range t.Tables {
		if table.Mode == wire.Daily && table.Level < oldest {
			t.setEntries(table.Table, nil)
		}
	}
}

func (t *transaction) entries(table wire.Table) []wire.Entry {
	if at, found := slices.BinarySearchFunc(t.Tables, table, compare); found {
		return t.Tables[at].Entries
	}
	return nil
}

// setEntries drops a table that is left with none.
func (t *transaction) setEntries(table wire.Table, entries []wire.Entry) {
	at, found := slices.BinarySearchFunc(t.Tables, table, compare)
	t.Tables, t.summaryChanged = slices.Clone(t.Tables), true
	if found {
		t.Tables = slices.Delete(t.Tables, at, at+1)
	}
	if len(entries) == 0 {
		t.remove(tableKey(table))
		return
	}
	t.Tables = slices.Insert(t.Tables, at, wire.Scores{Table: table, Entries: entries})
	save(t, tableKey(table), t.Tables[at])
}

// compare orders tables by board, mode, speed and level.
func compare(a wire.Scores, b wire.Table) int {
	modes, speeds := wire.Modes(), wire.Speeds()
	return cmp.Or(a.Rows-b.Rows, a.Cols-b.Cols,
		slices.Index(modes, a.Mode)-slices.Index(modes, b.Mode), slices.Index(speeds, a.Speed)-slices.Index(speeds, b.Speed),
		cmp.Compare(a.Level, b.Level))
}

// nameKeys caches wire.NameKey, which is slow to call for a whole table with each score.
type nameKeys map[string]string

func (k nameKeys) of(name string) string {
	if _, ok := k[name]; !ok {
		k[name] = wire.NameKey(name)
	}
	return k[name]
}

// enter returns a new list with e in it, if e beats its name's best and makes the
// cut. Of equal scores the older stays ahead.
//
// Release 1.0.0 compared names exactly, so a list may have several that read the same.
// e replaces only one: that which is spelt as it is, or else the best.
func enter(list []wire.Entry, e wire.Entry, keys nameKeys) (_ []wire.Entry, ok bool) {
	sameName := func(other wire.Entry) bool { return keys.of(other.Name) == keys.of(e.Name) }
	place := slices.IndexFunc(list, func(other wire.Entry) bool { return other.Score < e.Score })
	if place < 0 {
		place = len(list)
	}
	if place >= maxEntries || slices.ContainsFunc(list[:place], sameName) {
		return nil, false
	}
	old := slices.IndexFunc(list, func(other wire.Entry) bool { return other.Name == e.Name })
	if old < 0 {
		old = slices.IndexFunc(list, sameName)
	}
	if list = slices.Clone(list); old >= 0 {
		list = slices.Delete(list, old, old+1)
	}
	list = slices.Insert(list, place, e)
	return list[:min(len(list), maxEntries)], true
}

// Remove takes a name out of every table, that of the ratings too, and returns how many entries
// it had. Its owner keeps it, and starts from a new rating.
func (s *Store) Remove(ctx context.Context, name string) (removed int, err error) {
	err = s.update(ctx, func(t *transaction) {
		keys := nameKeys{}
		removed = t.dropRating(name)
		for _, table := range t.Tables {
			left := slices.DeleteFunc(slices.Clone(table.Entries), func(e wire.Entry) bool { return keys.of(e.Name) == keys.of(name) })
			if len(left) < len(table.Entries) {
				removed += len(table.Entries) - len(left)
				t.setEntries(table.Table, left)
			}
		}
	})
	return removed, err
}

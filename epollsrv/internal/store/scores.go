package store

import (
	"cmp"
	"context"
	"slices"

	"netsnake/wire"
)

// maxNames is how many names have their bests kept. Beyond it, a new name needs a place in a table.
var maxNames = 1_000_000

// A Player is a name, and the public key that was proved with it, if any.
type Player struct {
	Name string `json:"name"`
	Key  string `json:"key,omitempty"`
}

// A Game is what one player's game came to.
type Game struct {
	Player
	Table  TableID `json:"table"`
	Points int     `json:"points"`         // 0 if it has no score for a table
	Date   string  `json:"date"`           // as in a wire.Entry
	Duel   *Duel   `json:"duel,omitempty"` // nil unless it may be rated

	// MayAddName, if it is not nil, is asked before a new name is stored. It may be asked again, and must then give the same answer.
	MayAddName func() bool `json:"-"`
}

// An Outcome is what a Game has earned.
type Outcome struct {
	Rank        int               // its place in its table, from 1, or 0 if it is not there
	Rating      wire.RatingChange // zero unless it was rated
	NameRefused bool              // by MayAddName
}

// Record stores what some games have earned, all or none. Games that are recorded again count
// once, so a call whose answer was lost can be repeated. At most [MaxDuels] of them may be duels.
func (s *Store) Record(ctx context.Context, games []Game) (outcomes []Outcome, err error) {
	err = s.update(ctx, func(t *transaction) { outcomes = t.record(games) })
	if err != nil {
		return nil, err
	}
	return outcomes, nil
}

func (g Game) entry() wire.Entry { return wire.Entry{Name: g.Name, Score: g.Points, Date: g.Date} }

func (t *transaction) record(games []Game) []Outcome {
	var players []Player
	for _, g := range games {
		players = append(players, g.Player)
		if g.Duel != nil {
			players = append(players, g.Duel.Players[:]...)
		}
	}
	t.fetchPlayers(players)

	outcomes, entered := make([]Outcome, len(games)), make([]bool, len(games))
	for i, g := range games {
		isNew := !isAnonymous(g.Name) && !t.has(t.nameKey(g.Name))
		switch {
		case g.Points == 0:
		case isNew && t.index.Names >= maxNames && placeOf(t.entries(g.Table), g.Points) >= maxEntries:
		case isNew && g.MayAddName != nil && !g.MayAddName():
			outcomes[i].NameRefused = true
		case t.claim(g.Player):
			entered[i] = t.enterScore(g)
		}
	}

	// Only now are the places known: a later score may have pushed an earlier one down, or out.
	for i, g := range games {
		if entered[i] {
			outcomes[i].Rank = 1 + slices.Index(t.entries(g.Table), g.entry())
		}
		if g.Duel != nil {
			outcomes[i].Rating = t.rate(g.Duel, g.Player)
		}
	}
	if t.index.MoreRatings && len(t.Ratings) < maxEntries {
		t.rebuildRatings(t.allNames())
	}
	return outcomes
}

// enterScore reports whether a game was its name's best.
func (t *transaction) enterScore(g Game) bool {
	bests, ok := t.insert(t.loadName(g.Name).Bests[g.Table.recordKey()], g.entry())
	if !ok {
		return false
	}
	if entries, ok := t.insert(t.entries(g.Table), g.entry()); ok {
		t.setEntries(g.Table, entries)
	}
	t.setBests(g.Name, g.Table, bests)
	if g.Table.Mode == wire.Daily {
		t.pruneDays(g.Table.Level)
	}
	return true
}

// setBests also forgets the name's scores in tables that have gone.
func (t *transaction) setBests(name string, id TableID, bests []wire.Entry) {
	record := t.loadName(name)
	kept := map[string][]wire.Entry{id.recordKey(): bests}
	for _, table := range t.Tables {
		if key := table.recordKey(); kept[key] == nil && record.Bests[key] != nil {
			kept[key] = record.Bests[key]
		}
	}
	record.Bests = kept
	t.saveName(t.nameKey(name), record)
}

// placeOf returns the index that a score would have in a list. Of equal scores the older stays ahead.
func placeOf(list []wire.Entry, score int) int {
	place := slices.IndexFunc(list, func(e wire.Entry) bool { return e.Score < score })
	if place < 0 {
		return len(list)
	}
	return place
}

// insert returns a new list with e in it, if e beats its name's best and has a place.
//
// Release 1.0.0 compared names exactly, so a list may have several that read the same.
// e replaces only one: that which is spelt as it is, or else the best.
func (t *transaction) insert(list []wire.Entry, e wire.Entry) (_ []wire.Entry, ok bool) {
	sameName := func(other wire.Entry) bool { return t.fold(other.Name) == t.fold(e.Name) }
	place := placeOf(list, e.Score)
	if place >= maxEntries || slices.ContainsFunc(list[:place], sameName) {
		return nil, false
	}
	old := slices.IndexFunc(list, func(other wire.Entry) bool { return other.Name == e.Name })
	if old < 0 {
		old = slices.IndexFunc(list, sameName)
	}
	list = slices.Clone(list)
	if old >= 0 {
		list = slices.Delete(list, old, old+1)
	}
	return slices.Insert(list, place, e), true
}

// Remove deletes the scores and the ratings of some names, and the next best move up. It returns how
// many each name had. An owner keeps the name, and starts from a new rating.
func (s *Store) Remove(ctx context.Context, names ...string) (removed []int, err error) {
	err = s.update(ctx, func(t *transaction) {
		removed = nil
		unwanted := map[string]bool{}
		for _, name := range names {
			removed = append(removed, t.clearName(name))
			unwanted[t.fold(name)] = true
		}
		all := t.allNames()
		t.rebuildRatings(all)
		bests := bestsByTable(all)
		for _, table := range t.Tables {
			left := slices.DeleteFunc(slices.Clone(table.Entries), func(e wire.Entry) bool { return unwanted[t.fold(e.Name)] })
			if len(left) < len(table.Entries) {
				t.setEntries(table.TableID, merge(left, bests[table.recordKey()]))
			}
		}
	})
	return removed, err
}

// clearName empties a name's record, and returns how many scores and ratings the name has.
func (t *transaction) clearName(name string) (had int) {
	record := t.loadName(name)
	for _, table := range t.Tables {
		shown := slices.DeleteFunc(slices.Clone(table.Entries), func(e wire.Entry) bool { return t.fold(e.Name) != t.fold(name) })
		had += len(merge(shown, record.Bests[table.recordKey()]))
	}
	if record.Rating.Duels > 0 {
		had++
	}
	t.saveName(t.nameKey(name), nameRecord{Key: record.Key, Devices: record.Devices})
	return had
}

// bestsByTable returns for each table's key the scores that could be in it, the best and then the oldest first.
func bestsByTable(all []nameRecord) map[string][]wire.Entry {
	bests := map[string][]wire.Entry{}
	for _, record := range all {
		for key, entries := range record.Bests {
			bests[key] = append(bests[key], entries...)
		}
	}
	for key, entries := range bests {
		slices.SortFunc(entries, func(a, b wire.Entry) int {
			return cmp.Or(b.Score-a.Score, cmp.Compare(a.Date, b.Date), cmp.Compare(a.Name, b.Name))
		})
		bests[key] = entries[:min(len(entries), maxEntries)]
	}
	return bests
}

// Package scores owns the leaderboard: the best score under each name, and the
// file that keeps them.
//
// It knows nothing of games or of who may rank. What it reports is on disk.
package scores

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"

	"netsnake/epollsrv"
	"netsnake/wire"
)

const maxEntries = 100

// tables are never changed once they have been published.
type tables map[wire.Table][]wire.Entry

// A Store is an [epollsrv.Leaderboard]. Tables may be called from any goroutine.
type Store struct {
	db     *bbolt.DB
	tables atomic.Pointer[tables]
	now    func() time.Time
}

// Record writes the scores that earn a place, all or none.
func (s *Store) Record(scores []epollsrv.Score) ([]int, error) {
	all, changed, date := maps.Clone(*s.tables.Load()), tables{}, s.now().UTC().Format(time.DateOnly)
	entered := make([]wire.Entry, len(scores))
	for i, score := range scores {
		entry := wire.Entry{Name: score.Name, Score: score.Points, Date: date}
		if list, ok := enter(all[score.Table], entry); ok {
			all[score.Table], changed[score.Table], entered[i] = list, list, entry
		}
	}
	if len(changed) > 0 {
		if err := write(s.db, changed); err != nil {
			return nil, fmt.Errorf("write %s: %w", s.db.Path(), err)
		}
		s.tables.Store(&all)
	}

	// Only now are the places known: a later score may have pushed an earlier one down, or out.
	ranks := make([]int, len(scores))
	for i, score := range scores {
		ranks[i] = 1 + slices.Index(all[score.Table], entered[i])
	}
	return ranks, nil
}

// enter returns a new list with e in it, if e beats its name's best and makes the
// cut. Of equal scores the older stays ahead.
func enter(list []wire.Entry, e wire.Entry) (_ []wire.Entry, ok bool) {
	sameName := func(other wire.Entry) bool { return other.Name == e.Name }
	place := slices.IndexFunc(list, func(other wire.Entry) bool { return other.Score < e.Score })
	if place < 0 {
		place = len(list)
	}
	if place >= maxEntries || slices.ContainsFunc(list[:place], sameName) {
		return nil, false
	}
	list = slices.Insert(slices.DeleteFunc(slices.Clone(list), sameName), place, e)
	return list[:min(len(list), maxEntries)], true
}

// Tables returns the tables by board, mode and speed. The entries must not be changed.
func (s *Store) Tables() []wire.Scores {
	list, modes, speeds := []wire.Scores{}, wire.Modes(), wire.Speeds()
	for table, entries := range *s.tables.Load() {
		list = append(list, wire.Scores{Table: table, Entries: entries})
	}
	slices.SortFunc(list, func(a, b wire.Scores) int {
		return cmp.Or(a.Rows-b.Rows, a.Cols-b.Cols,
			slices.Index(modes, a.Mode)-slices.Index(modes, b.Mode), slices.Index(speeds, a.Speed)-slices.Index(speeds, b.Speed))
	})
	return list
}

// Close unlocks the file. A process that exits need not call it.
func (s *Store) Close() error { return s.db.Close() }

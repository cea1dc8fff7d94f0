// Package store owns the leaderboard: the best score under each name, and the
// file that keeps them.
//
// It knows nothing of games or of who may rank. What it reports is on disk.
package store

import (
	"cmp"
	"io/fs"
	"slices"
	"sync/atomic"
	"time"

	"netsnake/epollsrv"
	"netsnake/wire"
)

// maxEntries is the length of a full table.
const maxEntries = 100

// A Store is an [epollsrv.Leaderboard]. Tables may be called from any goroutine.
type Store struct {
	// Reopened is called when Record has found the file removed, replaced or
	// changed by another program, and has opened it again.
	Reopened func()

	path   string
	file   *file       // nil once it is closed, or while it cannot be opened
	seen   fs.FileInfo // the file as it was after the last open or write
	fault  error       // set if opening it as it was then caused a fault
	closed bool

	tables atomic.Pointer[[]wire.Scores] // never changed once it is here
	now    func() time.Time
}

// Record writes the scores that earn a place, all or none.
func (s *Store) Record(scores []epollsrv.Score) ([]int, error) {
	if err := s.reopenIfChanged(); err != nil {
		return nil, err
	}
	keys := nameKeys{}
	tables, changed := slices.Clone(s.Tables()), false
	date := s.now().UTC().Format(time.DateOnly)
	entered := make([]wire.Entry, len(scores))
	for i, score := range scores {
		at, found := slices.BinarySearchFunc(tables, score.Table, compare)
		if !found {
			tables = slices.Insert(tables, at, wire.Scores{Table: score.Table})
		}
		entry := wire.Entry{Name: score.Name, Score: score.Points, Date: date}
		if list, ok := enter(tables[at].Entries, entry, keys); ok {
			tables[at].Entries, entered[i], changed = list, entry, true
		}
	}
	if changed {
		if err := s.save(tables); err != nil {
			return nil, err
		}
		s.tables.Store(&tables)
	}

	// Only now are the places known: a later score may have pushed an earlier one down, or out.
	ranks := make([]int, len(scores))
	for i, score := range scores {
		at, _ := slices.BinarySearchFunc(tables, score.Table, compare)
		ranks[i] = 1 + slices.Index(tables[at].Entries, entered[i])
	}
	return ranks, nil
}

// compare orders tables by board, mode and speed.
func compare(a wire.Scores, b wire.Table) int {
	modes, speeds := wire.Modes(), wire.Speeds()
	return cmp.Or(a.Rows-b.Rows, a.Cols-b.Cols,
		slices.Index(modes, a.Mode)-slices.Index(modes, b.Mode), slices.Index(speeds, a.Speed)-slices.Index(speeds, b.Speed))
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

// Tables returns the tables by board, mode and speed. They must not be changed.
func (s *Store) Tables() []wire.Scores { return *s.tables.Load() }

// Close unlocks the file. A process that exits need not call it.
func (s *Store) Close() error {
	s.closed = true
	return s.closeFile()
}

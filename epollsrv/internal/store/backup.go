package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"netsnake/wire"
)

// Dump returns all records as they were at one moment.
func (s *Store) Dump(ctx context.Context) (Records, error) { return s.backend.Dump(ctx) }

// Restore puts some records in the place of all that s has, unless any of them cannot be read.
func (s *Store) Restore(ctx context.Context, all Records) error {
	if err := all.Check(); err != nil {
		return err
	}
	if err := s.backend.Replace(ctx, all); err != nil {
		return err
	}
	return s.Refresh(ctx)
}

// Check reports the first record that cannot be read, or that is missing.
func (all Records) Check() error {
	t := begin(func(...string) (Records, error) { return all, nil }, &Summary{revision: "none"}, time.Time{})
	for _, table := range load[index](t, indexKey).Tables {
		if all[tableKey(table)] == nil {
			return fmt.Errorf("the record %q is missing", tableKey(table))
		}
	}
	for key := range all {
		switch {
		case strings.HasPrefix(key, namePrefix):
			load[ownedName](t, key)
		case strings.HasPrefix(key, keyPrefix):
			load[[]string](t, key)
		case key != indexKey && key != ratingsKey && key != bansKey && !strings.HasPrefix(key, tablePrefix):
			t.err = cmp.Or(t.err, fmt.Errorf("the record %.40q is of no known kind", key))
		}
	}
	return t.err
}

// Describe counts what sound records hold, for a person.
func (all Records) Describe() string {
	t := begin(func(...string) (Records, error) { return all, nil }, &Summary{}, time.Time{})
	scores, names := 0, 0
	for _, table := range t.Tables {
		scores += len(table.Entries)
	}
	for key := range all {
		if strings.HasPrefix(key, namePrefix) {
			names++
		}
	}
	return fmt.Sprintf("scores: %d, owned names: %d, bans: %d", scores, names, len(t.Bans))
}

// RecordsOf returns the records of a store that has only these tables.
func RecordsOf(tables []wire.Scores) Records {
	t := newTransaction(nil)
	for _, table := range tables {
		t.setEntries(table.Table, table.Entries)
	}
	t.revision = rand.Text()
	t.saveIndex()
	for key, value := range t.changes {
		if value == nil { // 1.0.0 could keep a table with no entries
			delete(t.changes, key)
		}
	}
	return t.changes
}

package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"netsnake/wire"
)

// Dump returns all records as they were at one moment.
func (s *Store) Dump(ctx context.Context) (Records, error) { return s.backend.Dump(ctx) }

// Restore puts some records in the place of all that s has, unless any of them cannot be read.
// If they have no key for the server, that stays as it is.
func (s *Store) Restore(ctx context.Context, all Records) error {
	if err := all.Check(); err != nil {
		return err
	}
	if kept, _ := s.backend.Get(ctx, serverKey); all[serverKey] == nil && kept[serverKey] != nil { // a damaged store has none
		all = maps.Clone(all)
		all[serverKey] = kept[serverKey]
	}
	if err := s.backend.Replace(ctx, all); err != nil {
		return err
	}
	return s.Refresh(ctx)
}

// Check reports the first record that cannot be read, or that is missing.
func (all Records) Check() error {
	t := all.begin()
	for _, table := range t.index.Tables {
		if all[table.recordKey()] == nil {
			return fmt.Errorf("the record %q is missing", table.recordKey())
		}
	}
	for key := range all {
		switch {
		case strings.HasPrefix(key, namePrefix):
			load[nameRecord](t, key)
		case strings.HasPrefix(key, keyPrefix):
			load[[]string](t, key)
		case key == codesKey:
			load[[]code](t, key)
		case !slices.Contains([]string{indexKey, ratingsKey, bansKey, serverKey}, key) && !strings.HasPrefix(key, tablePrefix):
			t.fail(fmt.Errorf("the record %.40q is of no known kind", key))
		}
	}
	return t.err
}

func (all Records) begin() *transaction {
	t := begin(func(...string) (Records, error) { return all, nil }, &Summary{revision: "none"})
	t.dump = all
	return t
}

// Describe counts what sound records hold, for a person.
func (all Records) Describe() string {
	t := all.begin()
	scores, owned := 0, 0
	for _, table := range t.Tables {
		if table.Rules == (Rules{}) { // the scores of any other are in the names' records
			scores += len(table.Entries)
		}
	}
	for _, record := range t.allNames() {
		if record.Key != "" {
			owned++
		}
		for _, table := range t.Tables {
			scores += len(record.Bests[table.recordKey()])
		}
	}
	inForce := slices.DeleteFunc(t.Bans, func(b Ban) bool { return !b.InForce(time.Now()) })
	return fmt.Sprintf("scores: %d, owned names: %d, bans: %d", scores, owned, len(inForce))
}

// RecordsOf returns the records of a store that has only these tables, as format 1 has.
func RecordsOf(tables []wire.Scores) Records {
	t := Records{}.begin()
	for _, table := range tables {
		if len(table.Entries) > 0 { // 1.0.0 could keep a table with none
			t.setEntries(TableID{Table: table.Table}, table.Entries)
		}
	}
	t.finish()
	return t.changes
}

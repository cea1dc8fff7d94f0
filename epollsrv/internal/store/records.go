package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"netsnake/wire"
)

// These are the keys of the records, and what each holds. No record grows with the number of names.
const (
	indexKey   = "index"   // an index
	ratingsKey = "ratings" // a list of wire.Rating
	bansKey    = "bans"    // a list of Ban

	tablePrefix = "table " // and the fields of a wire.Table: its wire.Scores
	namePrefix  = "name "  // and a wire.NameKey: an ownedName
	keyPrefix   = "key "   // and a player's public key: a list of the wire.NameKey that it owns
)

// An index leads to the tables. Its revision is new whenever any part of the Summary changes.
type index struct {
	Revision string       `json:"revision"`
	Tables   []wire.Table `json:"tables"`
}

type record interface {
	index | wire.Scores | []wire.Rating | []Ban | ownedName | []string
}

func tableKey(t wire.Table) string {
	return fmt.Sprintf("%s%dx%d %s %s %q", tablePrefix, t.Rows, t.Cols, t.Mode, t.Speed, t.Level)
}

// A transaction reads records and gathers changes. After an error it reads only zero values, and nothing is stored.
type transaction struct {
	Summary        // whose slices are shared, so they are replaced and never changed
	summaryChanged bool
	now            time.Time

	get           Getter
	read, changes Records
	err           error
}

func newTransaction(get Getter) *transaction {
	return &transaction{get: get, read: Records{}, changes: Records{}}
}

// begin reads the Summary anew, unless the one that is known is still right.
func begin(get Getter, known *Summary, now time.Time) *transaction {
	t := newTransaction(get)
	t.Summary, t.now = *known, now
	found := load[index](t, indexKey)
	if found.Revision == known.revision {
		return t
	}
	var keys []string
	for _, table := range found.Tables {
		keys = append(keys, tableKey(table))
	}
	t.fetch(append(keys, ratingsKey, bansKey)...)
	t.Summary = Summary{Ratings: load[[]wire.Rating](t, ratingsKey), Bans: load[[]Ban](t, bansKey), revision: found.Revision}
	for _, key := range keys {
		t.Tables = append(t.Tables, load[wire.Scores](t, key))
	}
	return t
}

// fetch reads many records at once, which saves a backend's round trips.
func (t *transaction) fetch(keys ...string) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { _, ok := t.read[key]; return ok })
	if len(keys) == 0 || t.err != nil {
		return
	}
	var found Records
	found, t.err = t.get(keys...)
	for _, key := range keys {
		t.read[key] = found[key]
	}
}

// load returns the zero value for a record that is not there.
func load[R record](t *transaction, key string) (value R) {
	if t.fetch(key); t.read[key] != nil {
		if err := json.Unmarshal(t.read[key], &value); err != nil {
			t.err = cmp.Or(t.err, fmt.Errorf("the record %q is damaged: %w", key, err))
		}
	}
	return value
}

func save[R record](t *transaction, key string, value R) {
	text, err := json.Marshal(value)
	t.read[key], t.changes[key], t.err = text, text, cmp.Or(t.err, err)
}

func (t *transaction) remove(key string) { t.read[key], t.changes[key] = nil, nil }

func (t *transaction) saveIndex() {
	saved := index{Revision: t.revision}
	for _, table := range t.Tables {
		saved.Tables = append(saved.Tables, table.Table)
	}
	save(t, indexKey, saved)
}

package store

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/wire"
)

// These are the keys of the records, and what each holds. No record grows with the number of names.
const (
	indexKey   = "index"      // an index
	ratingsKey = "ratings"    // a list of the best wire.Rating
	bansKey    = "bans"       // a list of Ban
	serverKey  = "server key" // its bytes
	codesKey   = "codes"      // a list of code

	tablePrefix = "table " // and the fields of a TableID: its Table
	namePrefix  = "name "  // and a wire.NameKey: a nameRecord
	keyPrefix   = "key "   // and a player's public key: a list of the wire.NameKey that it owns
)

// errNeedsDump ends a transaction that has to go through every name. It is then run again, with a dump.
var errNeedsDump = errors.New("the transaction needs all the records")

// An index leads to the tables.
type index struct {
	Format      int       `json:"format"`   // 0 before format 3
	Revision    string    `json:"revision"` // it is new whenever any part of the Summary changes
	Tables      []TableID `json:"tables"`
	Names       int       `json:"names"`        // how many have a record
	MoreRatings bool      `json:"more_ratings"` // there are some beyond the list, and none of those is better
}

type record interface {
	index | Table | []wire.Rating | []Ban | nameRecord | []string | []byte | []code
}

// A transaction reads records and gathers changes. After an error it reads only zero values, and nothing is stored.
type transaction struct {
	Summary        // whose slices are shared, so they are replaced and never changed
	summaryChanged bool
	index          index
	now            time.Time

	get           Getter
	dump          Records // nil unless it has asked for one; another server may have written since
	read, changes Records
	err           error

	folded map[string]string // see fold
}

func newTransaction(get Getter) *transaction {
	return &transaction{get: get, read: Records{}, changes: Records{}, folded: map[string]string{}}
}

// begin reads the Summary anew, unless the one that is known is still right.
func begin(get Getter, known *Summary) *transaction {
	t := newTransaction(get)
	t.Summary, t.index = *known, load[index](t, indexKey)
	if !t.has(indexKey) {
		t.index.Format = Format
	}
	if t.index.Revision == known.revision {
		return t
	}
	var keys []string
	for _, table := range t.index.Tables {
		keys = append(keys, table.recordKey())
	}
	t.fetch(append(keys, ratingsKey, bansKey, serverKey)...)
	t.Summary = Summary{Ratings: load[[]wire.Rating](t, ratingsKey), Bans: load[[]Ban](t, bansKey), Key: load[[]byte](t, serverKey), revision: t.index.Revision}
	for _, key := range keys {
		t.Tables = append(t.Tables, load[Table](t, key))
	}
	return t
}

// fail keeps the first error.
func (t *transaction) fail(err error) { t.err = cmp.Or(t.err, err) }

// fetch reads many records at once, which saves a backend's round trips.
func (t *transaction) fetch(keys ...string) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		_, known := t.read[key]
		return known
	})
	if len(keys) == 0 || t.err != nil {
		return
	}
	var found Records
	found, t.err = t.get(keys...)
	for _, key := range keys {
		t.read[key] = found[key]
	}
}

func (t *transaction) has(key string) bool {
	t.fetch(key)
	return t.read[key] != nil
}

// load returns the zero value for a record that is not there.
func load[R record](t *transaction, key string) (value R) {
	if t.has(key) {
		if err := json.Unmarshal(t.read[key], &value); err != nil {
			t.fail(fmt.Errorf("the record %q is damaged: %w", key, err))
		}
	}
	return value
}

func save[R record](t *transaction, key string, value R) {
	text, err := json.Marshal(value)
	t.read[key], t.changes[key] = text, text
	t.fail(err)
}

func (t *transaction) remove(key string) { t.read[key], t.changes[key] = nil, nil }

// finish adds the index to any changes.
func (t *transaction) finish() {
	if len(t.changes) == 0 {
		return
	}
	if t.summaryChanged {
		t.revision = rand.Text()
	}
	t.index.Revision, t.index.Tables = t.revision, nil
	for _, table := range t.Tables {
		t.index.Tables = append(t.index.Tables, table.TableID)
	}
	save(t, indexKey, t.index)
}

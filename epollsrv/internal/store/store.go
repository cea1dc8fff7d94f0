// Package store owns what a server remembers: scores, owned names, ratings and bans. It keeps
// them as JSON records in a Backend.
//
// It knows nothing of games, files or networks. What it reports has been stored.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"netsnake/wire"
)

// Format is the version of the records. Format 1 had only scores. Format 2 kept only those that a table showed, with no Rules.
const Format = 3

// Records are values by their keys.
type Records map[string]json.RawMessage

// A Getter returns those of some records that exist.
type Getter func(keys ...string) (Records, error)

// A Backend keeps records, perhaps for several servers. Its methods may be called from any goroutine.
type Backend interface {
	Get(ctx context.Context, keys ...string) (Records, error)

	// Update stores the changes that edit returns, all or none, where a nil value deletes. If
	// another server changes what edit has read, it calls edit again.
	Update(ctx context.Context, edit func(Getter) (changes Records, err error)) error

	// Dump returns all records as they were at one moment.
	Dump(ctx context.Context) (Records, error)

	// Replace puts these records in the place of all that it has, all or none.
	Replace(ctx context.Context, all Records) error

	Close() error
}

// A Summary is the part of a store that is small enough to keep in memory. It never changes.
type Summary struct {
	Tables  []Table       // by board, mode, speed and level
	Ratings []wire.Rating // the best first
	Bans    []Ban         // some may have expired
	Key     []byte        // the private key of its servers; nil until one has proposed it

	revision string
}

// A Store is a Backend's records, with their meaning. Its methods may be called from any goroutine.
type Store struct {
	backend  Backend
	now      func() time.Time
	summary  atomic.Pointer[Summary]
	failure  atomic.Pointer[error]                    // see Err
	current  atomic.Pointer[func(wire.Table) TableID] // nil until Adopt
	proposal atomic.Pointer[[]byte]                   // nil until ProposeKey

	mu sync.Mutex // held through each update

	changedMu sync.Mutex // held while changed is set or called, and never while the Backend is asked
	changed   func(before, after *Summary)
}

// New returns a Store that seems empty until its first Refresh or change.
func New(b Backend) *Store {
	s := &Store{backend: b, now: time.Now, changed: func(_, _ *Summary) {}}
	s.summary.Store(&Summary{})
	return s
}

// Summary never waits.
func (s *Store) Summary() *Summary { return s.summary.Load() }

// Tables returns those of the Summary.
func (s *Store) Tables() []Table { return s.Summary().Tables }

// OnChange has f called at once, with no change, and then whenever the Summary has changed, before that is reported.
func (s *Store) OnChange(f func(before, after *Summary)) {
	s.changedMu.Lock()
	defer s.changedMu.Unlock()
	s.changed = f
	now := s.Summary()
	f(now, now)
}

// AssumeBans gives a Store that has read nothing yet some bans, until it does.
func (s *Store) AssumeBans(bans []Ban) {
	if unread := s.Summary(); unread.revision == "" {
		s.summary.CompareAndSwap(unread, &Summary{Bans: bans, revision: "assumed"})
	}
}

// Adopt says which table a server would use in place of each one that has no Rules. Those that it
// Includes are moved there, now or else by the next change, as are any that a restore brings.
func (s *Store) Adopt(ctx context.Context, current func(wire.Table) TableID) {
	s.current.Store(&current)
	if slices.ContainsFunc(s.Tables(), func(t Table) bool { return t.Rules == Rules{} && current(t.Table).Includes(t.TableID) }) {
		_ = s.Refresh(ctx) // the next change reports a failure
	}
}

// ProposeKey stores a server's key unless there is one, now or else with the next change.
func (s *Store) ProposeKey(ctx context.Context, private []byte) {
	s.proposal.Store(&private)
	if s.Summary().Key == nil && ctx.Err() == nil {
		_ = s.Refresh(ctx) // the next change reports a failure
	}
}

// Refresh takes in what others have changed, and migrates the records of an older format.
func (s *Store) Refresh(ctx context.Context) error {
	err := s.update(ctx, func(*transaction) {})
	s.failure.Store(&err)
	return err
}

// Err returns why the latest Refresh failed, or nil if it or a later change has worked.
func (s *Store) Err() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Close closes the Backend. A process that exits need not call it.
func (s *Store) Close() error { return s.backend.Close() }

// update runs an edit, perhaps more than once, and stores what it has done.
func (s *Store) update(ctx context.Context, edit func(*transaction)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.Summary()
	after, err := s.commit(ctx, edit, nil)
	if errors.Is(err, errNeedsDump) {
		var dump Records
		dump, err = s.backend.Dump(ctx)
		if err == nil {
			after, err = s.commit(ctx, edit, dump)
		}
	}
	if err != nil {
		return err
	}
	s.failure.Store(nil)
	if after.revision != before.revision {
		s.summary.Store(&after)
		s.changedMu.Lock()
		defer s.changedMu.Unlock()
		s.changed(before, &after)
	}
	return nil
}

func (s *Store) commit(ctx context.Context, edit func(*transaction), dump Records) (after Summary, err error) {
	err = s.backend.Update(ctx, func(get Getter) (Records, error) {
		t := begin(get, s.Summary())
		t.now, t.dump = s.now(), dump
		if t.index.Format < Format {
			t.migrate()
		}
		if current := s.current.Load(); current != nil {
			t.adoptTables(*current)
		}
		if key := s.proposal.Load(); key != nil && t.Key == nil {
			t.Key, t.summaryChanged = *key, true
			save(t, serverKey, t.Key)
		}
		if t.err == nil {
			edit(t)
		}
		t.finish()
		after = t.Summary
		return t.changes, t.err
	})
	return after, err
}

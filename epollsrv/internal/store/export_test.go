package store

import (
	"testing"
	"time"
)

// SetClock replaces the clock by which s dates what it stores.
func (s *Store) SetClock(now func() time.Time) { s.now = now }

// SetMaxNames holds until the end of a test, which must not be parallel.
func SetMaxNames(t *testing.T, n int) {
	was := maxNames
	maxNames = n
	t.Cleanup(func() { maxNames = was })
}

package store

import "time"

// SetClock replaces the clock by which s dates what it stores.
func (s *Store) SetClock(now func() time.Time) { s.now = now }

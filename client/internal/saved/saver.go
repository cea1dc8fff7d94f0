package saved

import "netsnake/client/internal/panics"

// maxUnsaved bounds the changes that are kept for a store that cannot be written.
const maxUnsaved = 1000

// A Store keeps the state between runs. File is one.
type Store interface {
	Load() Report

	// Update applies changes to what is stored now, in one step.
	Update(changes ...Change) Report
}

// A Saver updates a Store in the background, one write at a time, so that a slow
// disk never holds up a game. Only one goroutine may use it.
type Saver struct {
	store   Store
	panics  *panics.Catcher
	unsaved []Change
	writing int // how many of those are being written
	done    chan Report
}

// NewSaver returns a Saver that writes on goroutines of catcher. With a nil store it saves nothing.
func NewSaver(store Store, catcher *panics.Catcher) *Saver {
	return &Saver{store: store, panics: catcher, done: make(chan Report, 1)}
}

// Load reads the store, and waits for that.
func (s *Saver) Load() Report {
	if s.store == nil {
		return Report{}
	}
	return s.store.Load()
}

// Save has a change written soon. One that fails is tried again with the next.
func (s *Saver) Save(change Change) {
	if s.store == nil || len(s.unsaved) == maxUnsaved {
		return
	}
	s.unsaved = append(s.unsaved, change)
	if s.writing == 0 {
		s.write()
	}
}

func (s *Saver) write() {
	changes := s.unsaved
	s.writing = len(changes)
	s.panics.Go(func() { s.done <- s.store.Update(changes...) })
}

// Done delivers the report of each write, which must be handed to Finish.
func (s *Saver) Done() <-chan Report { return s.done }

// Finish starts the next write, if changes have come in during the last.
func (s *Saver) Finish(r Report) {
	more := len(s.unsaved) > s.writing
	if r.Saved {
		s.unsaved = s.unsaved[s.writing:]
	}
	s.writing = 0
	if more {
		s.write()
	}
}

// Flush waits until every change has been tried, and returns the reports on the way.
func (s *Saver) Flush() (reports []Report) {
	if s.writing == 0 && len(s.unsaved) > 0 {
		s.write()
	}
	for s.writing > 0 {
		select {
		case r := <-s.done:
			s.Finish(r)
			reports = append(reports, r)
		case <-s.panics.Caught(): // it may have been the write, which would then never report
			return reports
		}
	}
	return reports
}

package saved

import "netsnake/client/internal/crash"

// maxUnsaved bounds the changes that are kept for a file that cannot be written.
const maxUnsaved = 1000

// A Saver updates a file in the background, one write at a time, so that a slow
// disk never holds up a game. Only one goroutine may use it.
type Saver struct {
	file    File
	unsaved []Change
	writing int // how many of those a write is under way for
	done    chan Report
}

// NewSaver returns a Saver for f. With an empty f it saves nothing.
func NewSaver(f File) *Saver { return &Saver{file: f, done: make(chan Report, 1)} }

// Save has a change written soon. One that fails is tried again with the next.
func (s *Saver) Save(change Change) {
	if s.file == "" || len(s.unsaved) == maxUnsaved {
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
	crash.Go(func() { s.done <- s.file.Update(changes...) })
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
		r := <-s.done
		s.Finish(r)
		reports = append(reports, r)
	}
	return reports
}

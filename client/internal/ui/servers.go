package ui

import (
	"errors"
	"slices"
	"time"

	"netsnake/client/internal/link/query"
	"netsnake/client/internal/saved"
	"netsnake/wire/discovery"
)

// Each probe is a connection, which a server logs and counts against the address.
const (
	browseInterval = 3 * time.Second  // on the Join page
	probeInterval  = 20 * time.Second // for each server there
	roomsInterval  = 5 * time.Second  // on a server's own page

	// With no key for idleAfter, all of those are idleFactor times as long.
	idleAfter, idleFactor = 2 * time.Minute, 6
)

const (
	// maxNearby is the most servers of the local network that are listed.
	maxNearby = 32

	// maxMisses is how many times in a row one of them may fail to answer, and stay listed.
	maxMisses = 2

	// maxKnown bounds the servers whose answers are kept.
	maxKnown = 256
)

// A serverTracker keeps what is known of servers, whichever page is showing, and limits how often they are asked.
type serverTracker struct {
	*shell

	lastKey time.Time
	known   map[string]*knownServer // by address

	browsing  bool
	browsedAt time.Time // when the latest search ended
	browseErr error
	nearby    []nearbyServer // in the order of finding, so that none moves
}

type knownServer struct {
	query.Listing           // the latest answer
	answeredAt    time.Time // zero until there is one, and when it is out of date
	asking        bool
	listed        bool // it has given a list at some time, so it is not a classic server
}

type nearbyServer struct {
	name, addr string
	misses     int
}

// server returns what is known of the server at addr, which may be nothing.
func (t *serverTracker) server(addr string) knownServer {
	if s := t.known[addr]; s != nil {
		return *s
	}
	return knownServer{}
}

func (t *serverTracker) isClassic(addr string) bool {
	return slices.Contains(t.prefs.state.Classic, addr)
}

func (t *serverTracker) setClassic(addr string, classic bool) {
	if t.isClassic(addr) != classic {
		t.prefs.update(func(s *saved.State) { s.SetClassic(addr, classic) })
	}
}

// after returns when something that was last done at a time is due again.
func (t *serverTracker) after(last time.Time, interval time.Duration) time.Time {
	if last.Sub(t.lastKey) >= idleAfter {
		interval *= idleFactor
	}
	return last.Add(interval)
}

// probeDue returns when a page that opened at a time should next ask addr for its rooms,
// or the zero time for never. A server that has never given a list is asked once for each
// page. A classic one is not asked again at all, since connecting starts a game there.
func (t *serverTracker) probeDue(addr string, opened time.Time, interval time.Duration) time.Time {
	switch s := t.server(addr); {
	case s.asking || t.setup.Request.Classic || t.isClassic(addr):
	case s.listed:
		return t.after(s.answeredAt, interval)
	case s.answeredAt.Before(opened):
		return opened
	}
	return time.Time{}
}

func (t *serverTracker) isDue(at time.Time) bool { return !at.IsZero() && !t.now.Before(at) }

// probe asks for a server's rooms, unless that is under way.
func (t *serverTracker) probe(addr string) {
	if s := t.entry(addr); !s.asking {
		s.asking = true
		t.host.FetchRooms(addr, func(listing query.Listing) { t.record(addr, listing) })
	}
}

func (t *serverTracker) entry(addr string) *knownServer {
	if t.known[addr] == nil {
		if len(t.known) >= maxKnown {
			clear(t.known)
		}
		t.known[addr] = new(knownServer)
	}
	return t.known[addr]
}

// forgetAnswer has the next page that shows a server ask it afresh.
func (t *serverTracker) forgetAnswer(addr string) {
	s := t.entry(addr)
	s.Listing, s.answeredAt = query.Listing{}, time.Time{}
}

// offersRooms notes that a server's welcome has promised a list.
func (t *serverTracker) offersRooms(addr string) {
	t.entry(addr).listed = true
	t.setClassic(addr, false)
}

func (t *serverTracker) record(addr string, listing query.Listing) {
	s, classic := t.entry(addr), errors.Is(listing.Err, query.ErrClassic)
	s.Listing, s.answeredAt, s.asking = listing, t.now, false
	s.listed = listing.Err == nil || s.listed && !classic
	if classic {
		t.setClassic(addr, true)
	}
}

// browseDue returns when the local network should next be searched, or the zero time for never.
func (t *serverTracker) browseDue() time.Time {
	if !t.setup.CanBrowse || t.browsing {
		return time.Time{}
	}
	return t.after(t.browsedAt, browseInterval)
}

func (t *serverTracker) browse() {
	t.browsing = true
	t.host.Browse(t.browsed)
}

func (t *serverTracker) browsed(found []discovery.Server, err error) {
	t.browsing, t.browsedAt, t.browseErr = false, t.now, err
	for i := range t.nearby {
		t.nearby[i].misses++
	}
	for _, s := range found {
		entry := nearbyServer{name: s.Name, addr: s.Addr.String()}
		if i := t.nearbyIndex(entry.addr); i >= 0 {
			t.nearby[i] = entry
		} else if len(t.nearby) < maxNearby {
			t.nearby = append(t.nearby, entry)
			if s := t.known[entry.addr]; s != nil && s.Err != nil { // it is back, so ask again
				s.answeredAt = time.Time{}
			}
		}
	}
	t.nearby = slices.DeleteFunc(t.nearby, func(s nearbyServer) bool { return s.misses > maxMisses })
}

func (t *serverTracker) nearbyIndex(addr string) int {
	return slices.IndexFunc(t.nearby, func(s nearbyServer) bool { return s.addr == addr })
}

// name returns a server's announced name, if it has one.
func (t *serverTracker) name(addr string) string {
	if i := t.nearbyIndex(addr); i >= 0 {
		return t.nearby[i].name
	}
	return ""
}

// isUnreachable reports whether a server's latest probe found nothing to play on.
func (t *serverTracker) isUnreachable(addr string) bool {
	s := t.server(addr)
	return s.Err != nil && s.Ping == 0 && !t.isClassic(addr)
}

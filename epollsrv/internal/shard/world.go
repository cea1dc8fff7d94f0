package shard

import (
	"slices"

	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
)

// A world's sessions are served band by band, by the top rows of their windows. What one sees is then
// still in the processor's cache for the next, and rivals who can meet get a tick at much the same time.
// So a player's wait changes by a few milliseconds in the next band, and by any amount with a new life.
const (
	bandRows = 64
	bands    = 32 // a world of 10,000 has about 16
)

// A viewer is the session in one seat of a world, after a tick.
type viewer struct {
	session         *session.Session // nil if there is none
	band            uint8
	synced, skipped bool
}

// syncWorld is syncRoom for a world, with which other shards may help. It returns the sessions in bands.
func (sh *Shard) syncWorld(r *room.Room) (sessions []*session.Session, skipped int) {
	sh.viewers = slices.Grow(sh.viewers[:0], len(r.Seats))
	viewers := sh.viewers[:len(r.Seats)]
	sh.forEach(len(viewers), func(i int) { viewers[i] = syncViewer(sh.seatedIn(r.Seats[i])) })
	for _, v := range viewers {
		if v.session == nil {
			continue
		}
		if !v.synced {
			v.skipped = sh.sync(v.session)
		}
		if v.skipped {
			skipped++
		}
		sh.bands[v.band] = append(sh.bands[v.band], v.session)
	}
	sh.upcoming = sh.upcoming[:0]
	for i, band := range sh.bands {
		sh.upcoming, sh.bands[i] = append(sh.upcoming, band...), band[:0]
	}
	return sh.upcoming, skipped
}

// syncViewer syncs s only if that changes nothing but it and its seat.
func syncViewer(s *session.Session) viewer {
	if s == nil {
		return viewer{}
	}
	v := viewer{session: s, band: uint8(s.Seat().TopRow()/bandRows) % bands}
	if hasPlainNews(s.Seat()) {
		v.synced, v.skipped = true, s.Sync()
	}
	return v
}

package room

import (
	"cmp"
	"slices"
	"time"

	"netsnake/wire"
	"netsnake/wire/live"
)

// maxRecords counts those of people who have left.
const maxRecords = 2 * maxSeriesPeople

// A Record is one person's part in a series. It outlasts a connection.
type Record struct {
	Identity       string // whoever joins with this gets the record back; empty if nobody can
	Name, NameKey  string // as shown; empty for one who has only queued
	Bot            bool
	Points, Gained int
	Longest        int // its greatest length in the round that is on

	// These are places in an order, of which the lowest goes first.
	QueuePlace int64 // for a seat; below 0 after winning a duel
	Arrival    int64 // to be the host
}

func (s *Series) nextPlace() int64 {
	s.LastPlace++
	return s.LastPlace
}

// record returns nil for a name that has none.
func (s *Series) record(nameKey string) *Record {
	if i := slices.IndexFunc(s.Records, func(r *Record) bool { return r.NameKey == nameKey }); i >= 0 {
		return s.Records[i]
	}
	return nil
}

// recordOf returns the record that somebody who joins has left behind, or nil.
func (r *Room) recordOf(identity string) *Record {
	if r.Shared.Series == nil || identity == "" {
		return nil
	}
	for _, record := range r.Shared.Series.Records {
		if record.Identity == identity && !r.Shared.Names[record.NameKey] {
			return record
		}
	}
	return nil
}

// reserves reports whether a series keeps a name for the points of somebody other than a record's player.
func (r *Room) reserves(nameKey string, own *Record) bool {
	if r.Shared.Series == nil {
		return false
	}
	record := r.Shared.Series.record(nameKey)
	return record != nil && record != own && record.Points+record.Longest > 0
}

// arrive gives a new member its own record, or a new one if that is nil.
func (s *Series) arrive(seat *Seat, identity string, record *Record) {
	s.Records = slices.DeleteFunc(s.Records, func(other *Record) bool { return other != record && other.NameKey == seat.Member.NameKey })
	if record == nil {
		record = &Record{Identity: identity, QueuePlace: s.nextPlace()}
		s.Records = append(s.Records, record)
	}
	record.Name, record.NameKey = seat.Member.ShownName, seat.Member.NameKey
	record.Bot, record.Arrival = seat.Bot, s.nextPlace()
}

// dismissLostSelf frees the record of somebody who joins a series again, if its old link is lost. A client that was
// killed cannot resume, and would otherwise come back to a numbered name with no points. It reports whether there was one.
func (r *Room) dismissLostSelf(identity string, now time.Duration) bool {
	if identity == "" || r.Shared.Series == nil {
		return false
	}
	for s := range r.members() {
		if r.Shared.Series.record(s.Member.NameKey).Identity == identity && s.Stamps != nil && now-s.Stamps.HeardAt >= live.DeadLink {
			s.quit(wire.Goodbye{Reason: wire.Left, Text: "its link was lost, and it has joined again"})
			return true
		}
	}
	return false
}

// recordGame is called when a player's game ends, or it leaves. One that had a snake goes to the back of the queue.
func (r *Room) recordGame(s *Seat, exit *Exit) {
	state := r.Shared.Series
	if state == nil || s.Session == NoSession {
		return
	}
	if record := state.record(s.Member.NameKey); s.Placed {
		record.Longest, record.QueuePlace = max(record.Longest, exit.Snake.Length), state.nextPlace()
	}
	for i := len(state.Records) - 1; len(state.Records) > maxRecords; i-- {
		if !r.Shared.Names[state.Records[i].NameKey] {
			state.Records = slices.Delete(state.Records, i, i+1)
		}
	}
}

// award gives out the points of a round. The winner of a duel stays on.
func (s *Series) award(mode wire.Mode, winner wire.Player) {
	for _, record := range s.Records {
		record.Gained, record.Longest = record.Longest, 0
		if mode == wire.Duel {
			record.Gained = 0
			if winner.Name != "" && record.Name == winner.Name {
				record.Gained, record.QueuePlace = 1, -s.nextPlace()
			}
		}
		record.Points += record.Gained
	}
	slices.SortStableFunc(s.Records, func(a, b *Record) int { return b.Points - a.Points })
}

func (s *Series) reset() {
	s.Round = 1
	for _, record := range s.Records {
		record.Points, record.Gained = 0, 0
	}
}

// queue returns the members of a series: those who have a seat, and then the others in their turn.
func (r *Room) queue() []*Seat {
	turns := map[string]int64{}
	for _, record := range r.Shared.Series.Records {
		turns[record.NameKey] = record.QueuePlace
	}
	return slices.SortedFunc(r.members(), func(a, b *Seat) int {
		return cmp.Or(min(int(b.Number), 0)-min(int(a.Number), 0), cmp.Compare(turns[a.Member.NameKey], turns[b.Member.NameKey]))
	})
}

// hasSeatFor reports whether a player that cannot stay may have a seat now, without jumping the queue.
func (r *Room) hasSeatFor(identity string) bool {
	state := r.Shared.Series
	own := r.recordOf(identity)
	ahead := count(r.queue(), func(s *Seat) bool {
		place := state.record(s.Member.NameKey).QueuePlace
		staysOn := place < 0 && r.Now-s.Member.WaitingSince < readyWait // it has just won, and has a while to be ready
		return !s.Watching() || (s.Member.Ready || staysOn) && (own == nil || place < own.QueuePlace)
	})
	_, most := r.seatLimits()
	if own == nil && identity != "" && ahead >= most && len(state.Records) < maxRecords { // it joins the queue, and can come back for its turn
		state.Records = append(state.Records, &Record{Identity: identity, QueuePlace: state.nextPlace()})
	}
	return ahead < most && (state.Stage != wire.Playing || modeOf(r.Mode).hasVacancy(r))
}

// host returns the member that stays and has been there longest, or nil.
func (r *Room) host() (host *Seat) {
	var earliest int64
	for s := range r.members() {
		if arrival := r.Shared.Series.record(s.Member.NameKey).Arrival; s.Stays() && (host == nil || arrival < earliest) {
			host, earliest = s, arrival
		}
	}
	return host
}

// Standings says how the series stands. It is not ok unless the room plays one, and s stays.
func (s *Seat) Standings() (standings wire.Standings, ok bool) {
	r := s.room
	state := r.Shared.Series
	if state == nil || !s.Stays() {
		return standings, false
	}
	standings = wire.Standings{Stage: state.Stage, Round: state.Round, Rounds: state.Rounds, People: []wire.Standing{}}
	if state.Timed {
		standings.Clock = int(max((state.Deadline - r.Now).Milliseconds(), 1))
	}
	present, host, waiting := map[string]wire.Standing{}, r.host(), 0
	for _, member := range r.queue() {
		p := wire.Standing{You: member == s, Host: member == host, Ready: member.Member.Ready, Playing: !member.Watching()}
		if !p.Playing && r.Mode != wire.World {
			waiting++
			p.Queue = waiting
		}
		present[member.Member.NameKey] = p
	}
	for _, record := range state.Records {
		p, here := present[record.NameKey]
		p.Name, p.Bot, p.Points, p.Gained, p.Away = record.Name, record.Bot, record.Points, record.Gained, !here
		if here || record.Points > 0 {
			standings.People = append(standings.People, p)
		}
	}
	return standings, true
}

package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/wire"
)

// A host is who is in charge of a series. One that has proved a key is the host on every seat with
// that key, and after leaving. Any other is known by its seat, and so by the token that resumes it.
type host struct {
	key    string
	seenAt time.Duration
}

func (r *series) isHostKey(key string) bool {
	return key != "" && (key == r.host.key || key == r.lobby.config.HostKey)
}

func (r *series) isHost(s *Seat) bool {
	return s.Exit == nil && s.Stays() && (s.member.hosts || r.isHostKey(s.member.visitor.Key))
}

// hasHost reports whether the room's is there.
func (r *shared) hasHost() bool {
	return r.series != nil && slices.ContainsFunc(r.Seats, r.series.isHost)
}

func (r *series) makeHost(s *Seat) {
	for _, other := range r.Seats {
		other.member.hosts = other == s
	}
	r.host = host{key: s.member.visitor.Key, seenAt: r.Now}
	r.notifyRoster()
}

// keepHost passes the role to whoever has been there longest, if the host cannot come back, or has been too long about it.
func (r *series) keepHost() {
	if r.hasHost() {
		r.host.seenAt = r.Now
		return
	}
	if r.host.key != "" && r.Now-r.host.seenAt < wire.HostAbsence {
		return
	}
	var next *Seat
	for s := range r.members() {
		if s.Stays() && (next == nil || r.recordOf(s).arrival < r.recordOf(next).arrival) {
			next = s
		}
	}
	if next != nil {
		r.makeHost(next)
	}
}

// Obey carries out a command, if s is the host of a series. It returns why that could not be done.
func (s *Seat) Obey(command wire.Host, now time.Duration) error {
	if s.member == nil || s.member.room.series == nil || !s.member.room.series.isHost(s) {
		return nil
	}
	r := s.member.room.series
	r.Now = now
	err := r.obey(command)
	r.notifyRoster()
	r.lobby.directory.stale = true
	r.lobby.refresh(r.shared)
	return err
}

func (r *series) obey(command wire.Host) error {
	switch command.Action {
	case wire.Configure:
		return r.configure(command.Settings)
	case wire.Lock:
		r.door.password = digestOf(command.Password)
	case wire.Hold, wire.Release:
		r.held = command.Action == wire.Hold
		r.advance()
	case wire.Restart:
		r.restartSeries()
	case wire.Remove:
		return r.withMember(command.Name, r.expel)
	case wire.Forgive:
		r.door.removed = nil
	case wire.HandOver:
		return r.withMember(command.Name, r.handOver)
	}
	return nil
}

func (r *series) withMember(name string, do func(*Seat) error) error {
	for s := range r.members() {
		if s.member.nameKey == wire.NameKey(name) {
			return do(s)
		}
	}
	return fmt.Errorf("nobody here is called %.40q", name)
}

func (r *series) handOver(s *Seat) error {
	if !s.Stays() {
		return errors.New("that player's client cannot be the host")
	}
	r.makeHost(s)
	return nil
}

// expel also takes the player's points. Its address stays out too, unless others in the room have come from there.
func (r *series) expel(s *Seat) error {
	if r.isHost(s) {
		return errors.New("the host cannot be removed")
	}
	who, rec := s.member.visitor, r.recordOf(s)
	r.quit(s, removedByHost)
	for _, other := range slices.Clone(r.Seats) {
		switch v := other.member.visitor; {
		case other.Exit != nil || other.Session == NoSession:
		case who.Key != "" && v.Key == who.Key && !r.isHost(other):
			r.quit(other, removedByHost)
		case v.Origin == who.Origin:
			who.Origin = 0
		}
	}
	r.door.keepOut(who)
	if rec.team > 0 {
		r.teamPoints[rec.team-1] = max(r.teamPoints[rec.team-1]-rec.points, 0)
	}
	r.records = slices.DeleteFunc(r.records, func(other *record) bool { return other == rec })
	return nil
}

// settings returns those in force.
func (r *series) settings() wire.Settings {
	s := wire.Settings{Mode: r.Mode, Rounds: r.length, Seconds: int(r.roundTime.Seconds()), Bots: r.botsAsked, Skill: r.skill, Teams: r.teams, Listed: r.listed}
	if r.BuiltIn {
		s.Level = r.Level
	}
	return s
}

func (r *series) configure(s wire.Settings) error {
	s.Mode = cmp.Or(s.Mode, r.Mode)
	if r.stage == wire.Playing {
		return errors.New("the settings can change only between rounds")
	}
	if err := s.Check(); err != nil {
		return err
	}
	request, afresh := wire.Join{Room: r.roomName}.WithSettings(s), s.Mode != r.Mode || s.Teams != r.teams
	kind, err := r.lobby.config.kindOf(request)
	if err == nil && kind != *r.Kind {
		err = r.changeKind(kind)
	}
	if err != nil {
		return err
	}
	r.skill, r.botsAsked = r.lobby.config.skillFor(request), s.Bots
	r.lobby.setListed(r.shared, s.Listed)
	r.setRounds(s)
	r.setTeams(s.Teams)
	if afresh {
		r.restartSeries()
	}
	return nil
}

// changeKind gives the room another mode or level. A client that does not stay could not follow, and has to join again.
func (r *shared) changeKind(kind Kind) error {
	trial := newShared(&Room{Kind: &kind, lobby: r.lobby})
	if err := trial.firstBoard(); err != nil {
		return err
	}
	var staying []*Seat
	for _, s := range slices.Clone(r.Seats) {
		switch {
		case s.Exit != nil:
		case s.Stays():
			r.rules.exit(s)
			staying = append(staying, s)
		default:
			r.dismiss(s, wire.Goodbye{Reason: wire.Idle, Text: "the host has chosen another game, so join again"})
		}
	}
	r.Seats = slices.DeleteFunc(r.Seats, func(s *Seat) bool { return s.Session == NoSession })
	slices.SortStableFunc(r.Seats, func(a, b *Seat) int { return int(a.Number - b.Number) })

	r.Kind, r.Board = r.lobby.share(kind), nil
	r.seed++
	r.chooseRules()
	_ = r.firstBoard() // it did not fail in the trial
	for _, s := range staying {
		r.rules.enter(s)
		s.Changes.Add(Changes{Reseated: true, NewGame: true, Board: true})
	}
	return nil
}

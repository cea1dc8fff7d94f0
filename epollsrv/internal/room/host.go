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

func (h host) isOverdue(now time.Duration) bool { return now-h.seenAt >= wire.HostAbsence }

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

// welcome has whoever hosts the server take over from a friend who came first.
func (r *series) welcome(s *Seat) {
	if key := s.member.visitor.Key; key != "" && key == r.lobby.config.HostKey && s.Stays() {
		r.makeHost(s)
	}
}

// keepHost passes the role to whoever has been there longest, if the host cannot come back, or has been too long about it.
func (r *series) keepHost() {
	if r.hasHost() {
		r.host.seenAt = r.Now
		return
	}
	if r.host.key != "" && !r.host.isOverdue(r.Now) {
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
		return r.expel(command.Name)
	case wire.Forgive:
		r.door.removed = nil
	case wire.HandOver:
		return r.handOver(command.Name)
	}
	return nil
}

func (r *series) handOver(name string) error {
	for s := range r.members() {
		if s.member.nameKey == wire.NameKey(name) && s.Stays() {
			r.makeHost(s)
			return nil
		}
	}
	return fmt.Errorf("nobody who can be the host is called %.40q", name)
}

// expel takes a player out of the standings, and keeps it out, whether or not it is there just now.
// Its address stays out too, with any spectators from there, unless the host or another player has it.
func (r *series) expel(name string) error {
	rec := r.recordNamed(wire.NameKey(name))
	if rec == nil || name == "" {
		return fmt.Errorf("nobody here is called %.40q", name)
	}
	who := rec.visitor
	isPest := func(s *Seat) bool {
		return s.member.nameKey == rec.nameKey || who.Key != "" && s.member.visitor.Key == who.Key
	}
	clients := slices.DeleteFunc(slices.Clone(r.Seats), func(s *Seat) bool { return s.Exit != nil || s.Session == NoSession })
	if r.isHostKey(who.Key) || slices.ContainsFunc(clients, func(s *Seat) bool { return isPest(s) && r.isHost(s) }) {
		return errors.New("the host cannot be removed")
	}
	for _, s := range clients {
		if !isPest(s) && s.member.visitor.Origin == who.Origin && (!s.member.spectator || r.isHost(s)) {
			who.Origin = 0
		}
	}
	for _, s := range clients {
		if s.Exit == nil && (isPest(s) || who.Origin != 0 && s.member.visitor.Origin == who.Origin) {
			r.quit(s, removedByHost)
		}
	}
	r.door.keepOut(who)
	for team, points := range rec.byTeam {
		r.teamPoints[team] -= points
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
	r.setTeams(s.Teams)
	if afresh {
		r.restartSeries()
	}
	r.setRounds(s)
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

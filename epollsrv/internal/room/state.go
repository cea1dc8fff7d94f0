package room

import (
	"maps"
	"slices"

	"netsnake/epollsrv/internal/archive"
	"netsnake/epollsrv/internal/slab"
	"netsnake/epollsrv/internal/world"
	"netsnake/game"
	"netsnake/wire/live"
)

// Serialize lists a lobby's rooms for an upgrade. One that is loaded must be new.
func (l *Lobby) Serialize(a *archive.Archive) {
	archive.Int(a, &l.opened)
	slab.Serialize(a, &l.rooms, l.serializeRoom)
	names := slices.Sorted(maps.Keys(l.reserved))
	archive.Slice(a, &names, archive.String)
	for _, name := range names {
		kept := l.reserved[name]
		archive.Pointer(a, &kept, serializeReservation)
		if a.Loading() && kept != nil {
			l.reserved[name] = kept
		}
	}
	if a.Loading() {
		l.publish(0)
	}
}

func serializeReservation(a *archive.Archive, r *reservation) {
	archive.String(a, &r.host.key)
	archive.Int(a, &r.host.seenAt)
	serializeDoor(a, &r.door)
	archive.JSON(a, &r.settings)
}

func (l *Lobby) serializeRoom(a *archive.Archive, r *Room) {
	archive.Int(a, &r.ID)
	archive.Int(a, &r.Phase)
	archive.Int(a, &r.Now)
	archive.Int(a, &r.deadline)
	archive.Pointer(a, &r.Kind, serializeKind)
	archive.Slice(a, &r.Seats, func(a *archive.Archive, s **Seat) { archive.Pointer(a, s, serializeSeat) })
	if a.Loading() {
		r.lobby, r.Kind = l, l.share(*r.Kind)
		r.mode = newMode(r, r.Seats[0].Live())
		r.schedule(r.deadline)
		for _, s := range r.Seats {
			s.room = r
		}
	}
	r.mode.serialize(a)
}

func serializeKind(a *archive.Archive, k *Kind) {
	archive.String(a, &k.Mode)
	archive.String(a, &k.Speed)
	archive.String(a, &k.Level)
	archive.Bool(a, &k.BuiltIn)
}

func serializeSeat(a *archive.Archive, s *Seat) {
	archive.Int(a, &s.Session)
	archive.Int(a, &s.Number)
	archive.Int(a, &s.SnakeID)
	archive.Bool(a, &s.Bot)
	archive.Int(a, &s.Countdown)
	archive.Bool(a, &s.Placed)
	SerializeChanges(a, &s.Changes)
	archive.Pointer(a, &s.Exit, archive.JSON)
	archive.Pointer(a, &s.LastGame, serializeGameEnd)
	archive.Pointer(a, &s.stamps, serializeStamps)
	archive.Pointer(a, &s.member, serializeMember)
}

// SerializeChanges lists some Changes.
func SerializeChanges(a *archive.Archive, c *Changes) {
	for _, flag := range [...]*bool{&c.Board, &c.Ate, &c.Roster, &c.Countdown, &c.Pause, &c.NewGame, &c.Result, &c.Reseated} {
		archive.Bool(a, flag)
	}
}

func serializeGameEnd(a *archive.Archive, end *GameEnd) {
	archive.JSON(a, &end.Result)
	archive.Pointer(a, &end.Rated, archive.JSON)
	world.SerializeSnake(a, &end.snake)
	archive.Int(a, &end.seed)
}

func serializeStamps(a *archive.Archive, s *stamps) {
	archive.Int(a, &s.heardAt)
	archive.Int(a, &s.dashAt)
	archive.Int(a, &s.stand.First)
	archive.Int(a, &s.stand.Last)
	archive.Array(a, s.lags[:])
	archive.Slice(a, &s.turns, func(a *archive.Archive, t *live.Turn) {
		archive.Int(a, &t.Tick)
		archive.Int(a, &t.Direction)
		archive.Bool(a, &t.Answer)
	})
}

func serializeMember(a *archive.Archive, m *member) {
	archive.Bool(a, &m.spectator)
	archive.String(a, &m.name)
	archive.String(a, &m.nameKey)
	archive.Int(a, &m.arrivedAt)
	archive.Int(a, &m.waitingSince)
	archive.Int(a, &m.renameAfter)
	archive.Bool(a, &m.started)
	archive.Bool(a, &m.stays)
	archive.Bool(a, &m.ready)
	archive.String(a, &m.owner.Name)
	archive.String(a, &m.owner.Key)
	serializeVisitor(a, &m.visitor)
	archive.Bool(a, &m.hosts)

	c := &m.camera
	world.SerializeRect(a, &c.Window)
	archive.Int(a, &c.Focus)
	archive.Int(a, &c.rows)
	archive.Int(a, &c.cols)
	archive.Int(a, &c.heading)
	archive.Int(a, &c.follow)
	archive.Int(a, &c.stillUntil)
}

func serializeVisitor(a *archive.Archive, v *Visitor) {
	archive.String(a, &v.Identity)
	archive.String(a, &v.Key)
	archive.Int(a, &v.Origin)
	archive.Bool(a, &v.Invited)
}

func serializeDoor(a *archive.Archive, d *door) {
	archive.Bytes(a, &d.password)
	archive.Slice(a, &d.removed, serializeVisitor)
	archive.Slice(a, &d.guesses, func(a *archive.Archive, g *guess) {
		archive.Int(a, &g.origin)
		archive.Int(a, &g.at)
	})
}

// serializeGame lists a Board that is a game.
func (r *Room) serializeGame(a *archive.Archive) {
	if a.Loading() {
		r.Board = new(game.Game)
	}
	g := r.Board.(*game.Game)
	archive.Binary(a, g)
	if a.Loading() && slices.ContainsFunc(r.Seats, (*Seat).Live) {
		g.Record()
	}
}

func (r solo) serialize(a *archive.Archive) {
	r.serializeGame(a)
	archive.Int(a, &r.pauses.used)
	archive.Bool(a, &r.pauses.exceeded)
}

func (r *clientPaced) serialize(a *archive.Archive) {
	r.solo.serialize(a)
	archive.Int(a, &r.due)
	archive.Int(a, &r.lagCredit)
	archive.Int(a, &r.excusedUntil)
	archive.Int(a, &r.committed)
	archive.Bool(a, &r.tooSlow)
	archive.Bool(a, &r.pauseWanted)
}

func (r *shared) serialize(a *archive.Archive) {
	archive.String(a, &r.roomName)
	archive.Int(a, &r.serial)
	archive.Bool(a, &r.open)
	archive.Bool(a, &r.listed)
	names := slices.Collect(maps.Keys(r.names))
	archive.Slice(a, &names, archive.String)
	archive.Int(a, &r.lastPerson)
	archive.Int(a, &r.seed)
	archive.Binary(a, &r.botDice)
	archive.String(a, &r.skill)
	archive.Int(a, &r.botsAsked)
	serializeDoor(a, &r.door)
	archive.JSON(a, &r.verdict)
	archive.Pointer(a, &r.series, serializeSeries)
	r.rules.serializeRules(a)
	if !a.Loading() {
		return
	}
	if r.series != nil {
		r.series.shared, r.flow = r, r.series
	}
	for _, s := range r.Seats {
		s.member.room = r
	}
	for _, name := range names {
		r.names[name] = true
	}
	if r.open {
		r.lobby.list(r)
	}
}

func (r *duel) serializeRules(a *archive.Archive) {
	r.serializeGame(a)
	archive.Int(a, &r.timeLeft)
	archive.Pointer(a, &r.stakes, archive.JSON)
}

func (r *arena) serializeRules(a *archive.Archive) {
	r.serializeGame(a)
	archive.Int(a, &r.nextBot)
}

func (r *worldGame) serializeRules(a *archive.Archive) {
	archive.Pointer(a, &r.world, world.Serialize)
	archive.Int(a, &r.surveyedAt)
	archive.Slice(a, &r.bots, func(a *archive.Archive, b *worldBot) {
		archive.Int(a, &b.snakeID)
		archive.Int(a, &b.aliveAt)
	})
	r.Board = r.world
}

func serializeSeries(a *archive.Archive, s *series) {
	archive.Int(a, &s.length)
	archive.Int(a, &s.roundTime)
	archive.Bool(a, &s.gathers)
	archive.Int(a, &s.teams)
	for team := range s.teamPoints {
		archive.Int(a, &s.teamPoints[team])
	}
	archive.String(a, &s.host.key)
	archive.Int(a, &s.host.seenAt)
	archive.Bool(a, &s.held)
	archive.String(a, &s.stage)
	archive.Int(a, &s.round)
	archive.Int(a, &s.since)
	archive.Bool(a, &s.timed)
	archive.Int(a, &s.stageEnd)
	archive.Int(a, &s.lastPlace)
	archive.Slice(a, &s.records, func(a *archive.Archive, rec **record) { archive.Pointer(a, rec, serializeRecord) })
}

func serializeRecord(a *archive.Archive, rec *record) {
	archive.String(a, &rec.identity)
	archive.String(a, &rec.name)
	archive.String(a, &rec.nameKey)
	archive.Bool(a, &rec.bot)
	serializeVisitor(a, &rec.visitor)
	archive.Int(a, &rec.team)
	for team := range rec.byTeam {
		archive.Int(a, &rec.byTeam[team])
	}
	archive.Int(a, &rec.points)
	archive.Int(a, &rec.gained)
	archive.Int(a, &rec.best)
	archive.Int(a, &rec.queuePlace)
	archive.Int(a, &rec.arrival)
}

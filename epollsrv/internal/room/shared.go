package room

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"netsnake/epollsrv/internal/archive"
	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/game/bot"
	"netsnake/wire"
	"netsnake/wire/live"
)

// emptyLimit is how long spectators may wait for a player to come back.
const emptyLimit = 30 * time.Second

// shared is the mode of a room for several players. It ticks steadily, even while it gathers.
type shared struct {
	*Room
	format
	rules  rules
	series *series // nil unless it plays one
	flow   flow    // the series if there is one, and otherwise the rules

	roomName   string          // as its opener typed it; empty for a public room
	serial     uint64          // its lobby numbers the shared rooms as it opens them
	open       bool            // it can be found, to join or to watch
	listed     bool            // while it is open, it is in the list of rooms
	names      map[string]bool // the nameKey of each member but the spectators
	lastPerson time.Duration   // the latest tick with a client that is no spectator
	seed       uint64
	botDice    rand.PCG
	skill      wire.Skill // of its bots
	botsAsked  int        // how many its opener or its host has asked for
	door       door
	verdict    wire.Verdict // zero until the game is over for everybody
}

// A flow decides who plays, and when.
type flow interface {
	// hasVacancy reports whether one more player may join.
	hasVacancy() bool

	// admit gives a member a place with setNumber. It places a player's snake, now or in a later
	// tick, and moves the room's Phase on from Gathering.
	admit(*Seat)

	// forfeit is called after a player whose game was not over has been dismissed.
	forfeit(*Seat)

	// play does what is due on a tick. To end a game it calls finish with the seats that are done.
	play()
}

// rules are what sets one kind of shared game apart.
type rules interface {
	flow

	// newBoard gives the room its first board, or a fresh one.
	newBoard(c game.Config, seed uint64) error

	// enter and exit are told of each member, spectators too, as it comes and goes.
	enter(*Seat)
	exit(*Seat)

	// seat gives a member the number of a snake that is free.
	seat(*Seat)

	// arrange puts a member whose Number has changed in its place in Seats, where it may not be yet.
	arrange(s *Seat, isNew bool)

	// roster says who is in the room, as a member sees it.
	roster(*Seat) wire.Roster

	// playerOf returns who steers, or last steered, a snake on the Board.
	playerOf(snakeID int) wire.Player

	// rated returns what the game so far would do to a player's rating, or nil.
	rated(*Seat) *store.Duel

	// dash has a player's snake dash, if the rules have that.
	dash(*Seat)

	// story adds to a player's result what else there is to tell of its life.
	story(*Seat, *wire.Result)

	// worth returns what a life counts for in a round that has no verdict.
	worth(game.Snake) int

	serializeRules(*archive.Archive)
}

// A format is the facts about some rules.
type format struct {
	minPlayers, maxPlayers int  // in a round of a series
	rounds                 int  // of a series whose opener has not said
	hasVerdict             bool // a game ends for all at once, with a winner; otherwise a round has a time limit
	windowed               bool // each member sees only a part of the board, and hears nothing of the others' seats
}

func newShared(room *Room) *shared {
	r := &shared{Room: room, names: map[string]bool{}}
	r.chooseRules()
	r.flow = r.rules
	return r
}

func (r *shared) chooseRules() {
	switch r.Mode {
	case wire.Duel:
		r.rules, r.format = &duel{smallGame: smallGame{r}}, duelFormat
	case wire.Arena:
		r.rules, r.format = &arena{smallGame: smallGame{r}}, arenaFormat
	case wire.World:
		r.rules, r.format = &worldGame{shared: r}, worldFormat
	}
}

func (r *shared) firstBoard() error {
	config, _, err := r.lobby.config.gameConfig(r.Kind, r.seed)
	if err != nil {
		return err
	}
	if err := r.rules.newBoard(config, r.seed); err != nil {
		return fmt.Errorf("the board is too small for %s: %w", r.Mode, err)
	}
	return nil
}

func (r *shared) start(request wire.Join) error {
	r.roomName, r.listed = request.Room, request.Room == "" || request.Listed
	r.seed = r.lobby.config.newSeed()
	r.botDice.Seed(r.seed, 1)
	r.skill = r.lobby.config.skillFor(request)
	if request.Room != "" {
		r.botsAsked, r.door.password = request.Bots, digestOf(request.Password)
	}
	if err := r.firstBoard(); err != nil {
		return err
	}
	if request.Room != "" && (request.Stay || r.windowed) {
		r.series = newSeries(r, request)
		r.flow = r.series
	}
	r.lobby.opened++
	r.serial = r.lobby.opened
	r.lobby.list(r)
	return nil
}

// restart replaces the board.
func (r *shared) restart() {
	config, _, _ := r.lobby.config.gameConfig(r.Kind, r.seed)
	_ = r.rules.newBoard(config, r.seed) // it did not fail when the room opened
	r.verdict = wire.Verdict{}
	r.notify(Changes{NewGame: true})
}

func (r *shared) name() string { return r.roomName }

func (r *shared) botPlayer(temper bot.Temper) bot.Player {
	return bot.Player{Skill: bot.Skill(r.skill), Temper: temper, Dice: &r.botDice}
}

func (r *shared) unlist() { r.lobby.unlist(r) }

func (r *shared) join(s *Seat, request wire.Join, v Visitor) *wire.Goodbye {
	if !r.flow.hasVacancy() || r.series != nil && !request.Stay && !r.series.hasSeatFor(v.Identity) {
		return r.full()
	}
	m := r.newMember(request.Stay)
	m.name, m.visitor = cmp.Or(request.Name, wire.Anonymous), v
	if r.series != nil {
		r.series.enrol(s, m, v.Identity)
	} else {
		r.enrol(s, m)
	}
	r.flow.admit(s)
	r.lobby.refresh(r)
	return nil
}

func (r *shared) full() *wire.Goodbye {
	if r.roomName == "" {
		return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("the %s is full", r.Mode)}
	}
	return &wire.Goodbye{Reason: wire.Full, Text: fmt.Sprintf("the room %q is full", r.roomName)}
}

func (r *shared) tick() bool {
	r.flow.play()
	r.closeIfDeserted()
	r.scheduleTick()
	r.dismissLongWaits()
	r.lobby.refresh(r)
	return true
}

// beforeStep passes a player's lag and its due turn to the board. It changes only that seat and its snake.
func (r *shared) beforeStep(s *Seat, leastLag int) {
	if s.Exit == nil && !s.Watching() {
		r.allowForLag(s, leastLag)
		s.playStampedTurn()
	}
}

// afterStep tells a seat of the step, and reports whether its snake has crashed or won. It changes only that seat.
func (r *shared) afterStep(s *Seat) (ended bool) {
	if s.Exit != nil {
		return false
	}
	snake := r.noteStep(s)
	if s.Watching() {
		return false
	}
	s.member.started = s.Placed && snake.Frozen == 0
	if snake.Balked && s.Live() {
		s.stamps.stand = live.StandOf(snake, r.Board.Tick())
	}
	return s.Placed && snake.Fate != game.Playing
}

// spawn reports whether s has a snake, or has now been given one.
func (r *shared) spawn(s *Seat) bool {
	if !s.Placed && r.Board.Spawn(int(s.SnakeID)) {
		r.freezeForCountdown(s)
		if team := s.team(); team > 0 || r.windowed { // a world keeps the last life's
			r.Board.SetTeam(int(s.SnakeID), team)
		}
	}
	return s.Placed
}

// freezeForCountdown keeps a snake still while the room ticks on. The count's last tick is the first move.
func (r *shared) freezeForCountdown(s *Seat) {
	r.Board.Freeze(int(s.SnakeID), wire.CountdownFrom*r.ticksPerCount()-1)
	s.Placed, s.member.waitingSince = true, r.Now
	r.updateCountdown(s, s.Snake().Frozen)
}

// showsBoard is false for a player who crashed or left, since the board has moved on, and once the next round has begun.
func (r *shared) showsBoard(s *Seat) bool {
	return !r.windowed && s.Exit.Reason == "" && !s.LastGame.snake.Fate.Crashed() && s.LastGame.seed == r.seed
}

// dismissLongWaits sends away the players whose game has not started in time, and those
// who have not asked for another. A series has a limit of its own for those who stay.
func (r *shared) dismissLongWaits() {
	for s := range r.members() {
		if !s.member.started && r.Now-s.member.waitingSince >= wire.MaxPause && (!s.Stays() || r.series == nil) {
			s.Leave(wire.Goodbye{Reason: wire.Idle, Text: fmt.Sprintf("the game did not start within %.0f minutes", wire.MaxPause.Minutes())})
		}
	}
}

func (r *shared) closeIfEmpty() (closed bool) {
	if !slices.ContainsFunc(r.Seats, func(s *Seat) bool { return s.Exit == nil && s.Session != NoSession }) {
		r.Close(wire.Goodbye{})
	}
	return r.Phase == Closed
}

// closeIfDeserted lets spectators wait a while for players.
func (r *shared) closeIfDeserted() {
	switch {
	case r.closeIfEmpty():
	case r.hasMembers() || r.hasHost():
		r.lastPerson = r.Now
	case r.Now-r.lastPerson >= emptyLimit:
		r.Close(wire.Goodbye{Reason: wire.Idle, Text: "the players have left"})
	}
}

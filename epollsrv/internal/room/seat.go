package room

import (
	"slices"

	"netsnake/epollsrv/internal/store"
	"netsnake/game"
	"netsnake/wire"
)

// NoSession is the Session of the server's own bots.
const NoSession = -1

// watching is the Number of a seat that has no snake.
const watching = -1

// A Seat is one player's or spectator's place in a room.
type Seat struct {
	Session int32 // the ID of the session that holds it
	Number  int8  // of its snake; in a world, 0 for every player
	Bot     bool  // a program steers it: one of the server's, or a client that said so

	Changes   Changes
	Countdown uint8 // the number that its countdown has reached; 0 if none is on
	Placed    bool  // its snake has been put on the board

	Name   string  // as the player typed it; it comes after the small fields, so that they share two words
	Member *Member // nil in a solo game
	Exit   *Exit   // nil until it has no further part in the room

	Stamps *Stamps // nil unless its client stamps its turns

	room *Room
}

// Changes are the things that a seat's session has yet to hear of. They are only flags:
// what is sent is the room's state at the time of sending.
type Changes struct {
	Board, Ate, Roster, Countdown, Pause bool
	NewGame                              bool // the room has replaced its game, so the old one's events lead nowhere
	Result, Reseated                     bool // for a seat that stays: its game has ended; its Number has changed
}

// Add takes in more changes.
func (c *Changes) Add(more Changes) {
	*c = Changes{c.Board || more.Board, c.Ate || more.Ate, c.Roster || more.Roster, c.Countdown || more.Countdown,
		c.Pause || more.Pause, c.NewGame || more.NewGame, c.Result || more.Result, c.Reseated || more.Reseated}
}

// An Exit is how a seat's part in its room ended, or for one that stays its part in a game.
type Exit struct {
	Snake   game.Snake // as it was then, since another may by now have its number
	Cause   wire.Cause
	Killer  wire.Player
	Verdict wire.Verdict
	Rated   *store.Duel
	Seed    uint64       // of a shared room's game, which tells it from the later ones of a series
	Watched bool         // it had no snake
	Goodbye wire.Goodbye // it has no reason if the game was played to its end
}

// Room returns nil until a Lobby has given s one.
func (s *Seat) Room() *Room { return s.room }

// Watching reports whether s is a spectator's, or is benched.
func (s *Seat) Watching() bool { return s.Number == watching }

func (s *Seat) player() wire.Player {
	return wire.Player{Snake: int(s.Number), Name: s.Member.ShownName, Bot: s.Bot}
}

// Snake describes the player's snake, which is Absent while there is none.
func (s *Seat) Snake() game.Snake {
	switch {
	case s.Exit != nil:
		return s.Exit.Snake
	case !s.Placed:
		return game.Snake{Fate: game.Absent}
	case s.room.Game == nil:
		return s.room.World().Snakes[s.Member.SnakeID].Snake
	}
	return s.room.Game.Snake(int(s.Number))
}

// Idle reports whether nothing will happen in the room until somebody else comes.
func (s *Seat) Idle() bool {
	return s.Exit == nil && (s.room.Phase == Waiting || s.Watching() && !s.room.hasMembers())
}

// HasBoard reports whether the room's board is still one to show to s. A solo board
// stays as it was last seen. A shared one has moved on without a player who crashed or left, or once the next round has begun.
func (s *Seat) HasBoard() bool {
	if s.Exit == nil || s.room.Shared == nil {
		return true
	}
	return s.Exit.Goodbye.Reason == "" && !s.Exit.Snake.Fate.Crashed() && s.room.Mode != wire.World && s.Exit.Seed == s.room.Shared.Seed
}

// TakeChanges returns what has changed since the last call.
func (s *Seat) TakeChanges() (c Changes) {
	c, s.Changes = s.Changes, Changes{}
	return c
}

// Turn queues a turn, and reports whether it was accepted.
func (s *Seat) Turn(d game.Direction) bool {
	switch r := s.room; {
	case !s.Placed || s.Exit != nil || r.Phase == Paused:
		return false
	case r.Game == nil:
		return r.World().Turn(s.Member.SnakeID, d)
	default:
		return r.Game.Turn(int(s.Number), d)
	}
}

// Leave ends the part of a seat whose game is not over. The others see its snake gone at the next tick.
func (s *Seat) Leave(why wire.Goodbye) {
	if s.Exit != nil {
		return
	}
	r := s.room
	s.quit(why)
	r.closeIfEmpty()
	r.lobby.relist(r)
	r.lobby.publish(r.Now)
}

// quit is Leave for a room that somebody else is about to enter.
func (s *Seat) quit(why wire.Goodbye) {
	s.room.vacate(s)
	s.Exit.Goodbye = why
	if !s.Watching() {
		s.room.mode().leave(s.room, s)
	}
}

// Release gives up a seat that has an Exit. A room is freed once no client has a seat in it.
func (s *Seat) Release() {
	r := s.room
	r.Seats = slices.DeleteFunc(r.Seats, func(other *Seat) bool { return other == s })
	if !slices.ContainsFunc(r.Seats, func(other *Seat) bool { return other.Session != NoSession }) {
		r.lobby.free(r)
	}
}

var causes = map[game.Fate]wire.Cause{
	game.Playing: wire.Survived, game.HitWall: wire.HitWall, game.HitSelf: wire.HitSelf, game.HitRival: wire.HitRival,
	game.HeadOn: wire.HeadOn, game.Won: wire.Won, game.Absent: wire.Forfeit,
}

// cause says what has become of the snake of a seat that has no Exit yet.
func (s *Seat) cause() wire.Cause {
	if snake := s.Snake(); !snake.Fate.Crashed() || !s.linkDown() {
		return causes[snake.Fate]
	}
	return wire.LostLink
}

// TooSlow reports whether a solo game has fallen too far behind the clock to be ranked.
func (s *Seat) TooSlow() bool { return s.Stamps != nil && s.Stamps.TooSlow }

// Result says how the game came out, for a seat that has an Exit or a LastGame.
func (s *Seat) Result() wire.Result {
	exit := s.Exit
	if s.Stays() {
		exit = s.Member.LastGame
	}
	var r wire.Result
	if snake := exit.Snake; !exit.Watched {
		r = wire.Result{Cause: exit.Cause, Score: snake.Score, Length: snake.Length, Heading: int(snake.Heading), Killer: exit.Killer}
	}
	r.TooSlow, r.Duel = s.TooSlow(), exit.Verdict
	return r
}

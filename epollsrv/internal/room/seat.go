package room

import (
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// spectator stands in for a snake's number.
const spectator = -1

// A Seat is one player's or spectator's place in a room.
type Seat struct {
	room   *room // nil after a refusal
	player wire.Player
	client bool          // and not one of the server's bots
	since  time.Duration // when it began to wait
	news   News
	count  int // the number that its countdown has reached

	placed  bool // its snake has been put on the board
	started bool // and has moved

	over    bool
	final   game.Snake // its snake as it was then, since another may by now have its number
	killer  wire.Player
	goodbye wire.Goodbye
}

// News is what has changed for a Seat.
type News struct {
	Frame, Ate, Roster, Count bool
}

// add takes in news for the whole room. A meal or a count is only ever one seat's.
func (n *News) add(more News) {
	n.Frame, n.Roster = n.Frame || more.Frame, n.Roster || more.Roster
}

func refused(reason wire.Reason, text string) *Seat {
	return &Seat{over: true, goodbye: wire.Goodbye{Reason: reason, Text: text}}
}

// Joined describes a Seat that was not refused.
func (s *Seat) Joined() wire.Joined {
	return wire.Joined{Mode: s.room.mode, Speed: wire.Normal, Room: s.room.name, Snake: s.player.Snake}
}

// Watching reports whether s is a spectator's.
func (s *Seat) Watching() bool { return s.player.Snake == spectator }

// Idle reports whether nothing will happen in the room until somebody else comes.
func (s *Seat) Idle() bool {
	return !s.over && (s.room.people == 0 || s.room.mode == wire.Duel && s.room.duel.stage == waiting)
}

// Deadline is when Tick is next due.
func (s *Seat) Deadline() time.Duration { return s.room.deadline }

// Tick moves the room on, and reports true, if that is due and nobody else has done it.
func (s *Seat) Tick(now time.Duration) bool {
	due := !s.over && now >= s.room.deadline
	if due {
		s.room.tick(now)
	}
	return due
}

// TakeNews returns what has changed since the last call.
func (s *Seat) TakeNews() (n News) {
	n, s.news = s.news, News{}
	return n
}

// Turn queues a turn, and reports whether it was accepted.
func (s *Seat) Turn(d game.Direction) bool {
	return s.placed && !s.over && s.room.game.Turn(s.player.Snake, d)
}

// Snake describes the player's snake, which is Absent while there is none.
func (s *Seat) Snake() game.Snake {
	switch {
	case !s.placed:
		return game.Snake{Fate: game.Absent}
	case s.over:
		return s.final
	}
	return s.room.game.Snake(s.player.Snake)
}

// Game returns the room's game, and the set of its snakes that are to be seen, by bit.
func (s *Seat) Game() (g *game.Game, shown uint8) {
	r := s.room
	if r.mode != wire.Duel || r.duel.stage != waiting {
		return r.game, 1<<len(r.seats) - 1
	}
	for other := range r.players() {
		shown |= 1 << other.player.Snake
	}
	return r.game, shown
}

// Roster says who is in the room.
func (s *Seat) Roster() wire.Roster { return s.room.roster() }

// Count returns the number that the snake's countdown has reached, or 0 if none is on.
func (s *Seat) Count() int { return s.count }

func (s *Seat) countDown() {
	beat := s.room.beat()
	count := (s.Snake().Held + beat - 1) / beat
	if count != s.count {
		s.count, s.news.Count = count, true
	}
}

// Leave gives the seat up. The others see its snake gone in their next frame.
func (s *Seat) Leave() {
	if !s.over {
		s.room.leave(s)
	}
}

// Fail closes the room after a panic, which may have left its game in any state.
func (s *Seat) Fail(why wire.Goodbye) {
	if s.room != nil {
		s.room.close(why)
	}
}

// Over reports whether s has no further part in its room. The Goodbye has no
// reason if there is a Result instead.
func (s *Seat) Over() (bool, wire.Goodbye) { return s.over, s.goodbye }

// Result says how a game that is over came out.
func (s *Seat) Result() (r wire.Result) {
	if !s.Watching() {
		r = Outcome(s.final)
	}
	r.Killer, r.Duel = s.killer, s.room.duel.verdict
	return r
}

var causes = map[game.Fate]wire.Cause{
	game.Playing: wire.Survived, game.HitWall: wire.HitWall, game.HitSelf: wire.HitSelf, game.HitRival: wire.HitRival,
	game.HeadOn: wire.HeadOn, game.Won: wire.Won, game.Absent: wire.Forfeit,
}

// Outcome returns the part of a result that a snake alone can tell.
func Outcome(s game.Snake) wire.Result {
	return wire.Result{Cause: causes[s.Fate], Score: s.Score, Length: s.Length, Heading: int(s.Heading)}
}

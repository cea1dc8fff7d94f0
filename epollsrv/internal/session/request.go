package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire"
)

// A Request is the game that a client asked for. Sessions may share one, so it is
// replaced and never changed.
type Request struct {
	wire.Join
	Watch      bool
	Resume     *Token // if not nil, it asks only for that session
	Challenge  string // what its key must sign; empty where names cannot be owned
	Listener   Listener
	EarlyTurns []game.Direction // those that came while the session was Seeking
}

// A Listener is where a client plays unless it asks for something else.
type Listener struct {
	Mode wire.Mode
	Room string // empty for a public one
}

// classicRequest returns what a client that says nothing asks for.
func (l Listener) classicRequest() *Request {
	if l.Room == "" {
		return publicRequests[l.Mode]
	}
	return &Request{Join: wire.Join{Mode: l.Mode, Room: l.Room}, Listener: l}
}

// publicRequests saves each classic client an allocation.
var publicRequests = func() map[wire.Mode]*Request {
	requests := map[wire.Mode]*Request{}
	for _, mode := range wire.Modes() {
		requests[mode] = &Request{Join: wire.Join{Mode: mode}, Listener: Listener{Mode: mode}}
	}
	return requests
}()

// JoinsPublicDuel reports whether the client wants any rival.
func (r *Request) JoinsPublicDuel() bool {
	return r.Mode == wire.Duel && r.Room == "" && r.ID == 0 && !r.Watch
}

// IsSolo reports whether the client wants a game of its own, for which any loop will do.
func (r *Request) IsSolo() bool {
	return r.Room == "" && r.ID == 0 && !r.Mode.Shared() && !r.Watch && r.Resume == nil
}

// AsWatch returns the request of a spectator.
func (r *Request) AsWatch() wire.Watch {
	return wire.Watch{Mode: r.Mode, Room: r.Room, Live: r.Live, ID: r.ID, Stay: r.Stay}
}

// withMode fills in the mode in which a named room opens, if the client gave none.
func (r *Request) withMode() wire.Join {
	join := r.Join
	if r.Listener.Mode.Shared() {
		join.Mode = cmp.Or(join.Mode, r.Listener.Mode)
	}
	join.Mode = cmp.Or(join.Mode, wire.Duel)
	return join
}

func (r *Request) check() error {
	switch {
	case r.Mode != "" && !slices.Contains(wire.Modes(), r.Mode):
		return fmt.Errorf("there is no mode %.20q here", r.Mode)
	case r.Speed != "" && !slices.Contains(wire.Speeds(), r.Speed):
		return fmt.Errorf("there is no speed %.20q here", r.Speed)
	case r.Room != "" && r.Mode != "" && !r.Mode.Shared():
		return errors.New("only a duel, an arena or a world has a room")
	case r.Level != "" && (r.Mode == wire.World || r.Mode == wire.Daily || r.Mode.Shared() && r.Room == ""):
		return errors.New("a level can be chosen only for a solo game, or a duel or an arena in a named room")
	case r.Rounds < 0 || r.Rounds > wire.MaxRounds:
		return fmt.Errorf("a series has 1 to %d rounds", wire.MaxRounds)
	case r.Seconds < 0 || r.Seconds > wire.MaxRoundSeconds:
		return fmt.Errorf("a round has 1 to %d seconds", wire.MaxRoundSeconds)
	}
	if err := wire.CheckName(r.Name); r.Name != "" && err != nil {
		return err
	}
	if err := wire.CheckName(r.Room); r.Room != "" && err != nil {
		return fmt.Errorf("for the room, %w", err)
	}
	if r.Watch && r.Mode != "" && !r.Mode.Shared() {
		return errors.New("only a duel, an arena or a world can be watched")
	}
	return nil
}

// Greet takes in the greeting. It discards the game that connecting started.
func (s *Session) Greet(challenge string, now time.Duration) {
	switch s.State {
	case Ranking, Ended:
		return
	case Refusing:
		s.Greeted, s.Pending.Welcome = true, true
		s.finish()
		return
	}
	s.Close()
	s.Greeted, s.Pending = true, Pending{Welcome: true}
	s.State, s.Deadline = Choosing, now+joinWait
	if challenge != "" {
		s.Request = &Request{Challenge: challenge, Listener: s.Request.Listener}
	}
}

// Key takes in a key, and reports whether that queued a turn. If the first word is a key,
// even an unknown one, the client is classic.
func (s *Session) Key(d game.Direction, isDirection bool) (turned bool) {
	switch s.State {
	case Refusing:
		s.finish()
	case Opening:
		s.State = Seeking
	}
	switch {
	case !isDirection:
	case s.State == Seated:
		return s.seat.Turn(d)
	case (s.State == Checking || s.State == Seeking) && !s.Request.Live && len(s.Request.EarlyTurns) < game.MaxTurns:
		request := *s.Request
		request.EarlyTurns = append(slices.Clone(request.EarlyTurns), d)
		s.Request = &request
	}
	return false
}

// MarkBot says that a classic client is a program.
func (s *Session) MarkBot() {
	request := *s.Request
	request.Bot = true
	s.Request = &request
	if s.seat != nil {
		s.seat.Bot = true
	}
}

// Join asks for a game. Like every request that is out of place, a second one is ignored.
func (s *Session) Join(l *room.Lobby, join wire.Join, now time.Duration) {
	if listener := s.Request.Listener; join.Room == "" && join.ID == 0 && join.Mode == "" {
		join.Mode, join.Room = listener.Mode, listener.Room
	}
	switch challenge := s.Request.Challenge; {
	case !s.choose(Request{Join: join, Challenge: challenge}):
	case challenge != "" && s.identity != nil:
		s.State, s.Deadline = Checking, now+checkWait
	case s.Request.IsSolo():
		s.Enter(l, 0, now)
	}
}

// Watch asks for a spectator's seat.
func (s *Session) Watch(watch wire.Watch) {
	if watch.Room == "" && watch.ID == 0 && watch.Mode == "" {
		watch.Room = s.Request.Listener.Room
	}
	s.choose(Request{Join: wire.Join{Mode: watch.Mode, Room: watch.Room, Live: watch.Live, ID: watch.ID, Stay: watch.Stay}, Watch: true})
}

// choose reports whether s is now Seeking what it asked for.
func (s *Session) choose(request Request) bool {
	if s.State != Choosing {
		return false
	}
	if err := request.check(); err != nil {
		s.End(wire.Goodbye{Reason: wire.Refused, Text: err.Error()})
		return false
	}
	if request.Name+request.Key+request.Signature != "" {
		s.identity = &Identity{Name: cmp.Or(request.Name, wire.Anonymous)}
	}
	request.Listener, request.Stay = s.Request.Listener, request.Stay && request.Live
	s.State, s.Request = Seeking, &request
	return true
}

// AskForScores asks for the leaderboard, which the server may not keep.
func (s *Session) AskForScores(kept bool) {
	switch {
	case s.State != Choosing:
	case kept:
		s.Pending.Scores = true
		s.End(wire.Goodbye{Reason: wire.Answered, Text: "it asked for the scores"})
	default:
		s.End(wire.Goodbye{Reason: wire.Refused, Text: "this server keeps no scores"})
	}
}

// AskForRooms asks for the list of rooms.
func (s *Session) AskForRooms() {
	if s.State == Choosing {
		s.Pending.Rooms = true
		s.End(wire.Goodbye{Reason: wire.Answered, Text: "it asked for the rooms"})
	}
}

// Ready asks for another game, in a room where the client stays.
func (s *Session) Ready(start bool) {
	if s.State == Seated && s.seat.Stays() {
		s.seat.Ready(start)
	}
}

// Pause asks to stop or resume the game. Every request is answered, even if nothing changes.
func (s *Session) Pause(paused bool, now time.Duration) {
	switch {
	case s.State == Seated:
		s.seat.Pause(paused, now)
		s.Sync()
	case s.State == Checking || s.State == Seeking:
		s.Pending.Pause = true
	}
}

// Paused reports whether the game is stopped.
func (s *Session) Paused() bool { return s.State == Seated && s.seat.Room().Phase == room.Paused }

// PauseState is the answer to a request for a pause.
func (s *Session) PauseState() wire.Pause {
	state := wire.Pause{Paused: s.Paused()}
	if state.Paused && s.competes() && !s.seat.Room().Overpaused() {
		state.Used, state.Allowed = s.seat.Room().PauseAllowance()
	}
	return state
}

package session

import (
	"cmp"
	"slices"
	"time"

	"netsnake/epollsrv/internal/room"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// snapshotEvery is the least time between two snapshots that a client has asked for.
const snapshotEvery = time.Second

// An Input takes in what a session's client has sent at one moment. Whatever is out of place is ignored.
type Input struct {
	Session *Session
	Lobby   *room.Lobby
	Now     time.Duration

	HasScores  bool // the server keeps a leaderboard
	ChecksKeys bool // somebody will Identify a session that is Checking
}

// Greeting discards the game that connecting started.
func (in Input) Greeting() {
	s := in.Session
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
	s.State, s.Deadline = Choosing, in.Now+joinWait
}

// Key reports whether it queued a turn. If the first word is a key, even an unknown one, the client is classic.
func (in Input) Key(d game.Direction, isDirection bool) (turned bool) {
	s := in.Session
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

// Dash follows the Key that asks for one.
func (in Input) Dash() {
	if s := in.Session; s.State == Seated {
		s.seat.Dash()
	}
}

// BotMark says that a classic client is a program.
func (in Input) BotMark() {
	s := in.Session
	request := *s.Request
	request.Bot = true
	s.Request = &request
	if s.seat != nil {
		s.seat.Bot = true
	}
}

// Command takes in a word from a live client. One that no honest client would send ends the session.
func (in Input) Command(c live.Command) {
	s := in.Session
	if s.State != Seated {
		return
	}
	var err error
	l, tick := s.Live, c.Tick(s.seat.Room().Board.Tick())
	switch turn, isTurn := c.Turn(s.seat.Room().Board.Tick()); {
	case isTurn:
		err = s.seat.TurnAt(turn, in.Now)
	case c.Op == live.OpCommit:
		err = s.seat.Commit(tick, in.Now)
	case c.Op == live.OpFollow:
		s.seat.Follow(c.Value - 1)
	case c.Op == live.OpDash:
		s.seat.DashAt(tick)
	case c.Op == live.OpSeen:
		s.seat.Seen(tick)
	case c.Op == live.OpPing && l.Pinged: // the oldest shows the client how long a loss has held it up
	case c.Op == live.OpPing:
		l.Pinged, l.Ping, l.PingedAt = true, uint16(c.Value), in.Now
		s.Pending.Board = s.Pending.Board || s.seat.ClientPaced() // a shared room answers with its next tick
	case c.Op == live.OpSnapshot && in.Now >= l.SnapshotAfter:
		l.NeedsSnapshot, l.SnapshotAfter = true, in.Now+snapshotEvery
		s.Pending.Board = s.Pending.Board || s.seat.ClientPaced()
	}
	if err != nil {
		s.End(wire.Goodbye{Reason: wire.Invalid, Text: err.Error()})
	}
}

// Message takes in any message, and ignores those that only a server sends.
func (in Input) Message(message wire.Message) {
	s := in.Session
	switch m := message.(type) {
	case wire.Leave:
		in.leave()
	case wire.Pause:
		in.pause(m.Paused)
	case wire.Ready:
		if s.State == Seated && s.seat.Stays() {
			s.seat.Ready(m.Start)
		}
	case wire.Host:
		if s.State == Seated && s.seat.Stays() {
			in.host(m)
		}
	case wire.Choose:
		if s.State == Seated && s.seat.Stays() {
			in.chooseAgain(m)
		}
	default:
		if s.State == Choosing {
			in.choose(message)
		}
	}
}

func (in Input) choose(message wire.Message) {
	s := in.Session
	switch m := message.(type) {
	case wire.Handshake:
		if s.Cipher == nil {
			s.State, s.Request = Handshaking, &Request{Listener: s.Request.Listener, Handshake: m}
		}
	case wire.Devices:
		in.askAboutDevices(m)
	case wire.Join:
		in.join(m)
	case wire.Watch:
		in.watch(m)
	case wire.Resume:
		s.State, s.Request = Seeking, &Request{Resume: new(parseToken(m.Token))}
	case wire.Rooms:
		s.Pending.Rooms = true
		s.End(wire.Goodbye{Reason: wire.Answered, Text: "it asked for the rooms"})
	case wire.Scores:
		in.askForScores()
	}
}

func (in Input) join(join wire.Join) {
	s := in.Session
	if listener := s.Request.Listener; join.Room == "" && join.ID == 0 && join.Mode == "" {
		join.Mode, join.Room = listener.Mode, listener.Room
	}
	switch {
	case !in.seek(Request{Join: join, Binding: s.Request.Binding}):
	case in.ChecksKeys && s.identity != nil:
		s.State, s.Deadline = Checking, in.Now+checkWait
	case s.Request.IsSolo():
		s.Enter(in.Lobby, 0, in.Now)
	}
}

func (in Input) watch(watch wire.Watch) {
	s := in.Session
	if watch.Room == "" && watch.ID == 0 && watch.Mode == "" {
		watch.Room = s.Request.Listener.Room
	}
	join := wire.Join{Room: watch.Room, Live: watch.Live, ID: watch.ID, Stay: watch.Stay, Password: watch.Password, Proof: watch.Proof}
	join = join.WithSettings(watch.Open)
	join.Mode = cmp.Or(join.Mode, watch.Mode)
	if in.seek(Request{Join: join, Watch: true, Opens: watch.Open.Mode != "", Binding: s.Request.Binding}) && in.ChecksKeys && s.identity != nil {
		s.State, s.Deadline = Checking, in.Now+checkWait
	}
}

// host passes a command on to the room, which obeys only its host.
func (in Input) host(command wire.Host) {
	s := in.Session
	err := wire.CheckPassword(command.Password)
	if command.Password != "" && s.Cipher == nil {
		err = errPlainPassword
	}
	if err == nil {
		err = s.seat.Obey(command, in.Now)
	}
	if err != nil {
		s.Live.Refusal = err.Error()
	}
}

// chooseAgain marks a new name as a guest's, if it could be somebody else's.
func (in Input) chooseAgain(choice wire.Choose) {
	s := in.Session
	identity := identityOf(s.Player().Key, choice.Name)
	switch {
	case choice.Name == "":
	case wire.CheckName(choice.Name) != nil:
		s.Live.Refusal = wire.CheckName(choice.Name).Error()
		return
	case wire.NameKey(choice.Name) == wire.NameKey(s.Player().Name):
		choice.Name, identity = s.Name(), s.seriesIdentity(0)
	case in.HasScores:
		choice.Name = room.WithSuffix(choice.Name, wire.GuestMark)
	}
	s.seat.Choose(choice, identity)
}

// seek reports whether the session is now Seeking what it asked for.
func (in Input) seek(request Request) bool {
	s := in.Session
	if err := request.check(); err != nil {
		s.End(wire.Goodbye{Reason: wire.Refused, Text: err.Error()})
		return false
	}
	if request.Name != "" || request.Proof != (wire.Proof{}) {
		s.identity = &Identity{Name: cmp.Or(request.Name, wire.Anonymous)}
	}
	request.Listener, request.Stay = s.Request.Listener, request.Stay && request.Live
	s.State, s.Request = Seeking, &request
	return true
}

func (in Input) askAboutDevices(request wire.Devices) {
	s := in.Session
	switch {
	case !in.HasScores || !in.ChecksKeys:
		s.End(wire.Goodbye{Reason: wire.Refused, Text: "this server keeps no names"})
	case request.Key == "":
		s.End(wire.Goodbye{Reason: wire.Refused, Text: "a device needs a key"})
	case in.seek(Request{Join: wire.Join{Name: request.Name, Proof: request.Proof}, Binding: s.Request.Binding, Devices: &request}):
		s.State, s.Deadline = Checking, in.Now+DevicesWait
	}
}

func (in Input) askForScores() {
	if !in.HasScores {
		in.Session.End(wire.Goodbye{Reason: wire.Refused, Text: "this server keeps no scores"})
		return
	}
	in.Session.Pending.Scores = true
	in.Session.End(wire.Goodbye{Reason: wire.Answered, Text: "it asked for the scores"})
}

// pause is answered even if nothing changes.
func (in Input) pause(paused bool) {
	switch s := in.Session; s.State {
	case Seated:
		s.seat.Pause(paused, in.Now)
		s.Sync()
	case Checking, Seeking:
		s.Pending.Pause = true
	}
}

// leave ends the session. After a result, it says that the result has arrived.
func (in Input) leave() {
	s := in.Session
	if s.Ending == nil {
		s.cutShort(wire.Goodbye{Reason: wire.Left, Text: "it left"})
		s.awaitRank(in.Now)
	}
	s.Ending.Acknowledged = true
}

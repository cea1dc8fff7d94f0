package play

import (
	"encoding/binary"
	"math"
	"testing"
	"time"

	"netsnake/client/internal/link"
	"netsnake/client/internal/play/model"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A farServer plays a solo game of the live stream. What it says arrives a round trip after its cause.
type farServer struct {
	game      *game.Game
	roundTrip time.Duration
	now       time.Time
	onTheWay  []arrival
}

type arrival struct {
	at    time.Time
	event link.Event
}

func (s *farServer) say(e link.Event) {
	s.onTheWay = append(s.onTheWay, arrival{s.now.Add(s.roundTrip), e})
}

func (s *farServer) update(u live.Update) { s.say(link.Event{Update: u.Append(nil)[4:]}) }

func (s *farServer) Connect(link.Target, []byte) {
	s.say(link.Event{Message: wire.Welcome{Dialect: wire.DefaultDialect(), Live: live.Version}})
}

func (s *farServer) Send(b []byte) {
	if int32(binary.LittleEndian.Uint32(b)) < 0 { // the only message is the join
		s.game.Record()
		s.say(link.Event{Message: wire.Joined{Mode: wire.Solo, Speed: wire.Normal, Token: "secret"}})
		s.update(live.Update{Snapshot: s.game.AppendReplica(nil)})
		s.say(link.Event{Message: wire.Countdown{Count: wire.CountdownFrom}})
		return
	}
	var u live.Update
	for ; len(b) > 0; b = b[4:] {
		command := live.ParseCommand(int32(binary.LittleEndian.Uint32(b)))
		if command.Op == live.OpPing {
			u.HasPong, u.Pong.Value = true, uint16(command.Value)
		} else {
			s.playTo(command)
		}
	}
	for _, e := range s.game.TakeEvents(nil) {
		u.Events.Add(e)
	}
	s.update(u)
	if snake := s.game.Snake(0); s.game.Over() {
		s.say(link.Event{Message: wire.Result{Score: snake.Score, Length: snake.Length}})
	}
}

func (s *farServer) playTo(stamp live.Command) {
	for s.game.Tick() < stamp.Value && !s.game.Over() {
		if d, isTurn := stamp.Turn(s.game.Tick()); isTurn && s.game.Tick()+1 == stamp.Value {
			s.game.Turn(0, d.Direction)
		}
		s.game.Step()
	}
}

// playUpTo runs the clock until the game is over, or the player has seen so many moves.
func (s *farServer) playUpTo(c *Controller, moves int) {
	for c.Game().Stage != model.Over && c.Game().Trail.Moves < moves {
		if due := c.Deadline(); len(s.onTheWay) == 0 || !due.IsZero() && due.Before(s.onTheWay[0].at) {
			s.now = due
			c.Tick(s.now)
			continue
		}
		next := s.onTheWay[0]
		s.now, s.onTheWay = next.at, s.onTheWay[1:]
		c.Receive([]link.Event{next.event}, s.now)
	}
}

func TestAutopilotFillsTheBoardFromAnyDistance(t *testing.T) {
	for seed := range uint64(12) {
		g, _ := game.New(game.Config{Rows: 6, Cols: 7, Delay: 48 * time.Millisecond, MinDelay: 48 * time.Millisecond}, seed)
		s := &farServer{game: g, roundTrip: time.Duration(1+50*seed) * time.Millisecond, now: time.Unix(0, 0)}
		request := Request{Join: wire.Join{Bot: true}, Addr: "host:1", Plain: true}
		request.Stated.Dialect = wire.DefaultDialect()
		c := Start(request, s)
		s.playUpTo(c, math.MaxInt)
		if got := c.Game(); got.Own.Length != 6*7 || got.Outcome.Err != nil {
			t.Errorf("at %v: length %d, and %+v", s.roundTrip, got.Own.Length, got.Outcome)
		}
	}
}

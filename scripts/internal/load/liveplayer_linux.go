package load

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

var (
	errNoLiveStream = errors.New("the server does not offer the live stream")
	errSilent       = errors.New("the server fell silent")
)

// A livePlayer plays on the live stream. A real live.Client decides what is
// sent and when, so the server gets the packets that a player would send.
type livePlayer struct {
	*session
	client  *live.Client // nil until it has asked for its game
	givenUp bool
	replica *game.Game // nil until the first snapshot, and in a world
	turns   turnLog
	tick    int        // the latest of a world
	food    game.Point // that it is making for there

	dice      *rand.Rand
	steeredAt int       // the tick on which it last chose a direction
	chosen    turn      // what it chose then
	pressAt   time.Time // when it makes that turn, or zero
}

func newLivePlayer(s *session) *livePlayer {
	return &livePlayer{session: s, dice: rand.New(rand.NewPCG(uint64(s.number), 0))}
}

// Send and Connect make it a live.Link that never reconnects: the load counts such a game as lost.
func (p *livePlayer) Send(b []byte)  { p.send(b) }
func (p *livePlayer) Connect([]byte) { p.givenUp = true }

func (p *livePlayer) receiveMessage(message wire.Message, now time.Time) error {
	switch m := message.(type) {
	case wire.Welcome:
		if m.Live != live.Version {
			return errNoLiveStream
		}
		if !p.config.Encrypted {
			p.join(now)
		}
		return nil
	case wire.Handshake:
		p.join(now)
		return nil
	case wire.Goodbye:
		if !p.joined {
			return errRefused
		}
		return fmt.Errorf("the server said goodbye: %s", m.Text)
	}
	if p.client == nil {
		return errors.New("a message came before the welcome")
	}
	p.client.Receive(live.Packet{Message: message}, now)
	if result, ok := message.(wire.Result); ok {
		p.stats.Crashes++
		p.turns.crash(game.Direction(result.Heading), &p.stats)
		p.client.Ready(wire.Ready{}) // only a client that stays sends it
	}
	return p.client.Status().Err
}

// join leaves any encryption to the session.
func (p *livePlayer) join(now time.Time) {
	p.client = live.Options{Plain: true}.Start(p, p.config.request(p.number), now)
}

func (p *livePlayer) receiveBoard(body []byte, now time.Time) error {
	u, err := live.ParseUpdate(body)
	if err != nil {
		return err
	}
	p.client.Receive(live.Packet{Update: body}, now)
	if p.config.World {
		return p.checkWindow(u)
	}
	return p.checkUpdate(u, now)
}

func (p *livePlayer) act(now time.Time) (next time.Time, err error) {
	if p.client == nil {
		return next, nil
	}
	p.client.Tick(now)
	if p.givenUp {
		return next, errSilent
	}
	if p.pressAt.IsZero() && !p.client.TurnPending() {
		p.choose(now)
	}
	if !p.pressAt.IsZero() && !now.Before(p.pressAt) {
		p.pressAt = time.Time{}
		if p.client.Turn(p.chosen.direction, now) {
			p.turns.sent = append(p.turns.sent, p.chosen)
		}
	}
	next = p.client.Deadline()
	if !p.pressAt.IsZero() && p.pressAt.Before(next) {
		next = p.pressAt
	}
	return next, nil
}

// choose steers once for each tick that a player would see.
func (p *livePlayer) choose(now time.Time) {
	look := p.lookAtGame
	if p.config.World {
		look = p.lookAtWorld
	}
	board, tick := look()
	if board == nil || p.client.Status().Countdown > 0 {
		return
	}
	p.steeredAt = tick
	if d := p.steer(board); d != p.view.Own.Heading {
		p.chosen = turn{tick: tick + 1, from: p.view.Own.Head, direction: d}
		p.pressAt = now.Add(time.Duration(p.dice.Int64N(int64(p.config.Reaction) + 1)))
	}
}

// leave ends the game. Closing alone would have the server wait for a resume.
func (p *livePlayer) leave() {
	if p.client != nil {
		p.client.Leave()
	}
}

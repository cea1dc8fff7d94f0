package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// confirmEvery is the longest that a live solo game goes without an update, which comes with each pong.
const confirmEvery = time.Second

var (
	errNoLiveStream = errors.New("the server does not offer the live stream")
	errSilent       = errors.New("the server fell silent")
)

// A livePlayer is the client side of one game on the live stream. A real live.Client
// decides what is sent and when, so the server gets the packets that a player would send.
type livePlayer struct {
	link    liveLink
	request wire.Join
	partial []byte // the start of a packet
	greeted bool

	client    *live.Client // nil until the welcome
	joined    bool
	snake     int
	replica   replica
	steeredAt int       // the tick on which it last chose a direction
	due       time.Time // when the server should next confirm a move

	world *worldPlayer // nil in the other modes
}

// A liveLink is a live.Link that never reconnects: the load counts such a game as lost.
type liveLink struct {
	send    func([]byte)
	givenUp bool
}

func (l *liveLink) Send(b []byte)  { l.send(b) }
func (l *liveLink) Connect([]byte) { l.givenUp = true }

func newLivePlayer(request wire.Join, send func([]byte), now time.Time) *livePlayer {
	p := &livePlayer{link: liveLink{send: send}, request: request, due: now}
	if request.Mode == wire.World {
		p.world = new(worldPlayer)
	}
	return p
}

// greet is for when the connection has opened.
func (p *livePlayer) greet() {
	p.greeted = true
	p.link.Send(wire.AppendWord(nil, wire.Greeting))
}

// consume parses b. Any error ends the game.
func (p *livePlayer) consume(b []byte, now time.Time, st *stats) error {
	if len(p.partial) > 0 {
		b = append(p.partial, b...)
	}
	for len(b) >= wordSize {
		length := int(word(b))
		if length == wire.GameOver {
			return p.gameOver()
		}
		size := wordSize + max(length, -length)
		if len(b) < size {
			break
		}
		var err error
		switch {
		case length < 0:
			err = p.receiveMessage(b[:size], now, st)
		case p.joined && p.world != nil:
			err = p.receiveWindow(b[wordSize:size], now, st)
		case p.joined: // until then it is a frame of the classic game that connecting started
			err = p.receiveUpdate(b[wordSize:size], now, st)
		}
		if err != nil {
			return err
		}
		b = b[size:]
	}
	p.partial = bytes.Clone(b)
	p.steer(now)
	return nil
}

func (p *livePlayer) gameOver() error {
	if !p.joined {
		return errRefused
	}
	return wire.ErrGameOver
}

func (p *livePlayer) receiveMessage(packet []byte, now time.Time, st *stats) error {
	_, message, err := wire.NewDecoder(bytes.NewReader(packet)).Receive()
	if errors.Is(err, io.EOF) { // its type is unknown
		return nil
	}
	if err != nil {
		return err
	}
	switch m := message.(type) {
	case wire.Welcome:
		if m.Live != live.Version {
			return errNoLiveStream
		}
		p.client = live.Join(&p.link, p.request, now)
		return nil
	case wire.Joined:
		p.joined, p.snake = true, m.Snake
	case wire.Result:
		if p.world != nil && p.client != nil {
			st.Crashes++
			p.client.Ready(wire.Ready{})
		}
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
	return p.client.Status().Err
}

func (p *livePlayer) receiveUpdate(update []byte, now time.Time, st *stats) error {
	first := !p.playing()
	ticks, err := p.replica.apply(update, st)
	if err != nil {
		return err
	}
	switch next := now.Add(p.replica.game.Delay() + confirmEvery); {
	case first:
		p.due = next.Add(wire.CountdownFrom * wire.CountdownStep)
	case ticks > 0:
		p.due = next
	}
	p.client.Receive(live.Packet{Update: update}, now)
	return nil
}

// playing reports whether the game has begun.
func (p *livePlayer) playing() bool {
	return p.replica.game != nil || p.world != nil && p.world.started
}

// deadline returns when tick is next due, or the zero time for never.
func (p *livePlayer) deadline() time.Time {
	if p.client == nil {
		return time.Time{}
	}
	return p.client.Deadline()
}

// tick does what is due at the deadline. Any error ends the game.
func (p *livePlayer) tick(now time.Time) error {
	p.client.Tick(now)
	if p.link.givenUp {
		return errSilent
	}
	p.steer(now)
	return nil
}

// steer chooses a direction once for each tick that a player would see, as the classic load does.
func (p *livePlayer) steer(now time.Time) {
	if p.world != nil && p.playing() {
		p.steerInWorld(now)
		return
	}
	if !p.playing() || p.client.Predicted() == nil || p.client.Predicted().Tick() == p.steeredAt {
		return
	}
	seen := p.client.Predicted()
	p.steeredAt = seen.Tick()
	snake := seen.Snake(p.snake)
	if snake.Fate != game.Playing || snake.Frozen > 0 || p.client.TurnPending() {
		return
	}
	rows, cols := seen.Size()
	turn, due := circleTurn(snake.Head, snake.Heading, rows, cols)
	if p.request.Mode.Shared() {
		var free [4]bool
		for way := range game.Direction(len(free)) {
			next := snake.Head.Step(way)
			free[way] = !seen.Blocked(next) && !p.client.Confirmed().Blocked(next) // only the second has the rivals
		}
		turn, due = arenaTurn(snake.Heading, free, seen.Tick())
	}
	if due {
		p.client.Turn(turn, now)
	}
}

// leave ends the game. Closing alone would have the server wait for a resume.
func (p *livePlayer) leave() {
	if p.client != nil {
		p.client.Leave()
	}
}

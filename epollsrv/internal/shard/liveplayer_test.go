package shard

import (
	"bytes"
	"crypto/ed25519"
	"slices"
	"time"

	"netsnake/epollsrv/internal/session"
	"netsnake/game"
	"netsnake/wire"
	"netsnake/wire/live"
)

// A livePlayer is a live.Client on a network, and a person who plays on what it shows.
type livePlayer struct {
	*live.Client // nil until the welcome
	route
	net     *network
	request wire.Message
	pipe    *pipe

	steer        func(*livePlayer) game.Direction // is asked once for each tick that is seen; nil to press nothing
	damage       func([]byte) []byte              // if not nil, changes what arrives
	checksBoard  bool
	stalledUntil time.Duration // the server's socket takes nothing before this

	seen    int           // the latest tick that has been shown
	pressAt time.Duration // when the key for it is pressed; 0 for none
	turns   []seenTurn

	joined          wire.Joined
	result          *wire.Result
	results         []wire.Result
	standings       wire.Standings
	goodbye         wire.Goodbye
	notice          wire.Notice
	roster          wire.Roster
	lastPause       wire.Pause
	bytes, segments int
	connections     int
	resets          int // of its window on a world
}

// A seenTurn is a key, and where the player saw the head on pressing it.
type seenTurn struct {
	head      game.Point
	direction game.Direction
}

func (n *network) join(request wire.Message, r route) *livePlayer {
	p := &livePlayer{net: n, route: r, request: request, checksBoard: true, seen: -1}
	n.players = append(n.players, p)
	p.Connect(words(wire.Greeting))
	return p
}

// Connect is part of live.Link. Its listener is a duel's, which starts no game of its own.
func (p *livePlayer) Connect(hello []byte) {
	n := p.net
	p.hangUp()
	p.pipe, p.connections = &pipe{player: p, session: n.Open(session.Listener{Mode: wire.Duel}, max(n.now, p.downUntil)+time.Minute)}, p.connections+1
	p.pipe.packets, p.pipe.session.Conn = live.NewDecoder(&p.pipe.received), int32(len(n.pipes))
	n.pipes = append(n.pipes, p.pipe)
	p.Send(hello)
}

// Send is part of live.Link.
func (p *livePlayer) Send(b []byte) {
	if p.pipe != nil && len(b) > 0 {
		p.net.transmit(&p.pipe.up, &p.route, segment{bytes: b})
	}
}

func (p *livePlayer) hangUp() {
	if p.pipe != nil {
		p.net.transmit(&p.pipe.up, &p.route, segment{})
		p.pipe = nil
	}
}

func (p *livePlayer) lose(err error) {
	p.hangUp()
	if p.Client != nil {
		p.Lost(err, p.net.clock())
	}
}

// reset loses whatever is on its way, and tells both ends.
func (p *livePlayer) reset() {
	if p.pipe != nil {
		p.pipe.up, p.pipe.down = nil, nil
		p.lose(errReset)
	}
}

// vanish loses whatever is on its way and all that follows, and tells nobody, as a change of address does.
func (p *livePlayer) vanish() {
	if p.pipe != nil {
		p.pipe.up, p.pipe.down, p.pipe = nil, nil, nil
	}
}

func (p *livePlayer) receive(packet live.Packet) {
	now := p.net.clock()
	if _, welcome := packet.Message.(wire.Welcome); welcome && p.Client == nil {
		options := live.Options{Plain: !p.encrypted && p.key == 0, NoLead: p.noLead, Losses: p.losses}
		if p.key != 0 {
			options.Key = keyOf(p.key)
		}
		p.Client = options.Start(p, p.request, now)
		return
	}
	if u, err := live.ParseUpdate(packet.Update); err == nil && len(u.Window) > 0 {
		p.resets += int(u.Window[0] & 1)
	}
	forCaller := p.Client != nil && p.Receive(packet, now)
	switch m := packet.Message.(type) {
	case wire.Joined:
		if !p.closed() {
			p.joined = m
		}
	case wire.Result:
		p.result, p.results = &m, append(p.results, m)
	case wire.Roster:
		p.roster = m
	case wire.Pause:
		if m.Paused {
			p.lastPause = m
		}
	case wire.Notice:
		p.notice = m
	case wire.Standings:
		p.standings = m
	case wire.Goodbye:
		if forCaller {
			p.goodbye = m
		}
	}
}

func (p *livePlayer) closed() bool { return p.Client != nil && p.Status().Connection == live.Closed }

func (p *livePlayer) snake() game.Snake {
	window, own := p.World()
	switch {
	case window == nil:
		return p.Predicted().Snake(p.joined.Snake)
	case len(own.Body) == 0:
		return game.Snake{Fate: game.Absent}
	}
	return game.Snake{Head: own.Head(), Heading: own.Heading, Length: len(own.Body), Frozen: p.Status().Countdown, Standing: own.Standing}
}

// shownTick is not ok before the first board.
func (p *livePlayer) shownTick() (tick int, delay time.Duration, ok bool) {
	if window, own := p.World(); window != nil {
		return window.Tick + own.Lead, window.Delay, true
	}
	if g := p.Predicted(); g != nil {
		return g.Tick(), p.joined.Speed.Scale(g.Delay()), true
	}
	return 0, 0, false
}

func (p *livePlayer) nextEvent() time.Duration {
	next := p.net.now + time.Hour
	if p.pressAt > 0 {
		next = p.pressAt
	}
	if p.Client != nil && !p.Deadline().IsZero() {
		next = min(next, p.net.now+p.Deadline().Sub(p.net.clock()))
	}
	return next
}

func (p *livePlayer) step() {
	n := p.net
	if p.Client == nil {
		return
	}
	p.Tick(n.clock())
	if p.pressAt > 0 && n.now >= p.pressAt {
		p.pressAt = 0
		p.press()
	}
	if tick, delay, ok := p.shownTick(); p.steer != nil && ok && p.joined.Snake >= 0 && tick != p.seen {
		if p.feignsLag {
			p.Send(live.Command{Op: live.OpSeen, Value: tick - 99}.Append(nil))
		}
		// A person presses at any time while the head stands on a cell.
		p.seen, p.pressAt = tick, n.now+1+time.Duration(n.Float64()*0.9*float64(delay))
	}
}

func (p *livePlayer) press() {
	if p.joined.Snake < 0 {
		return
	}
	if s := p.snake(); s.Fate == game.Playing && s.Frozen == 0 && !p.TurnPending() && p.steer != nil {
		if d := p.steer(p); p.Turn(d, p.net.clock()) {
			p.turns = append(p.turns, seenTurn{s.Head, d})
		}
	}
}

// hugWalls runs up to the last cell before a wall or a snake, and turns to the side with more room.
func hugWalls(p *livePlayer) game.Direction {
	s := p.snake()
	room := func(d game.Direction) (n int) {
		for at := s.Head.Step(d); n < 200 && !p.unsafe(at); at = at.Step(d) {
			n++
		}
		return n
	}
	left, right := (s.Heading+1)%4, (s.Heading+3)%4
	switch {
	case room(s.Heading) > 0 && p.net.IntN(6) > 0:
		return s.Heading
	case max(room(left), room(right)) == 0:
		return s.Heading
	case room(left) > room(right):
		return left
	}
	return right
}

// unsafe is true of a wall, the player's own body, and any cell beside a rival.
func (p *livePlayer) unsafe(at game.Point) bool {
	if window, own := p.World(); window != nil {
		return !window.Holds(at) || slices.Contains(own.Body, at) || slices.ContainsFunc(window.Snakes, func(s live.Snake) bool {
			return s.ID != own.ID && slices.ContainsFunc(s.Body, func(part game.Point) bool { return part.Distance(at) <= 1 })
		})
	}
	if p.Predicted().Blocked(at) {
		return true
	}
	for k := range p.Confirmed().Snakes() {
		for part := range p.Confirmed().Body(k) {
			if k != p.joined.Snake && part.Distance(at) <= 1 {
				return true
			}
		}
	}
	return false
}

func keyOf(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
}

package shard

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"netsnake/epollsrv/internal/codec"
	"netsnake/epollsrv/internal/room"
	"netsnake/epollsrv/internal/session"
	"netsnake/epollsrv/internal/store"
	"netsnake/wire"
	"netsnake/wire/live"
	"netsnake/wire/secure"
)

// A network is a shard, live clients and the links between them, all on one fake clock.
type network struct {
	*Shard
	*rand.Rand
	t       testing.TB
	now     time.Duration
	players []*livePlayer
	pipes   []*pipe
	scores  []store.Game
	key     *secure.ServerKey
	helper  *Shard

	frozenUntil time.Duration          // the server does nothing before this
	tap         func([]byte)           // if not nil, sees all that is sent either way, and may change it
	afterTick   func(*session.Session) // if not nil, is told of each session that a timer was for
	serveOther  func(*session.Session) // serves those with a negative Conn, which have no pipe
}

// A route is the quality of one player's way to the server.
type route struct {
	roundTrip time.Duration // each way varies by a tenth
	loss      float64       // of segments, each of which then has to be sent again
	wait      time.Duration // of each update, in the backlog of a large world
	downUntil time.Duration // nothing gets through before this
	origin    uint64

	losses    *live.Losses
	feignsLag bool
	encrypted bool
	key       byte // fills the seed of the player's, on an encrypted link; 0 for none
	noLead    bool
}

// A pipe is one TCP connection.
type pipe struct {
	player   *livePlayer
	up, down []segment
	session  *session.Session // nil once the server has closed its end
	decoder  codec.Decoder

	received bytes.Buffer
	packets  *live.Decoder
}

type segment struct {
	at       time.Duration
	lostOnce bool
	bytes    []byte // nil for the end of the stream
	replica  []byte // the server's board when it sent an update
}

func newNetwork(t testing.TB, seed uint64, changes ...func(*Config)) *network {
	c := &Config{Config: room.Config{Dialect: wire.DefaultDialect(), Delay: 150 * time.Millisecond, MinDelay: 80 * time.Millisecond, Seed: &seed, Today: sameDay}, Ranked: true}
	for _, change := range changes {
		change(c)
	}
	n := &network{Shard: New(c, 0), helper: New(c, 1), Rand: rand.New(rand.NewPCG(seed, 3)), t: t, key: secure.NewServerKey(secure.RandomKey(), true)}
	n.Offer = offerTo(n.helper)
	return n
}

func (n *network) clock() time.Time { return time.Unix(1e9, 0).Add(n.now) }

// transmit loses segments as Linux does: one is sent again when its timer runs out, or else a round trip and
// a quarter after a later one that got through. A queue is read from its front, so one that is lost holds up the rest.
func (n *network) transmit(queue *[]segment, r *route, s segment) {
	s.at += max(n.now, r.downUntil) + time.Duration(float64(r.roundTrip/2)*(0.9+0.2*n.Float64()))
	losses := 0
	for timeout := 200*time.Millisecond + r.roundTrip; n.Float64() < r.loss; timeout *= 2 {
		s.at += timeout
		losses++
	}
	s.lostOnce = losses == 1
	for i := range *queue {
		if earlier := &(*queue)[i]; earlier.lostOnce && losses == 0 {
			earlier.at = min(earlier.at, s.at+r.roundTrip*5/4)
		}
	}
	*queue = append(*queue, s)
	if n.tap != nil {
		n.tap(s.bytes)
	}
}

func (n *network) run(d time.Duration) {
	for end := n.now + d; n.now < end; {
		n.now = max(min(n.nextEvent(), end), n.now)
		n.step()
	}
}

func (n *network) nextEvent() time.Duration {
	server, ok := n.Deadline()
	if !ok {
		server = n.now + time.Hour
	}
	next := n.now + time.Hour
	for _, p := range n.pipes {
		if len(p.up) > 0 {
			server = min(server, p.up[0].at)
		}
		if len(p.down) > 0 {
			next = min(next, p.down[0].at)
		}
	}
	for _, p := range n.players {
		next = min(next, p.nextEvent())
	}
	return min(next, max(server, n.frozenUntil))
}

func (n *network) step() {
	if n.now >= n.frozenUntil {
		n.stepServer()
	}
	for _, p := range n.pipes {
		for ; len(p.down) > 0 && p.down[0].at <= n.now; p.down = p.down[1:] {
			n.deliver(p, p.down[0])
		}
	}
	for _, p := range n.players {
		p.step()
	}
}

// stepServer does what a loop does, whose clock counts whole milliseconds.
func (n *network) stepServer() {
	now := n.now.Truncate(time.Millisecond)
	for _, p := range n.pipes {
		for ; len(p.up) > 0 && p.up[0].at <= n.now; p.up = p.up[1:] {
			switch b := p.up[0].bytes; {
			case p.session == nil:
			case b == nil:
				n.closeServerEnd(p)
			case n.Input(p.session, &p.decoder, b, now, nil) != nil:
				n.closeServerEnd(p)
			default:
				n.advance(p)
			}
		}
	}
	for when, ok := n.Deadline(); ok && when <= now; when, ok = n.Deadline() {
		sessions := n.Tick(now).Sessions
		n.shareTick(sessions)
		for _, s := range sessions {
			if n.afterTick != nil {
				n.afterTick(s)
			}
			n.takeScore(s)
			if s.Conn < 0 {
				n.serveOther(s)
			} else if p := n.pipes[s.Conn]; p.session == s {
				n.advance(p)
			} else if s.Link() == session.Abandoned {
				n.Close(s)
			}
		}
	}
}

// shareTick has another shard help to encode a world's tick, as another loop's does.
func (n *network) shareTick(sessions []*session.Session) {
	ready := slices.DeleteFunc(slices.Clone(sessions), func(s *session.Session) bool {
		return s.Conn < 0 || n.pipes[s.Conn].session != s || n.now < n.pipes[s.Conn].player.stalledUntil
	})
	if len(ready) < 2 {
		return
	}
	sent := serveAll(n.Shard, ready)
	for i, s := range ready {
		n.sendDown(n.pipes[s.Conn], sent[i], true)
	}
}

func (n *network) takeScore(s *session.Session) {
	games, number := s.TakeGames()
	for _, game := range games {
		n.scores = append(n.scores, game)
		n.Rank(s, number, store.Outcome{Rank: len(n.scores)})
	}
}

func (n *network) advance(p *pipe) {
	now := n.now.Truncate(time.Millisecond)
	if s := p.session; s.State == session.Handshaking {
		handshake := n.StartHandshake(s)
		handshake.Answer(n.key)
		n.FinishHandshake(s, handshake)
	}
	if s := p.session; s.State == session.Checking { // any key counts as proved
		s.Prove()
		n.Identify(s, wire.NameFree)
	}
	switch s := p.session; {
	case s.State != session.Seeking:
	case s.Request.Resume == nil:
		n.Enter(s, p.player.origin, now)
	default:
		if resumed := n.FindResumable(s); resumed != nil {
			n.Resume(resumed, s, now)
			n.pipes[resumed.Conn].session = nil
			p.session, resumed.Conn = resumed, int32(slices.Index(n.pipes, p))
		}
	}
	s := p.session
	n.takeScore(s)
	if s.Link() != session.Attached {
		n.closeServerEnd(p)
		return
	}
	if n.now < p.player.stalledUntil {
		return
	}
	out, hasUpdate := n.Output(s)
	n.sendDown(p, out, hasUpdate)
	if s.Ending != nil && s.Ending.Panic != "" {
		n.t.Fatal(s.Ending.Panic)
	}
}

func (n *network) closeServerEnd(p *pipe) {
	s := p.session
	p.session = nil
	n.transmit(&p.down, &p.player.route, segment{})
	if s.Link() != session.Detached && !n.Detach(s, n.now.Truncate(time.Millisecond)) {
		n.End(s, wire.Goodbye{Reason: wire.Left})
		n.takeScore(s)
		n.Close(s)
	}
}

func (n *network) deliver(p *pipe, s segment) {
	player := p.player
	if player.pipe != p {
		return
	}
	if s.bytes == nil {
		player.lose(io.EOF)
		return
	}
	if player.damage != nil {
		s.bytes, s.replica = player.damage(s.bytes), nil
	}
	left := player.closed()
	player.bytes, player.segments = player.bytes+len(s.bytes), player.segments+1
	for p.received.Write(s.bytes); p.received.Len()+p.packets.Buffered() > 0; {
		packet, err := p.packets.Receive()
		if err != nil {
			player.lose(err)
			return
		}
		player.receive(packet)
	}
	if s.replica != nil && player.checksBoard && !left && !bytes.Equal(player.board(), s.replica) {
		n.t.Fatalf("at %v the client's confirmed board is\n%q, and the server's was\n%q", n.now, player.board(), s.replica)
	}
}

var errReset = errors.New("connection reset")

// restart replaces the server's state with what it has written out.
func (n *network) restart() {
	ids := map[*pipe]int32{}
	for _, p := range n.pipes {
		if p.session != nil {
			ids[p] = p.session.ID
		}
	}
	n.Shard = reload(n.t, n.Shard)
	n.Offer = offerTo(n.helper)
	for p, id := range ids {
		p.session = n.sessions.At(id)
	}
}

func (n *network) sendDown(p *pipe, out []byte, hasUpdate bool) {
	if s := p.session; len(out) > 0 {
		sent := segment{at: p.player.wait, bytes: bytes.Clone(out)}
		if hasUpdate && s.Live != nil && p.player.checksBoard {
			sent.replica = serverBoard(s.Seat())
		}
		n.transmit(&p.down, &p.player.route, sent)
	}
}

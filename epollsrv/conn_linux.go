package epollsrv

import (
	"log/slog"
	"net/netip"
	"time"

	"netsnake/epollsrv/internal/match"
	"netsnake/epollsrv/internal/places"
	"netsnake/epollsrv/internal/poller"
	"netsnake/epollsrv/internal/socket"
	"netsnake/wire"
)

// greetingWait is how long a refused client has to greet, and so learn why.
const greetingWait = 500 * time.Millisecond

var refusals = map[places.Refusal]wire.Goodbye{
	places.Full:        {Reason: wire.Full, Text: "the server is full"},
	places.AddressFull: {Reason: wire.Full, Text: "too many players are connected from your address"},
}

// A conn's state only ever moves down this list.
type state uint8

const (
	refusing state = iota // waiting to say no; it is never playing
	playing
	finishing // the match is over, and its last bytes are going out
	lingering // they have gone, and the client has yet to close
)

// A conn is one client. Only its loop touches it.
type conn struct {
	match match.Match
	peer  netip.AddrPort
	token poller.Token

	unsent   []byte        // the rest of one Output: at most one frame and a few messages, or the scores
	patience time.Duration // when a stalled or lingering conn is dropped
	paidBy   time.Duration // when its input so far would have ended, at the highest rate allowed

	sock     socket.Conn
	watching poller.Ready
	ticket   places.Ticket
	state    state
	lingers  uint8 // how often its lingering has been renewed
	peerDone bool  // it has closed its side
	muted    bool  // its input came too fast, and has to wait
	flooded  bool  // it has been muted before
}

// admit starts a match for a new socket.
func (l *loop) admit(a arrival) {
	c := &conn{peer: a.peer, sock: a.sock, ticket: a.ticket, watching: poller.Read, patience: never}
	switch a.ticket {
	case places.Place:
		c.match, c.state = match.New(l.matches, a.mode, l.now), playing
		l.log.Log(slog.LevelInfo, "connected", client(c.peer), slog.Int64("online", l.counts.players.Add(1)))
	case places.Waiting:
		c.match = match.Refuse(l.matches, refusals[a.refusal], l.now+greetingWait)
	default:
		c.match = match.Refuse(l.matches, refusals[a.refusal], l.now)
	}
	l.counts.connections.Add(1)
	if l.attach(c) {
		l.advance(c)
	}
}

// attach makes c this loop's, or else drops it.
func (l *loop) attach(c *conn) bool {
	l.conns.add(c)
	err := l.poller.Add(int(c.sock), c.token, c.watching)
	if err != nil {
		l.drop(c, err.Error())
	}
	return err == nil
}

func (l *loop) detach(c *conn) {
	l.timers.Cancel(c.token.Slot)
	l.poller.Remove(int(c.sock))
	l.conns.remove(c)
}

// ready handles an event on c's socket.
func (l *loop) ready(c *conn, ready poller.Ready) {
	var err error
	if ready&poller.Read != 0 && !c.peerDone {
		err = l.read(c)
	}
	if ready&poller.Write != 0 && c.unsent != nil && err == nil {
		err = l.write(c, c.unsent)
	}
	if err != nil {
		l.drop(c, err.Error())
		return
	}
	l.advance(c)
}

// due handles c's timer. exact is l.now before it was rounded.
func (l *loop) due(c *conn, exact time.Duration) {
	if l.now >= l.closeBy || l.now >= c.patience && !l.renewPatience(c) {
		l.giveUp(c)
		return
	}
	c.muted = c.muted && l.now < c.heardAgain()
	if l.poller.Crowded() && !c.muted && !c.peerDone { // a key that came in time may not have had its turn
		if err := l.read(c); err != nil {
			l.drop(c, err.Error())
			return
		}
	}

	deadline := c.match.Deadline()
	move := c.match.Tick(l.now)
	if move.Made {
		l.ticks.tick(exact - deadline)
	}
	if move.Skipped {
		l.ticks.skipped.Add(1)
	}
	l.advance(c)
}

// advance follows everything that happens to c. It sends what is owed, and
// then either closes c, hands it to another loop, or sets what it waits for next.
func (l *loop) advance(c *conn) {
	if request, watching, seeks := c.match.Seeking(); seeks && l.route(c, l.home(request, watching)) {
		return
	}
	err := l.flush(c)
	if err == nil && c.state == lingering && c.peerDone {
		l.release(c)
		return
	}
	if err == nil {
		err = l.watch(c)
	}
	if err != nil {
		l.drop(c, err.Error())
		return
	}

	next := min(c.patience, l.closeBy)
	if !c.match.Over() {
		next = min(next, c.match.Deadline())
	}
	if c.muted {
		next = min(next, c.heardAgain())
	}
	l.timers.Set(c.token.Slot, next)
}

// watch asks only for events that c can use up: epoll repeats the others for ever.
func (l *loop) watch(c *conn) error {
	var want poller.Ready
	if !c.peerDone && !c.muted {
		want |= poller.Read
	}
	if c.unsent != nil {
		want |= poller.Write
	}
	if want == c.watching {
		return nil
	}
	c.watching = want
	return l.poller.Modify(int(c.sock), c.token, want)
}

// finish passes on the score of a game that has just ended. If the match has ended
// too, it takes c out of play and logs why.
func (l *loop) finish(c *conn) {
	if table, entry, ok := c.match.Claim(); ok {
		score := Score{Table: table, Name: entry.Name, Points: entry.Score}
		l.keeper.submit(&claim{Score: score, loop: l, token: c.token})
	}
	was := c.state
	if was >= finishing || !c.match.Over() {
		return
	}
	// This comes before the game over is sent, so that the client can come straight back.
	c.state, c.ticket = finishing, l.places.Finish(c.ticket, c.peer.Addr())
	if was == refusing {
		return
	}
	if c.match.Ending().Reason == wire.Invalid {
		l.counts.badMessages.Add(1)
	}
	l.logEnding(c, l.counts.players.Add(-1))
}

func (c *conn) endForShutdown() { c.match.End(wire.Stopping, "the server stopped") }

// drop closes c with no more ado.
func (l *loop) drop(c *conn, cause string) {
	c.match.End(wire.Left, cause)
	l.finish(c)
	l.release(c)
}

func (l *loop) release(c *conn) {
	if crash := c.match.Ending().Panic; crash != "" { // counted last, since even encoding the ending can panic
		l.counts.panics.Add(1)
		l.log.Log(slog.LevelError, "a match panicked", client(c.peer), slog.String("panic", crash))
	}
	l.detach(c)
	c.sock.Close()
	l.places.Return(c.ticket, c.peer.Addr())
	l.counts.connections.Add(-1)
}

package live

import (
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// timerSlack is lateness that never counts as a stall.
const timerSlack = 2 * time.Millisecond

// After a stall this long the player gets a countdown, which also clears the time lost.
const longStall = time.Second

// A soloState is what the server has been told of a solo game's pause.
type soloState uint8

const (
	starting soloState = iota // its countdown has yet to arrive
	running
	pausing
	paused
)

// A soloClock runs a solo game. The client's own clock moves the snake, and the server
// trails it: it plays a tick only once the client has committed that.
type soloClock struct {
	state       soloState
	pauseWanted bool      // by the player; a resumed session also pauses, to get a countdown
	firstTickAt time.Time // the end of the latest countdown
	nextTickAt  time.Time
	committed   int
	allowance   wire.Pause // see Status
}

func (s *soloClock) pause() Pause {
	switch {
	case !s.pauseWanted:
		return NotPaused
	case s.state == paused:
		return Paused
	}
	return Pausing
}

// startCountdown counts from when the server's arrives, so the client is never ahead of the server's clock.
func (s *soloClock) startCountdown(now time.Time) {
	if s.state == starting {
		s.firstTickAt = now.Add(wire.CountdownFrom * wire.CountdownStep)
		s.state = running
		if s.nextTickAt.Before(s.firstTickAt) { // a pause does not shorten a long delay
			s.nextTickAt = s.firstTickAt
		}
	}
}

func (s *soloClock) countdown(now time.Time) int {
	if left := s.firstTickAt.Sub(now); s.state == running && left > 0 {
		return int((left + wire.CountdownStep - 1) / wire.CountdownStep)
	}
	return 0
}

func (c *Client) soloMoves() bool {
	return c.solo.state == running && c.board.playing() && c.board.predictsOn() && !c.board.mayCrashUnseen()
}

func (c *Client) soloDeadline() time.Time {
	if !c.soloMoves() {
		return time.Time{}
	}
	if count := c.solo.countdown(c.now); count > 0 {
		return c.solo.firstTickAt.Add(-time.Duration(count-1) * wire.CountdownStep)
	}
	return c.solo.nextTickAt
}

func (c *Client) tickSolo() {
	s, b := &c.solo, &c.board
	if !c.soloMoves() || c.now.Before(s.nextTickAt) {
		return
	}
	if c.now.Sub(s.nextTickAt) >= longStall {
		c.countDownAgain()
		return
	}
	b.advanceTo(b.tick + 1)
	if c.now.Sub(s.nextTickAt) > max(c.delay()/2, timerSlack) { // nobody could steer a burst of catch-up moves
		s.nextTickAt = c.now
	}
	s.nextTickAt = s.nextTickAt.Add(c.delay())

	if b.applied > 0 && b.turns[b.applied-1].Tick == b.tick {
		s.committed = b.tick
		c.send(b.turns[b.applied-1].Command())
	}
	c.commitIfAnswerIsDue()
}

// commitIfAnswerIsDue has the server catch up after a meal or a crash, since only it can say what follows.
func (c *Client) commitIfAnswerIsDue() {
	if b := &c.board; c.solo.committed < b.tick && (b.crashing || b.mealTick > c.solo.committed) {
		c.solo.committed = b.tick
		c.send(Command{OpCommit, b.tick})
	}
}

// appendCommit commits the tick that the player sees, unless that has been done.
func (c *Client) appendCommit(b []byte) []byte {
	if c.shared || c.solo.state != running || c.solo.committed >= c.board.tick {
		return b
	}
	c.solo.committed = c.board.tick
	return Command{OpCommit, c.board.tick}.Append(b)
}

// Unconfirmed returns the events that take a solo game from Confirmed to Predicted: the
// moves that the player has seen, and that the server has yet to report. A shared game has none.
func (c *Client) Unconfirmed() (events Events) {
	b := &c.board
	if c.shared || !b.playing() {
		return nil
	}
	for g, turns := b.confirmed.guess(b.own), b.turns; g.Tick() < b.predicted.Tick() && g.Snake(b.own).Fate == game.Playing; g.Step() {
		if len(turns) > 0 && turns[0].Tick <= g.Tick()+1 {
			if d := turns[0].Direction; g.Turn(b.own, d) {
				events.Add(game.Event{Kind: game.EventTurn, Snake: b.own, Heading: d})
			}
			turns = turns[1:]
		}
		events.Add(game.Event{Kind: game.EventStep})
	}
	return events
}

func (c *Client) afterSoloUpdate(o outcome) {
	if c.board.own < 0 {
		return
	}
	looked := c.board.predicted.Snake(c.board.own).Length
	c.board.predict()
	switch {
	case c.solo.state == running && c.soloMoves() && c.board.predicted.Snake(c.board.own).Length != looked && c.board.inDanger():
		c.countDownAgain()
	case c.solo.state == running:
		c.commitIfAnswerIsDue()
	case o.restarted: // tell the server again what it has not confirmed
		c.dropQueuedTurns()
		var b []byte
		for _, turn := range c.board.turns {
			b = turn.Command().Append(b)
		}
		c.solo.committed = c.board.tick
		c.requestPause(Command{OpCommit, c.board.tick}.Append(b))
	}
}

// countDownAgain pauses the game with no wish of the player's, so it goes on with a countdown as soon as the server has answered.
func (c *Client) countDownAgain() {
	c.dropQueuedTurns()
	c.requestPause(c.appendCommit(nil))
}

// SetPaused pauses or resumes a solo game. The snake stops at once, on the cell where the player sees it.
func (c *Client) SetPaused(wanted bool, now time.Time) {
	if c.shared || c.conn.state == Joining || c.conn.state == Closed {
		return
	}
	c.now, c.solo.pauseWanted = now, wanted
	if wanted {
		c.dropQueuedTurns()
	}
	c.reconcilePause()
}

func (c *Client) dropQueuedTurns() {
	b := &c.board
	b.turns = slices.DeleteFunc(b.turns, func(t Turn) bool { return t.Tick > b.tick })
}

// reconcilePause asks the server for what the player wants, unless it has yet to answer the last request.
func (c *Client) reconcilePause() {
	switch s := &c.solo; {
	case c.conn.state != Good:
	case s.pauseWanted && (s.state == running || s.state == starting):
		c.requestPause(c.appendCommit(nil))
	case !s.pauseWanted && s.state == paused:
		s.state = starting
		c.channel.sendMessage(wire.Pause{})
	}
}

func (c *Client) requestPause(commands []byte) {
	c.solo.state = pausing
	c.channel.send(wire.AppendMessage(commands, wire.Pause{Paused: true}))
}

func (c *Client) receivePause(m wire.Pause) {
	if m.Paused && c.solo.state == pausing {
		c.solo.state, c.solo.allowance = paused, m
		c.reconcilePause()
	}
}

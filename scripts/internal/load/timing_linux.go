package load

import (
	"time"

	"netsnake/game"
)

// A timing sets the arrival of one game's moves against the delays that they promised.
type timing struct {
	due     time.Time     // when the next move should arrive
	delay   time.Duration // that the latest one promised
	untimed int           // the moves in the read that is being consumed

	since, until time.Time     // when the first move since the last reset arrived, and the latest
	errorSum     time.Duration // of the intervals between those
}

func (t *timing) addMove(delay time.Duration) {
	t.due, t.delay = t.due.Add(delay), delay
	t.untimed++
}

// endRead times the moves of a read. The kernel keeps one timestamp for each, so moves that were read together make one long interval.
func (t *timing) endRead(arrived time.Time, st *stats) {
	if t.untimed == 0 {
		return
	}
	st.Bunched += t.untimed - 1
	if late := arrived.Sub(t.due) + t.delay; t.since.IsZero() {
		t.since = arrived
	} else {
		st.addInterval(late)
		t.errorSum += late
	}
	t.until, t.due, t.untimed = arrived, arrived.Add(t.delay), 0
}

// drift is how much faster or slower than its delays the game has run, as a fraction.
func (t *timing) drift() (fraction float64, known bool) {
	promised := t.until.Sub(t.since) - t.errorSum
	return t.errorSum.Abs().Seconds() / promised.Seconds(), !t.since.IsZero() && promised > 0
}

// A pace sets a world's ticks against the clock, by when each first reached a player.
type pace struct {
	firstTick, lastTick int
	firstAt, lastAt     time.Time
	delay               time.Duration
}

func (p *pace) add(tick int, at time.Time, delay time.Duration) {
	switch {
	case p.delay == 0: // others may have had this tick before the count began, so it starts with the next
		*p = pace{firstTick: tick + 1, lastTick: tick, delay: delay}
	case tick > p.lastTick, tick == p.lastTick && at.Before(p.lastAt):
		p.lastTick, p.lastAt = tick, at
		if p.firstAt.IsZero() || tick == p.firstTick {
			p.firstTick, p.firstAt = tick, at
		}
	}
}

// result returns how many ticks have been timed, and how much longer they took than they should have.
func (p *pace) result() (ticks int, behind time.Duration) {
	ticks = max(p.lastTick-p.firstTick, 0)
	return ticks, p.lastAt.Sub(p.firstAt) - time.Duration(ticks)*p.delay
}

// A turn is a change of direction on one cell and tick.
type turn struct {
	tick      int
	from      game.Point
	direction game.Direction
}

// A turnLog checks that the server makes each turn where the player saw the head when it chose.
type turnLog struct {
	sent []turn // those whose tick has yet to be confirmed
	tick int    // the latest that has been
	head game.Point
}

// confirm takes in a tick after which the snake is on the board.
func (l *turnLog) confirm(tick int, head game.Point, heading game.Direction, st *stats) {
	for ; len(l.sent) > 0 && l.sent[0].tick <= tick; l.sent = l.sent[1:] {
		st.Turns++
		if l.sent[0] == (turn{tick, l.head, heading}) {
			st.Landed++
		}
	}
	l.tick, l.head = tick, head
}

// crash takes in the fatal move. Turns for cells that the snake never reached do not count.
func (l *turnLog) crash(heading game.Direction, st *stats) {
	l.confirm(l.tick+1, l.head, heading, st)
	l.sent = nil
}

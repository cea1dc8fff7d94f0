// Package load owns the load generator: clients that play real games, solo or in
// arenas, check every frame, and time its arrival. On the live stream they check
// every event and checksum instead.
//
// It knows nothing of which server it plays on.
package load

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

// circleSide is the side of the square that a snake goes round, in cells. It gives a key on
// every third move, about as often as a quick player presses one, and room for nine meals.
const circleSide = 4

var errRefused = errors.New("refused")

// A player is the client side of one game: bytes and their time of arrival go in, and keys come out.
type player struct {
	partial []byte // the start of a frame
	last    frameInfo
	frames  int
	heading game.Direction
	steered bool // a key has gone out since the heading last changed

	arena, greeted, welcomed bool
	moves, steeredAt         int // in an arena: moves so far, and the move at which it last chose a direction

	due      time.Duration // when the next frame should arrive
	arrived  time.Duration // when the last timed frame arrived
	since    time.Duration // when the first timed frame since the last reset arrived, or 0
	errorSum time.Duration // the sum of the interval errors since then
}

// consume parses b, whose last byte arrived at the given time. Any error ends the game.
func (p *player) consume(d *wire.Dialect, b []byte, arrived time.Duration, st *stats) error {
	if len(p.partial) > 0 {
		b = append(p.partial, b...)
	}
	before, due := p.frames, p.due
	for len(b) >= wordSize {
		length := word(b)
		if err := p.checkLength(d, length); err != nil {
			return err
		}
		size := wordSize + int(max(length, -length))
		if len(b) < size {
			break
		}
		body := b[wordSize:size]
		b = b[size:]
		p.welcomed = p.welcomed || length < 0
		if length < 0 || p.arena && !p.welcomed {
			continue
		}
		s, err := parseFrame(d, body, p.arena)
		if err == nil {
			err = p.checkFrame(s, st)
		}
		if err != nil {
			return err
		}
		due = p.due
		p.due += s.delay
	}
	p.partial = bytes.Clone(b)

	// The kernel keeps one timestamp for each read. Frames that were read together
	// therefore make one long interval.
	if p.frames > before {
		st.Bunched += p.frames - before - 1
		switch {
		case p.arena && p.frames == 1: // it comes on joining, between the room's ticks
		case p.since == 0:
			p.since = arrived
		default:
			st.addInterval(arrived - due)
			p.errorSum += arrived - due
		}
		p.arrived, p.due = arrived, arrived+p.last.delay
	}
	return nil
}

func (p *player) checkLength(d *wire.Dialect, length int32) error {
	switch {
	case length == wire.GameOver && p.frames == 0:
		return errRefused
	case length == wire.GameOver:
		return wire.ErrGameOver
	case length < 0 && p.arena: // a message
	case int(length) != d.FrameLength():
		return fmt.Errorf("a frame's length is %d, not %d", length, d.FrameLength())
	}
	return nil
}

// checkFrame checks a frame against the one before.
func (p *player) checkFrame(s frameInfo, st *stats) error {
	last := p.last
	p.last = s
	st.Moves++
	p.frames++
	if p.frames == 1 {
		p.heading = game.Right
		return nil
	}
	if p.arena {
		return p.checkArenaFrame(last, s, st)
	}
	if s.score < last.score || s.solids < last.solids || s.ate != (s.score > last.score) || s.ate != (s.solids > last.solids) {
		return errors.New("a frame's score, length and ate flag disagree")
	}
	p.recordMove(last, s, st)
	return nil
}

func (p *player) recordMove(last, s frameInfo, st *stats) {
	for d := range game.Right + 1 {
		if last.head.Step(d) == s.head {
			p.heading, p.steered = d, p.steered && d == p.heading
			return
		}
	}
	st.Jumps++
}

// steer returns the turn, if one is due.
func (p *player) steer(d *wire.Dialect) (turn game.Direction, due bool) {
	if p.arena {
		return p.steerInArena()
	}
	height, width := d.Orient(d.Rows, d.Cols)
	turn, due = circleTurn(p.last.head, p.heading, height, width)
	due = due && p.frames > 0 && !p.steered
	p.steered = p.steered || due
	return turn, due
}

// circleTurn returns the turn, if one is due, that keeps a snake going clockwise
// round the middle of the board. It goes by position, so a late key only makes
// one lap wider.
func circleTurn(head game.Point, heading game.Direction, height, width int) (turn game.Direction, due bool) {
	row, col := head.Row-(height-circleSide)/2, head.Col-(width-circleSide)/2
	switch heading {
	case game.Right:
		return game.Down, col >= circleSide-1
	case game.Down:
		return game.Left, row >= circleSide-1
	case game.Left:
		return game.Up, col <= 0
	}
	return game.Right, row <= 0
}

// drift is how much faster or slower than its delays the game has run, as a fraction.
func (p *player) drift() (fraction float64, known bool) {
	promised := p.arrived - p.since - p.errorSum
	return p.errorSum.Abs().Seconds() / promised.Seconds(), p.since != 0 && promised > 0
}

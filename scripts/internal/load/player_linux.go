// Package load owns a crowd of clients that play real games, solo or in arenas,
// check every frame, and time its arrival.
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

// circleSide gives a key on every third move, about as often as a quick player
// presses one, and room for nine meals.
const circleSide = 4

var errRefused = errors.New("refused")

// A player is one game: bytes and their time of arrival go in, and keys come out.
type player struct {
	partial []byte // the start of a frame
	last    sight
	frames  int
	heading game.Direction
	steered bool // a key has gone out since the heading last changed

	arena, greeted, welcomed bool
	moves, dodged            int // in an arena: how many it has made, and after which it last chose a way

	due      time.Duration // the next frame, by the delays since the last timed one
	arrived  time.Duration // the last timed frame
	since    time.Duration // the first timed frame of this tally, or 0
	errorSum time.Duration // of the intervals since then
}

// take reads b, whose last byte arrived at the given time. Any error ends the game.
func (p *player) take(d *wire.Dialect, b []byte, arrived time.Duration, t *tally) error {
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
		s, err := look(d, body, p.arena)
		if err == nil {
			err = p.follow(s, t)
		}
		if err != nil {
			return err
		}
		due = p.due
		p.due += s.delay
	}
	p.partial = bytes.Clone(b)

	// The kernel keeps one stamp for a read. Frames that were read together
	// therefore make one long interval.
	if p.frames > before {
		t.Bunched += p.frames - before - 1
		switch {
		case p.arena && p.frames == 1: // it comes on joining, between the room's ticks
		case p.since == 0:
			p.since = arrived
		default:
			t.addInterval(arrived - due)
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

// follow checks a frame against the one before.
func (p *player) follow(s sight, t *tally) error {
	last := p.last
	p.last = s
	t.Frames++
	p.frames++
	if p.frames == 1 {
		p.heading = game.Right
		return nil
	}
	if p.arena {
		return p.followInArena(last, s, t)
	}
	if s.score < last.score || s.solids < last.solids || s.ate != (s.score > last.score) || s.ate != (s.solids > last.solids) {
		return errors.New("a frame's score, length and ate flag disagree")
	}
	p.noteMove(last, s, t)
	return nil
}

func (p *player) noteMove(last, s sight, t *tally) {
	for d := range game.Right + 1 {
		if last.head.Step(d) == s.head {
			p.heading, p.steered = d, p.steered && d == p.heading
			return
		}
	}
	t.Jumps++
}

// steer returns the turn, if one is due, that keeps the snake going clockwise
// round the middle of the board. It goes by position, so a late key only makes
// one lap wider.
func (p *player) steer(d *wire.Dialect) (turn game.Direction, due bool) {
	if p.arena {
		return p.dodge()
	}
	height, width := d.Orient(d.Rows, d.Cols)
	row, col := p.last.head.Row-(height-circleSide)/2, p.last.head.Col-(width-circleSide)/2
	switch p.heading {
	case game.Right:
		turn, due = game.Down, col >= circleSide-1
	case game.Down:
		turn, due = game.Left, row >= circleSide-1
	case game.Left:
		turn, due = game.Up, col <= 0
	case game.Up:
		turn, due = game.Right, row <= 0
	}
	due = due && p.frames > 0 && !p.steered
	p.steered = p.steered || due
	return turn, due
}

// drift is how much faster or slower than its delays the game has run, as a fraction.
func (p *player) drift() (fraction float64, known bool) {
	promised := p.arrived - p.since - p.errorSum
	return p.errorSum.Abs().Seconds() / promised.Seconds(), p.since != 0 && promised > 0
}

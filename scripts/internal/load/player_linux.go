// Package load owns a crowd of clients that play real games, solo or in arenas,
// check every frame, and time its arrival.
//
// It knows nothing of which server it plays on.
package load

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"netsnake/game"
	"netsnake/wire"
)

const wordSize = 4

// circleSide gives a key on every third move, about as often as a quick player
// presses one, and room for nine meals.
const circleSide = 4

// Most of a map is blank, and is passed over this much at a time.
var blank [32 * wordSize]byte

var errRefused = errors.New("refused")

// A sight is what one frame shows.
type sight struct {
	head   game.Point
	delay  time.Duration
	score  int32
	solids int
	placed bool    // it has a head
	free   [4]bool // the cells beside that
	ate    bool
}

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
		if p.welcomed = p.welcomed || length < 0; length < 0 || p.arena && !p.welcomed {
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

// look checks a frame by itself. It reads it in place, where wire.Decoder
// would make 150 MB of garbage a second.
func look(d *wire.Dialect, frame []byte, arena bool) (s sight, err error) {
	cells, trailer := frame[:d.Rows*d.Cols*wordSize], frame[d.Rows*d.Cols*wordSize:]
	x, y := int(word(trailer)), int(word(trailer[4:]))
	s.head.Row, s.head.Col = d.Orient(x, y)
	s.score, s.delay, s.ate = word(trailer[8:]), time.Duration(word(trailer[12:]))*time.Millisecond, trailer[16] != 0

	var foods int
	if arena {
		foods = bytes.Count(cells, []byte{wire.Food}) // no snake's value has that byte
	} else {
		foods, s.solids = count(cells)
	}
	holds := func(p game.Point, solid bool) bool {
		x, y := d.Orient(p.Row, p.Col)
		return x >= 0 && x < d.Rows && y >= 0 && y < d.Cols && wire.IsSolid(word(cells[(x*d.Cols+y)*wordSize:])) == solid
	}
	for way := range game.Direction(len(s.free)) {
		s.free[way] = arena && holds(s.head.Step(way), false)
	}
	switch s.placed = x != -1 || y != -1; {
	case (s.placed || !arena) && !holds(s.head, true):
		return s, errors.New("a frame's head is not on a snake")
	case !arena && foods != 1:
		return s, errors.New("a frame does not show one food")
	case arena && foods != 3:
		return s, errors.New("a frame does not show three foods")
	case s.delay <= 0:
		return s, errors.New("a frame has no delay")
	}
	return s, nil
}

func count(cells []byte) (foods, solids int) {
	for chunk := range slices.Chunk(cells, len(blank)) {
		if bytes.Equal(chunk, blank[:len(chunk)]) {
			continue
		}
		for ; len(chunk) > 0; chunk = chunk[wordSize:] {
			if cell := word(chunk); cell == wire.Food {
				foods++
			} else if cell != wire.Empty {
				solids++
			}
		}
	}
	return foods, solids
}

// follow checks a frame against the one before.
func (p *player) follow(s sight, t *tally) error {
	last := p.last
	p.last = s
	t.Frames++
	if p.frames++; p.frames == 1 {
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
	if due = due && p.frames > 0 && !p.steered; due {
		p.steered = true
	}
	return turn, due
}

// drift is how much faster or slower than its delays the game has run, as a fraction.
func (p *player) drift() (fraction float64, known bool) {
	promised := p.arrived - p.since - p.errorSum
	return p.errorSum.Abs().Seconds() / promised.Seconds(), p.since != 0 && promised > 0
}

func word(b []byte) int32 { return int32(binary.LittleEndian.Uint32(b)) }

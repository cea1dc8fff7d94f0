package load

import (
	"errors"
	"strconv"

	"netsnake/game"
	"netsnake/wire"
)

// hello asks for the room that player n of the crowd belongs in.
func hello(n, perRoom int) []byte {
	return wire.AppendMessage(wire.AppendWord(nil, wire.Greeting), wire.Join{Mode: wire.Arena, Room: "load " + strconv.Itoa(n/perRoom), Bot: true})
}

// followInArena is follow where a snake starts late, and is one of several.
func (p *player) followInArena(last, s sight, t *tally) error {
	if s.score < last.score || s.ate != (s.score > last.score) {
		return errors.New("a frame's score and ate flag disagree")
	}
	if last.placed && last.head != s.head {
		p.moves++
		p.noteMove(last, s, t)
	}
	return nil
}

// dodge goes round in circles, as a solo player does, unless something is in the way.
func (p *player) dodge() (turn game.Direction, due bool) {
	if p.moves == 0 || p.dodged == p.moves {
		return 0, false
	}
	p.dodged = p.moves
	clockwise, other := (p.heading+3)%4, (p.heading+1)%4 // the directions are numbered anticlockwise
	switch free := p.last.free; {
	case free[p.heading] && (p.moves%(circleSide-1) != 0 || !free[clockwise]):
		return 0, false
	case free[clockwise]:
		return clockwise, true
	}
	return other, true
}

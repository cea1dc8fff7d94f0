package load

import (
	"errors"
	"strconv"

	"netsnake/game"
	"netsnake/wire"
)

// joinRequest returns the greeting and the Join message that put player n in its room.
func joinRequest(n, perRoom int) []byte {
	return wire.AppendMessage(wire.AppendWord(nil, wire.Greeting), wire.Join{Mode: wire.Arena, Room: "load " + strconv.Itoa(n/perRoom), Bot: true})
}

// checkArenaFrame is checkFrame for an arena, where the board holds other snakes
// and ours is missing until it spawns.
func (p *player) checkArenaFrame(last, s frameInfo, st *stats) error {
	if s.score < last.score || s.ate != (s.score > last.score) {
		return errors.New("a frame's score and ate flag disagree")
	}
	if last.spawned && last.head != s.head {
		p.moves++
		p.recordMove(last, s, st)
	}
	return nil
}

// steerInArena circles as a solo player does, but turns away from obstacles.
func (p *player) steerInArena() (turn game.Direction, due bool) {
	if p.moves == 0 || p.steeredAt == p.moves {
		return 0, false
	}
	p.steeredAt = p.moves
	clockwise, other := (p.heading+3)%4, (p.heading+1)%4 // the directions are numbered anticlockwise
	switch free := p.last.free; {
	case free[p.heading] && (p.moves%(circleSide-1) != 0 || !free[clockwise]):
		return 0, false
	case free[clockwise]:
		return clockwise, true
	}
	return other, true
}

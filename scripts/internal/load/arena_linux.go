package load

import (
	"errors"
	"strconv"

	"netsnake/game"
	"netsnake/wire"
)

// arenaRequest puts player n in its room.
func arenaRequest(n, perRoom int) wire.Join {
	return wire.Join{Mode: wire.Arena, Room: "load " + strconv.Itoa(n/perRoom), Bot: true}
}

// joinRequest returns the greeting, followed by that request.
func joinRequest(n, perRoom int) []byte {
	return wire.AppendMessage(wire.AppendWord(nil, wire.Greeting), arenaRequest(n, perRoom))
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

// steerInArena chooses a direction once for each move.
func (p *player) steerInArena() (turn game.Direction, due bool) {
	if p.moves == 0 || p.steeredAt == p.moves {
		return 0, false
	}
	p.steeredAt = p.moves
	return arenaTurn(p.heading, p.last.free, p.moves)
}

// arenaTurn circles as a solo player does, but turns away from obstacles.
func arenaTurn(heading game.Direction, free [4]bool, moves int) (turn game.Direction, due bool) {
	clockwise, other := (heading+3)%4, (heading+1)%4 // the directions are numbered anticlockwise
	switch {
	case free[heading] && (moves%(circleSide-1) != 0 || !free[clockwise]):
		return 0, false
	case free[clockwise]:
		return clockwise, true
	}
	return other, true
}

package live

import (
	"netsnake/game"
	"netsnake/wire"
)

// An Op says what a [Command] asks for. It is the top byte of the command's word.
type Op uint8

// The ops.
const (
	// OpTurn, plus a game.Direction, is a turn on the tick in Value. In a solo game it also commits that tick.
	OpTurn Op = 0x40

	// OpCommit says that a solo player has sent every turn up to the tick in Value, so the server may play it.
	OpCommit Op = 0x44

	// OpPing asks for a [Pong] with the low 16 bits of Value.
	OpPing Op = 0x45

	// OpSnapshot asks for a snapshot, after the client has found that it disagrees with the server.
	OpSnapshot Op = 0x46

	// OpFollow has a client that watches a world follow the snake whose ID is Value - 1, or with 0 the leader.
	OpFollow Op = 0x47

	// OpSeen has the latest tick that a client has confirmed. One that runs ahead sends it just as it shows
	// another tick, and from when it arrives the server knows its lag: see game.Grace.
	OpSeen Op = 0x48

	// OpDash has the player's snake in a world dash from the tick in Value on, if it then can.
	OpDash Op = 0x49

	// OpAnswer, plus a game.Direction, is an OpTurn from a player who sees the snake standing. So it is for the cell
	// on which that stands, and is kept where an OpTurn would be dropped.
	OpAnswer Op = 0x4C
)

const valueBits = 24

// A Command is one word from a live client.
type Command struct {
	Op    Op
	Value int // only its low 24 bits are sent
}

// ParseCommand splits a word. A server ignores one whose Op it does not know.
func ParseCommand(word int32) Command {
	return Command{Op: Op(word >> valueBits), Value: int(word & (1<<valueBits - 1))}
}

// Append appends c's word to b.
func (c Command) Append(b []byte) []byte {
	return wire.AppendWord(b, int32(c.Op)<<valueBits|int32(c.Value&(1<<valueBits-1)))
}

// Turn returns the Turn of a command that is one, given the game's latest tick.
func (c Command) Turn(current int) (_ Turn, ok bool) {
	d := Op(game.Direction(c.Op) % game.Directions)
	turn := Turn{Tick: c.Tick(current), Direction: game.Direction(d), Answer: c.Op-d == OpAnswer}
	return turn, turn.Answer || c.Op-d == OpTurn
}

// Tick returns the tick that a parsed command names: the one with those low 24 bits
// that is nearest to the game's own.
func (c Command) Tick(current int) int {
	const spareBits = 32 - valueBits
	return current + int(int32(c.Value-current)<<spareBits>>spareBits)
}

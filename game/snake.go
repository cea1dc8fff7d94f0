package game

import "strconv"

// A Snake is what a player may know of a snake after a tick.
type Snake struct {
	Head     Point
	Heading  Direction
	Length   int
	Score    int  // 10 for each meal, and BonusScore for each bonus
	Frozen   int  // it makes its next move in this many ticks at the soonest; 0 unless it is frozen
	Standing int  // the same while it stands in place of a crash: see [Grace]
	Lag      int  // for which its Grace allows
	Dash     int  // in how many ticks it has rested from its dash; over DashRest while that lasts
	Killer   int  // the other snake's number, if its Fate is HitRival or HeadOn
	Ate      bool // on the latest tick
	Balked   bool // it began to stand on the latest tick
	Fate     Fate
}

// A Fate says whether a snake is still playing, and if not, why.
type Fate uint8

// The fates of a snake. Later versions may add others, none of which will mean
// that it is still playing.
const (
	Playing Fate = iota
	HitWall
	HitSelf
	HitRival // it ran into another snake's body
	HeadOn   // it met the head of one that was no shorter
	Won      // it filled the board, or reached the goal
	Absent   // it has yet to enter, or was removed
)

// Crashed reports whether the snake has hit something.
func (f Fate) Crashed() bool { return f != Playing && f != Won && f != Absent }

// String describes f to a person, as in "hit a wall". The wording may change.
func (f Fate) String() string {
	return name(f, []string{
		Playing: "playing", HitWall: "hit a wall", HitSelf: "hit itself", HitRival: "hit a rival", HeadOn: "hit a rival head-on",
		Won: "won", Absent: "absent",
	})
}

// name falls back on the number, for a value that has no name.
func name[T ~uint8](value T, names []string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

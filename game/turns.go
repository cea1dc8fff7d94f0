package game

// MaxTurns is how many turns a snake can queue. That is enough for a U-turn and a sidestep,
// and too few for a key that was pressed long ago to surprise the player.
const MaxTurns = 3

// Turns is a queue of at most three turns, of which a game applies one a tick.
// A client needs its own for a server that keeps only the newest key.
// The zero value is an empty queue.
type Turns struct {
	queue [MaxTurns]Direction
	n     uint8
}

// Push queues d and reports whether it did. It drops d when the queue is full,
// or when d repeats or reverses the newest queued turn, or the heading if none
// is queued.
func (t *Turns) Push(heading, d Direction) bool {
	if t.n > 0 {
		heading = t.queue[t.n-1]
	}
	sameAxis := d%2 == heading%2
	if d > Right || sameAxis || t.n == MaxTurns {
		return false
	}
	t.queue[t.n] = d
	t.n++
	return true
}

// Len returns how many turns are queued.
func (t *Turns) Len() int { return int(t.n) }

// Peek returns the oldest turn, if there is one.
func (t *Turns) Peek() (Direction, bool) { return t.queue[0], t.n > 0 }

// Pop removes and returns the oldest turn, if there is one.
func (t *Turns) Pop() (Direction, bool) {
	d, ok := t.Peek()
	if ok {
		copy(t.queue[:], t.queue[1:])
		t.n--
	}
	return d, ok
}

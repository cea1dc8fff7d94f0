package game

// links is a queue of the directions in which a body runs, from its tail to its head.
// It is a ring buffer with two bits for each, so a move costs the same at any length.
type links struct {
	ring       []byte // its length is a power of two
	first, len uint16
}

const (
	linksPerByte = 4
	minRingSize  = 8
)

// at returns link number i, counted from the tail.
func (l *links) at(i int) Direction {
	index, shift := l.locate(i)
	return Direction(l.ring[index] >> shift & 3)
}

func (l *links) locate(i int) (index, shift int) {
	i = (int(l.first) + i) & (len(l.ring)*linksPerByte - 1)
	return i / linksPerByte, i % linksPerByte * 2
}

// push adds a link at the head's end.
func (l *links) push(d Direction) {
	if int(l.len) == len(l.ring)*linksPerByte {
		old := *l
		*l = links{ring: make([]byte, max(2*len(old.ring), minRingSize))}
		for i := range int(old.len) {
			l.push(old.at(i))
		}
	}
	index, shift := l.locate(int(l.len))
	l.ring[index] = l.ring[index]&^(3<<shift) | byte(d)<<shift
	l.len++
}

// pop removes the link at the tail's end.
func (l *links) pop() Direction {
	d := l.at(0)
	l.first++ // it may overflow, since locate keeps only its low bits
	l.len--
	return d
}

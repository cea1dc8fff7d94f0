package game

import "slices"

// links is a queue of the directions in which a body runs, from its tail to its head.
// It is a ring buffer with two bits for each, so a move costs the same at any length.
type links struct {
	short      [8]byte // the ring of most snakes, which is here to save them a cache miss on every move
	long       *[]byte // nil until that is outgrown
	first, len uint16
}

const linksPerByte = 4

// ring has a length that is a power of two.
func (l *links) ring() []byte {
	if l.long != nil {
		return *l.long
	}
	return l.short[:]
}

func (l *links) clone() links {
	clone := *l
	if l.long != nil {
		clone.long = new(slices.Clone(*l.long))
	}
	return clone
}

// at returns link number i, counted from the tail.
func (l *links) at(i int) Direction {
	b, shift := l.locate(i)
	return Direction(*b >> shift & 3)
}

func (l *links) locate(i int) (b *byte, shift uint) {
	ring := l.ring()
	place := (uint(l.first) + uint(i)) & uint(len(ring)*linksPerByte-1)
	return &ring[place/linksPerByte], place % linksPerByte * 2
}

// push adds a link at the head's end.
func (l *links) push(d Direction) {
	if size := len(l.ring()); int(l.len) == size*linksPerByte {
		old := *l
		*l = links{long: new(make([]byte, 2*size))}
		for i := range int(old.len) {
			l.push(old.at(i))
		}
	}
	b, shift := l.locate(int(l.len))
	*b = *b&^(3<<shift) | byte(d)<<shift
	l.len++
}

// pop removes the link at the tail's end.
func (l *links) pop() Direction {
	d := l.at(0)
	l.first++ // it may overflow, since locate keeps only its low bits
	l.len--
	return d
}

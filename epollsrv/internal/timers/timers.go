// Package timers owns the order in which a loop's deadlines fall due.
//
// It reads no clock, and knows a timer only by a small number.
package timers

import "time"

const (
	idBits = 22

	// MaxIDs is one more than the highest id.
	MaxIDs = 1 << idBits

	latest = (1<<(64-idBits) - 1) * time.Millisecond // 139 years

	// children keeps the heap shallow. Each level is a cache miss, since the
	// kernel's work between two ticks sweeps the cache.
	children = 4
)

// A Heap holds at most one deadline for each id. It allocates only to grow,
// where container/heap would box an entry on every push. The zero value is empty.
//
// Equal deadlines fall due in order of id, so a game keeps its place among those
// of its millisecond, and its frames their spacing.
type Heap struct {
	entries []entry
	indexes []int32 // by id: 1 + its index in entries, or 0
}

// An entry is milliseconds, followed by an id.
type entry uint64

func (e entry) id() int32 { return int32(e % MaxIDs) }

// Earliest returns the timer that is due first, and leaves it set.
func (h *Heap) Earliest() (id int32, when time.Duration, ok bool) {
	if len(h.entries) == 0 {
		return 0, 0, false
	}
	e := h.entries[0]
	return e.id(), time.Duration(e>>idBits) * time.Millisecond, true
}

// Set gives id a deadline, rounded up to a millisecond, in place of any that it had.
func (h *Heap) Set(id int32, when time.Duration) {
	if int(id) >= len(h.indexes) {
		h.grow(2 * (int(id) + 1))
	}
	if h.indexes[id] == 0 {
		h.entries = append(h.entries, 0)
		h.indexes[id] = int32(len(h.entries))
	}
	millis := (min(when, latest) + time.Millisecond - 1) / time.Millisecond
	h.sift(int(h.indexes[id])-1, entry(millis)<<idBits|entry(id))
}

// grow makes room for so many ids. Left to append, which grows a large slice by a
// quarter, the outgrown copies would take four times the memory of the heap itself.
func (h *Heap) grow(ids int) {
	h.entries = append(make([]entry, 0, ids), h.entries...)
	h.indexes = append(make([]int32, 0, ids), h.indexes...)[:ids]
}

// Cancel removes the deadline of id, if it has one.
func (h *Heap) Cancel(id int32) {
	if int(id) >= len(h.indexes) || h.indexes[id] == 0 {
		return
	}
	hole, last := int(h.indexes[id])-1, h.entries[len(h.entries)-1]
	h.indexes[id] = 0
	h.entries = h.entries[:len(h.entries)-1]
	if hole < len(h.entries) {
		h.sift(hole, last)
	}
}

// sift moves the hole at index i up or down until e belongs in it.
func (h *Heap) sift(i int, e entry) {
	for parent := (i - 1) / children; i > 0 && e < h.entries[parent]; parent = (i - 1) / children {
		h.put(i, h.entries[parent])
		i = parent
	}
	for first := children*i + 1; first < len(h.entries); first = children*i + 1 {
		least, at := e, i
		for j, child := range h.entries[first:min(first+children, len(h.entries))] {
			if child < least {
				least, at = child, first+j
			}
		}
		if at == i {
			break
		}
		h.put(i, least)
		i = at
	}
	h.put(i, e)
}

func (h *Heap) put(i int, e entry) {
	h.entries[i] = e
	h.indexes[e.id()] = int32(i + 1)
}

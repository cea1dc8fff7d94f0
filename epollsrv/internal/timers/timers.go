// Package timers owns the order in which a loop's deadlines fall due.
//
// It reads no clock, and knows a timer only by a small number.
package timers

import "time"

// A Heap holds at most one deadline for each id. It allocates only to grow,
// where container/heap would box an entry on every push. The zero value is empty.
type Heap struct {
	entries []entry
	places  []int32 // by id: 1 + its index in entries, or 0
}

type entry struct {
	when time.Duration
	id   int32
}

// Earliest returns the timer that is due first, and leaves it set.
func (h *Heap) Earliest() (id int32, when time.Duration, ok bool) {
	if len(h.entries) == 0 {
		return 0, 0, false
	}
	return h.entries[0].id, h.entries[0].when, true
}

// Set gives id a deadline, in place of any that it had.
func (h *Heap) Set(id int32, when time.Duration) {
	for int(id) >= len(h.places) {
		h.places = append(h.places, 0)
	}
	if h.places[id] == 0 {
		h.entries = append(h.entries, entry{})
		h.places[id] = int32(len(h.entries))
	}
	h.settle(int(h.places[id])-1, entry{when, id})
}

// Cancel removes the deadline of id, if it has one.
func (h *Heap) Cancel(id int32) {
	if int(id) >= len(h.places) || h.places[id] == 0 {
		return
	}
	hole, last := int(h.places[id])-1, h.entries[len(h.entries)-1]
	h.places[id] = 0
	h.entries = h.entries[:len(h.entries)-1]
	if hole < len(h.entries) {
		h.settle(hole, last)
	}
}

// settle moves the hole at index i up or down until e belongs in it.
func (h *Heap) settle(i int, e entry) {
	for parent := (i - 1) / 2; i > 0 && e.when < h.entries[parent].when; parent = (i - 1) / 2 {
		h.put(i, h.entries[parent])
		i = parent
	}
	for child := 2*i + 1; child < len(h.entries); child = 2*i + 1 {
		if child+1 < len(h.entries) && h.entries[child+1].when < h.entries[child].when {
			child++
		}
		if e.when <= h.entries[child].when {
			break
		}
		h.put(i, h.entries[child])
		i = child
	}
	h.put(i, e)
}

func (h *Heap) put(i int, e entry) {
	h.entries[i] = e
	h.places[e.id] = int32(i + 1)
}

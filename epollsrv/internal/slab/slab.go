// Package slab owns a table that numbers its values, and reuses the numbers.
//
// A small number can stand for a value where a pointer cannot: in an epoll event, in
// a timer, or in state that is written out.
package slab

import "iter"

// pageSize is a little under 512, so that a page with its flags nearly fills a whole number of the allocator's 8 KiB pages.
const pageSize = 504

// A Slab holds values in pages, so a value never moves and costs no allocation of its
// own. It never shrinks. It is plain data, and the zero value is empty.
type Slab[T any] struct {
	Pages []*Page[T]
	Free  []int32 // the slots that are not in use; the last is the next to be taken
}

// A Page is part of a Slab.
type Page[T any] struct {
	Values [pageSize]T
	Used   [pageSize]bool
}

// Add takes a slot, whose value is zero.
func (s *Slab[T]) Add() (slot int32, value *T) {
	if len(s.Free) == 0 {
		s.Pages = append(s.Pages, new(Page[T]))
		for i := range pageSize {
			s.Free = append(s.Free, int32(len(s.Pages)*pageSize-1-i))
		}
	}
	slot, s.Free = s.Free[len(s.Free)-1], s.Free[:len(s.Free)-1]
	s.Pages[slot/pageSize].Used[slot%pageSize] = true
	return slot, s.At(slot)
}

// At returns the value in a slot that Add has given out. It is zero once removed.
func (s *Slab[T]) At(slot int32) *T { return &s.Pages[slot/pageSize].Values[slot%pageSize] }

// Find is At for a slot that may be any number. It returns nil unless that is in use.
func (s *Slab[T]) Find(slot int32) *T {
	if slot < 0 || int(slot/pageSize) >= len(s.Pages) || !s.Pages[slot/pageSize].Used[slot%pageSize] {
		return nil
	}
	return s.At(slot)
}

// Remove frees a slot that is in use. Pointers to its value must not be used again.
func (s *Slab[T]) Remove(slot int32) {
	var zero T
	*s.At(slot), s.Pages[slot/pageSize].Used[slot%pageSize] = zero, false
	s.Free = append(s.Free, slot)
}

// Len returns how many slots are in use.
func (s *Slab[T]) Len() int { return len(s.Pages)*pageSize - len(s.Free) }

// All yields the values in use, by slot. The caller may remove the one that it was given.
func (s *Slab[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, page := range s.Pages {
			for i := range pageSize {
				if page.Used[i] && !yield(&page.Values[i]) {
					return
				}
			}
		}
	}
}

// Package slab owns a table that numbers its values, and reuses the numbers.
//
// A small number can stand for a value where a pointer cannot: in an epoll event, in
// a timer, or in state that is written out.
package slab

import (
	"iter"
	"slices"

	"netsnake/epollsrv/internal/archive"
)

// pageSize is a little under 512, so that a page with its flags nearly fills a whole number of the allocator's 8 KiB pages.
const pageSize = 504

// A Slab holds values in pages, so a value never moves and costs no allocation of its
// own. It never shrinks. The zero value is empty.
type Slab[T any] struct {
	pages []*page[T]
	free  []int32 // the indexes that are not in use; the last is the next to be taken
}

type page[T any] struct {
	values [pageSize]T
	used   [pageSize]bool
}

// Add takes an index, whose value is zero.
func (s *Slab[T]) Add() (index int32, value *T) {
	if len(s.free) == 0 {
		s.pages = append(s.pages, new(page[T]))
		for i := range pageSize {
			s.free = append(s.free, int32(len(s.pages)*pageSize-1-i))
		}
	}
	index, s.free = s.free[len(s.free)-1], s.free[:len(s.free)-1]
	s.pages[index/pageSize].used[index%pageSize] = true
	return index, s.At(index)
}

// At returns the value in an index that Add has given out. It is zero once removed.
func (s *Slab[T]) At(index int32) *T { return &s.pages[index/pageSize].values[index%pageSize] }

// Find is At for an index that may be any number. It returns nil unless that is in use.
func (s *Slab[T]) Find(index int32) *T {
	if index < 0 || int(index/pageSize) >= len(s.pages) || !s.pages[index/pageSize].used[index%pageSize] {
		return nil
	}
	return s.At(index)
}

// Remove frees an index that is in use. Pointers to its value must not be used again.
func (s *Slab[T]) Remove(index int32) {
	var zero T
	*s.At(index), s.pages[index/pageSize].used[index%pageSize] = zero, false
	s.free = append(s.free, index)
}

// Len returns how many indexes are in use.
func (s *Slab[T]) Len() int { return len(s.pages)*pageSize - len(s.free) }

// All yields the values in use, by index. The caller may remove the one that it was given.
func (s *Slab[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, p := range s.pages {
			for i := range pageSize {
				if p.used[i] && !yield(&p.values[i]) {
					return
				}
			}
		}
	}
}

// Serialize lists a Slab for an upgrade, given the list for a value. Each value keeps its index.
func Serialize[T any](a *archive.Archive, s *Slab[T], list func(*archive.Archive, *T)) {
	pages := archive.Count(a, len(s.pages))
	archive.Slice(a, &s.free, archive.Int)
	if a.Loading() {
		for range pages {
			s.pages = append(s.pages, &page[T]{used: [pageSize]bool(slices.Repeat([]bool{true}, pageSize))})
		}
		for _, index := range s.free {
			s.pages[index/pageSize].used[index%pageSize] = false
		}
	}
	for value := range s.All() {
		list(a, value)
	}
}

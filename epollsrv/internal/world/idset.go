package world

import (
	"iter"
	"math/bits"
)

// An idSet puts a few IDs in order, each once, without a sort. The zero value is empty.
type idSet struct {
	words [MaxSnakes/64 + 1]uint64    // a bit for each ID
	used  [MaxSnakes/64/64 + 1]uint64 // a bit for each of those words that is not zero
}

// addIf is written to need no branch, since the processor could not predict one.
func (s *idSet) addIf(wanted bool, id uint16) {
	var bit uint64
	if wanted {
		bit = 1
	}
	word := id / 64
	s.words[word] |= bit << (id % 64)
	s.used[word/64] |= bit << (word % 64)
}

func (s *idSet) all() iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		for i, used := range s.used {
			for ; used != 0; used &= used - 1 {
				index := i*64 + bits.TrailingZeros64(used)
				for word := s.words[index]; word != 0; word &= word - 1 {
					if !yield(uint16(index*64 + bits.TrailingZeros64(word))) {
						return
					}
				}
			}
		}
	}
}

package slab

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAgreesWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s Slab[int32]
		model, most := map[int32]*int32{}, 0
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				for range rapid.IntRange(1, 10).Draw(t, "how many") {
					slot, value := s.Add()
					most = max(most, len(model)+1)
					if model[slot] != nil || *value != 0 || int(slot) >= most {
						t.Fatalf("got slot %d with the value %d, with at most %d in use", slot, *value, most)
					}
					*value, model[slot] = 1+slot, value
				}
			},
			"remove": func(t *rapid.T) {
				if slot := rapid.Int32Range(0, 40).Draw(t, "slot"); model[slot] != nil {
					s.Remove(slot)
					delete(model, slot)
				}
			},
			"": func(t *rapid.T) {
				for slot := range int32(200) {
					if s.Find(slot-1) != model[slot-1] {
						t.Fatalf("slot %d is found wrongly", slot-1)
					}
				}
				var want []*int32
				for _, slot := range slices.Sorted(maps.Keys(model)) {
					want = append(want, model[slot])
					if s.At(slot) != model[slot] || *s.At(slot) != 1+slot {
						t.Fatalf("slot %d has moved or changed", slot)
					}
				}
				if !slices.Equal(slices.Collect(s.All()), want) || s.Len() != len(want) {
					t.Fatalf("the slab has %d values, and the map %d", s.Len(), len(want))
				}
			},
		})
	})
}

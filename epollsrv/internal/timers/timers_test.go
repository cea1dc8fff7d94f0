package timers

import (
	"maps"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestHeapAgainstAMap(t *testing.T) {
	ids := rapid.Int32Range(0, 40)
	rapid.Check(t, func(t *rapid.T) {
		var heap Heap
		model := map[int32]time.Duration{}
		set := func(t *rapid.T) {
			id, when := ids.Draw(t, "id"), time.Duration(rapid.IntRange(1, 50).Draw(t, "when"))*time.Millisecond
			heap.Set(id, when-time.Microsecond)
			model[id] = when
		}
		cancel := func(id int32) {
			heap.Cancel(id)
			delete(model, id)
		}
		earliest := func(t *rapid.T) int32 {
			id, when, ok := heap.Earliest()
			if held, has := model[id]; ok != has || ok && (when != held || when != slices.Min(slices.Collect(maps.Values(model)))) {
				t.Fatalf("Earliest() = %d, %d, %t with %v", id, when, ok, model)
			}
			for other, held := range model {
				if held == when && other < id {
					t.Fatalf("%d is before %d, with the same deadline", id, other)
				}
			}
			return id
		}

		for range 30 {
			set(t)
		}
		t.Repeat(map[string]func(*rapid.T){
			"set":    set,
			"cancel": func(t *rapid.T) { cancel(ids.Draw(t, "id")) },
			"":       func(t *rapid.T) { earliest(t) },
		})
		for len(model) > 0 {
			cancel(earliest(t))
		}
		if id, _, ok := heap.Earliest(); ok {
			t.Fatalf("timer %d is left", id)
		}
	})
}

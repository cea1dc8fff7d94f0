package room

import (
	"math/rand/v2"
	"testing"
	"time"

	"netsnake/epollsrv/internal/world"
	"netsnake/wire/live"
)

func TestSteeringInAWorldAllocatesNothing(t *testing.T) {
	w, dice := world.New(40, 64, time.Second, 1), rand.NewPCG(1, 1)
	for range botNames {
		w.Spawn(w.Add(live.Label{}))
	}
	if n := testing.AllocsPerRun(10, func() { SteerInWorld(w, 0, dice) }); n != 0 || w.Alive(0) == nil {
		t.Errorf("%v allocations for a move of %+v", n, w.Snake(0))
	}
}

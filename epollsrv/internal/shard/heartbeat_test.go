package shard

import (
	"fmt"
	"testing"
	"time"

	"netsnake/wire"
)

// The SSH gateway's clients have no lead. Each round starts the duel at another point between two pings.
func TestIdleClientWithNoLeadHitsTheWall(t *testing.T) {
	for rivalAfter := time.Duration(0); rivalAfter < time.Second; rivalAfter += 100 * ms {
		n := newNetwork(t, 1)
		ann := n.join(wire.Join{Mode: wire.Duel}, route{noLead: true})
		n.run(rivalAfter)
		n.join(wire.Join{Mode: wire.Duel}, route{}).steer = circling
		n.runUntil("the end", ann.closed)
		equal(t, fmt.Sprint("the cause, with a rival after ", rivalAfter), ann.result.Cause, wire.HitWall)
	}
}
